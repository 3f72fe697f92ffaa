import { mkdirSync, writeFileSync } from 'node:fs'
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

test('a process that burns one core reads 100% of a core, within 10 points', async () => {
  const { device, api } = await startOnRig()
  await run(device, '1 while 1')
  const record = async () => (await api.profiler.record.mutate({ package: APP, durationMs: 2000 })).summary
  // It gets a whole core only while nothing else on this machine wants it.
  const isWholeCore = ({ cpuPercent, threads }) =>
    [cpuPercent.average, threads[0].percent].every((percent) => Math.abs(percent - 100) <= 10)
  await expect.poll(record, { timeout: 25_000 }).toSatisfy(isWholeCore)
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
