import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { startOnRig } from './rig-core.ts'

const APP = 'com.example.app'

/** A real process under the app's name, which does `work` for good. */
const run = (device, work) =>
  device.shell(`setsid nohup /usr/bin/perl -e '$0 = "${APP}"; ${work}' >/dev/null 2>&1 & sleep 0.5`)

function answerDumps(device) {
  const dumps = {
    dropbox: 'Drop box contents: 0 entries\n',
    activity: 'ACTIVITY MANAGER PROCESS EXIT INFO\n',
    battery: '  level: 80\n  temperature: 300\n',
    window: '  mCurrentFocus=null\n',
  }
  mkdirSync(device.path('/data/dumpsys'))
  for (const [service, text] of Object.entries(dumps)) writeFileSync(device.path(`/data/dumpsys/${service}`), text)
}

test('a process that burns a second of CPU shows that second, however busy the machine is', async () => {
  const { device, api } = await startOnRig()
  const burn = 'do { @used = times } until $used[0] + $used[1] >= 1; open DONE, ">/data/done"'
  await run(device, `select undef, undef, undef, 0.05 until -e "/data/go"; ${burn}; sleep 600`)
  const [{ id: deviceId }] = (await api.devices.list.mutate({})).devices
  const id = await api.profiler.startRecording.mutate({ device: deviceId, app: APP })
  const wish = { id, range: { from: 0, to: 60_000 }, selection: null, buckets: 100 }
  const statistics = async () => (await api.profiler.recordingView.query(wish)).statistics
  await expect.poll(async () => (await statistics()).cpuPercent).not.toBeNull()
  writeFileSync(device.path('/data/go'), '')
  await expect.poll(() => existsSync(device.path('/data/done'))).toBe(true)
  await expect.poll(async () => (await statistics()).threads[0]?.cpuMs).toBeGreaterThan(900)
  const { threads, cpuPercent, sampledMs } = await statistics()
  expect(threads[0].cpuMs).toBeLessThan(1100)
  // The first sample may have no earlier one to subtract.
  expect((cpuPercent.average / 100) * sampledMs).toSatisfy((cpuMs) => cpuMs > 800 && cpuMs < 1500)
})

test('a process that allocates 200 MB shows it, and its idleness too', async () => {
  const { device, api } = await startOnRig()
  await run(device, 'sleep 2; vec($memory, 200 * 1024 * 1024, 8) = 1; sleep 600')
  const { summary, problems } = await api.profiler.record.mutate({ package: APP, durationMs: 3500 })
  expect(Math.abs((summary.rssKb.last - summary.rssKb.first) / 1024 - 200)).toBeLessThan(10)
  expect(summary).toMatchObject({ cpuPercent: { min: 0 }, pssKb: null, frames: null })
  expect(problems.join()).toContain("Can't find service: meminfo")
})

test('patrol fails closed on a device that stays listed and stops answering, and notices a reboot', async () => {
  const { device, api, state } = await startOnRig({ settings: { timeoutMs: 2000 }, prepare: answerDumps })
  const patrol = () => api.health.patrol.mutate({})
  expect((await patrol()).issues).toEqual([])
  await device.fault('pause')
  expect(await patrol()).toMatchObject({ verdict: 'attention', unreachable: { code: 'TIMEOUT' } })
  await device.fault('resume')
  await device.fault('reboot')
  await device.connect()
  await expect.poll(state, { timeout: 20_000 }).toBe('device')
  await expect.poll(async () => (await patrol()).issues.join(), { timeout: 10_000 }).toContain('The device rebooted')
})
