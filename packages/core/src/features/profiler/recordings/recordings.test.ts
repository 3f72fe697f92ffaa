import { beforeEach, expect, test } from 'vitest'
import { ending, startCore } from '../../../../test/core.ts'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { startWithApp } from '../../../../test/profiler.ts'
import { appRouter } from '../../../router.ts'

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

test('a cancelled recording keeps what it has, and says where', async () => {
  const { call, services, known } = await startWithApp()
  const cancel = new AbortController()
  const ended = ending(call('adb_perf_record', { package: NOTES, durationMs: 600_000 }, 'json', cancel.signal))
  await expect
    .poll(() => services.profiler.samplers.find(known, { package: NOTES })?.profile.samples.length, { interval: 5 })
    .toBeGreaterThan(1)
  cancel.abort()
  const [id] = /rec-\w+/.exec((await ended).message)
  const { recording, profile } = await services.profiler.recorded(id, new AbortController().signal)
  expect([recording.state, profile.samples.length > 0]).toEqual(['ended', true])
})

test('as a job, it ends with its summary', async () => {
  const { inBackground } = await startWithApp({ threads: { main: 40 } })
  const said = await inBackground('adb_perf_record', { package: NOTES, durationMs: 1500 })
  await expect.poll(said).toMatch(/Recording rec-\w+: .*CPU: [\d.]+% of one core/s)
})

test("in the CSV, a thread's name is no formula, frost stays a number, and what was not measured is empty", async () => {
  const { call, device, context } = await startWithApp({ threads: { '=cmd|"a",b': 50 } })
  device.vitals.battery.temperatureC = -5
  const { id } = await call('adb_perf_record', { package: NOTES, durationMs: 1700 })
  const exported = (format) => appRouter.createCaller(context).profiler.exportRecording({ id, format })
  const csv = await exported('csv')
  expect(csv).toContain(`,"'=cmd|""a"",b",120000,,,,,`)
  expect(csv).toContain(',82,-5,')
  const { samples, summary } = JSON.parse(await exported('json'))
  expect([samples.length, summary.temperatureC.max]).toEqual([csv.split(',700,').length - 1, -5])
})
