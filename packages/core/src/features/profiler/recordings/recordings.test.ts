import { readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, expect, test } from 'vitest'
import { ending, startCore } from '../../../../test/core.ts'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { startWithApp } from '../../../../test/profiler.ts'
import { appRouter } from '../../../router.ts'
import { statisticsOf } from '../analysis/statistics.ts'

beforeEach(fastTime)

test('a recording opens in another process, with the crash that happened during it', async () => {
  const { call, device, dataDir } = await startWithApp({ rssKb: 50_000 })
  setTimeout(() => device.log(javaCrash(700)), 700)
  const { id, markers } = await call('adb_perf_record', { package: NOTES, durationMs: 1500, label: 'before' })
  expect(markers.at(-1)).toMatchObject({ kind: 'crash', label: 'java.lang.IllegalStateException' })
  const { profiler } = appRouter.createCaller((await startCore([], { dataDir })).context)
  expect(await profiler.recordings({ simulated: false })).toMatchObject([
    { id, label: 'before', state: 'ended', versionName: '2.4.0' },
  ])
  const view = await profiler.recordingView({ id, range: { from: 0, to: 2000 }, selection: null, buckets: 100 })
  expect([view.statistics.rssKb.max, view.markers.at(-1).kind]).toEqual([50_000, 'crash'])
  await profiler.deleteRecording({ id })
  expect(await profiler.recordings({ simulated: false })).toEqual([])
})

test("a recording that 0.3.0 made opens with its frames, and with the crash that has its device's stamp", async () => {
  const { call, device, services, known } = await startWithApp()
  const startedAt = Date.now() - 1000
  device.log(javaCrash(700))
  await expect.poll(async () => (await call('adb_crash_history')).issues).toHaveLength(1)
  // So the recording's own start lies behind this computer's clock, as a device's may.
  await sleep(5000)
  const { archive } = services.profiler.recordings
  const facts = { serial: 'phone', simulated: false, model: null, package: NOTES, zone: 'UTC', offsetMinutes: 0 }
  const unknown = { versionCode: null, versionName: null, label: null }
  const id = 'rec-0123456789'
  archive.begin(id, { ...facts, ...unknown, deviceKey: services.devices.historyKey(known), startedAt })
  const frames = { spanMs: 1000, count: 50, janky: 5, refreshHz: 60, histogram: { 8: 45, 20: 5 } }
  const samples = [{ time: startedAt + 1000, pid: 700, cpu: null, rssKb: 1024, frames }]
  archive.append(id, { samples, markers: [] }, startedAt + 2000, true)
  const { profile } = await services.profiler.recordings.read(id, new AbortController().signal)
  expect(statisticsOf(profile.samples)).toMatchObject({ frames: { fps: 50, slowPercent: 10 }, surface: null })
  expect(profile.markers).toMatchObject([{ kind: 'crash' }])
})

test('a cancelled recording keeps what it has, and says where', async () => {
  const { call, services, known } = await startWithApp()
  const cancel = new AbortController()
  const ended = ending(call('adb_perf_record', { package: NOTES, durationMs: 600_000 }, 'json', cancel.signal))
  await expect
    .poll(() => services.profiler.samplers.find(known, { package: NOTES })?.profile.samples.length, { interval: 5 })
    .toBeGreaterThan(1)
  cancel.abort()
  const [id] = /rec-\w+/.exec((await ended).message)
  const { recording, profile } = await services.profiler.recordings.read(id, new AbortController().signal)
  expect([recording.state, profile.samples.length > 0]).toEqual(['ended', true])
})

test('as a job, it ends with its summary', async () => {
  const { inBackground } = await startWithApp({ threads: { main: 40 } })
  const said = await inBackground('adb_perf_record', { package: NOTES, durationMs: 1500 })
  await expect.poll(said).toMatch(/Recording rec-\w+: .*CPU: [\d.]+% of one core/s)
})

test("in the CSV, a thread's name is no formula, frost stays a number, and what was not measured is empty", async () => {
  const { call, device, context, services } = await startWithApp({ threads: { '=cmd|"a",b': 50 } })
  device.vitals.battery.temperatureC = -5
  const { id } = await call('adb_perf_record', { package: NOTES, durationMs: 1700 })
  const exported = async (format) => {
    const link = await appRouter.createCaller(context).profiler.exportRecording({ id, format })
    const [, file] = link.split(/[/?]/)
    return readFileSync((await services.artifacts.get(file, context.caller)).path, 'utf8')
  }
  const csv = await exported('csv')
  expect(csv).toContain(`,"'=cmd|""a"",b",120000,,,,,`)
  expect(csv).toContain(',82,-5,')
  const { samples, summary } = JSON.parse(await exported('json'))
  expect([samples.length, summary.temperatureC.max]).toEqual([csv.split(',700,').length - 1, -5])
})
