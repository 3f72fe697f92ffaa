import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, test } from 'vitest'
import { NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { eventually, refused, startWithApp } from '../../../../test/profiler.ts'
import { appRouter } from '../../../router.ts'
import { statisticsOf } from '../analysis/statistics.ts'

beforeEach(fastTime)

const RELEASES = [24, 30, 33, 34, 37]
const SCROLLING = { threads: { main: 20 }, fps: 50, frameMs: 7 }
const WATCHED = { watchPackages: [NOTES] }
const game = (fps, kind = 'view') => ({ threads: { main: 40 }, surface: { kind, fps } })
const on = (sdk, ...quirks) => ({ sdk, quirks, isInstant: false })
const record = (call, form) => call('adb_perf_record', { package: NOTES, durationMs: 3500 }, form)
const snapshot = (call, form) => call('adb_perf_snapshot', { package: NOTES, metrics: ['gfxinfo'] }, form)

async function viewOfRecording({ context }, id) {
  const request = { id, range: { from: 0, to: 4000 }, selection: null, buckets: 100 }
  return appRouter.createCaller(context).profiler.recordingView(request)
}

test.each(RELEASES)('on API %i a snapshot has every metric', async (sdk) => {
  const { call } = await startWithApp({ ...SCROLLING, rssKb: 100_000 }, {}, on(sdk))
  expect(await call('adb_perf_snapshot', { package: NOTES })).toMatchObject({
    meminfo: { totalPssKb: 50_000, totalRssKb: 100_000, javaHeapKb: 10_000 },
    gfxinfo: { percentile50Ms: 7, refreshHz: 60 },
    surface: null,
    problems: [],
  })
})

test.each([30, 33])('on API %i the frame that froze the app for 7 s is in the totals', async (sdk) => {
  const { view, device } = await startWithApp(SCROLLING, {}, on(sdk))
  const { profile } = view()
  const frames = () => statisticsOf(profile.samples).frames
  await eventually(() => frames()?.totalFrames).toBeGreaterThan(50)
  const before = frames().totalFrames
  device.vitals.blockMainThread(device.processes.at(-1), 7000)
  await eventually(() => frames().totalFrames).toBeGreaterThan(before + 150)
  expect(frames()).toMatchObject({ jankyFrames: 1, histogram: { 4950: 1 } })
})

test('frames of 7 ms are not slow on an adaptive panel that signals at 240 Hz and shows 120', async () => {
  const { call, device } = await startWithApp(SCROLLING, {}, on(37, 'adaptive-refresh', 'foldable'))
  device.vitals.refreshHz = 120
  expect((await record(call)).summary.frames).toMatchObject({ refreshHz: 120, slowPercent: 0 })
})

test("a render rate that cannot be read is unknown, and not the sync signal's", async () => {
  const { call, answers } = await startWithApp(SCROLLING, {}, on(37, 'adaptive-refresh'))
  answers.set('dumpsys display', () => 'DISPLAY MANAGER\n')
  expect((await record(call)).summary.frames).toMatchObject({ refreshHz: null, slowPercent: null })
})

describe('while nobody looks', () => {
  test('a busy app is asked for its frames once in 15 s', async () => {
    const { sent } = await startWithApp(SCROLLING, WATCHED)
    await eventually(() => sent('dumpsys gfxinfo')).toHaveLength(1)
    await sleep(12_000)
    expect(sent('dumpsys gfxinfo')).toHaveLength(1)
    await eventually(() => sent('dumpsys gfxinfo')).toHaveLength(2)
  })

  test('a cached app is not thawed, even if it has work left', async () => {
    const { device, sent } = await startWithApp({ threads: { main: 20 }, isCached: true }, WATCHED)
    await eventually(() => sent('cat /proc/uptime').length).toBeGreaterThan(35)
    expect(device.vitals.thawCount).toBe(0)
  })

  test('what the app drew is no part of a recording that starts later', async () => {
    const { call, sent } = await startWithApp(SCROLLING, WATCHED)
    await eventually(() => sent('dumpsys gfxinfo')).toHaveLength(1)
    await sleep(10_000)
    expect((await record(call)).summary.frames.totalFrames).toBeLessThan(5 * 50)
  })
})

test('a cached app is measured for someone who asks', async () => {
  const { call } = await startWithApp({ isCached: true })
  expect((await record(call)).summary.pssKb).not.toBeNull()
})

describe('an app that draws into a SurfaceView', () => {
  test.each(RELEASES)('has its frames recorded on API %i', async (sdk) => {
    const core = await startWithApp(game(30), {}, on(sdk))
    await sleep(2500)
    const { id, summary } = await record(core.call)
    expect(summary.surface).toMatchObject({ isMeasurable: true, percentile50Ms: 33, slowPercent: 100 })
    expect(Math.abs(summary.surface.fps - 30)).toBeLessThan(3)
    expect((await viewOfRecording(core, id)).idle).toEqual([])
  })

  test.each(RELEASES)('has its last frames in a snapshot on API %i', async (sdk) => {
    const { call } = await startWithApp(game(60), {}, on(sdk))
    await sleep(2500)
    expect((await snapshot(call)).surface).toMatchObject({ totalFrames: 127, fps: 60, slowPercent: 0 })
    expect(await snapshot(call, 'text')).not.toContain('no frames')
  })

  test('has the right rate, and a count marked as partial, when it outruns what SurfaceFlinger keeps', async () => {
    const { call } = await startWithApp(game(200))
    await sleep(2500)
    const { surface } = (await record(call)).summary
    expect(surface.isPartial).toBe(true)
    expect(Math.abs(surface.fps - 200)).toBeLessThan(15)
  })

  test('has no frames once it stops drawing, and its pause is no slow frame', async () => {
    const { view, setLoad } = await startWithApp(game(60))
    const { profile } = view()
    const lastCount = () => profile.samples.findLast(({ surface }) => surface)?.surface.count
    await eventually(lastCount).toBeGreaterThan(0)
    setLoad(game(0))
    await eventually(lastCount).toBe(0)
    setLoad(game(60))
    await eventually(lastCount).toBeGreaterThan(0)
    expect(statisticsOf(profile.samples).surface.slowPercent).toBe(0)
  })

  test.each([
    ['tells no frames of the layer', 'dumpsys SurfaceFlinger --latency ', () => '16666666\n'],
    ['lists no layers', 'dumpsys SurfaceFlinger --list', refused],
  ])('is "not measurable" where SurfaceFlinger %s', async (_, command, answer) => {
    const core = await startWithApp(game(60))
    core.answers.set(command, answer)
    const text = await record(core.call, 'text')
    for (const answer of [text, await snapshot(core.call, 'text')]) {
      expect(answer).toContain('not measurable')
      expect(answer).not.toContain('no frames')
    }
    const { idle, unmeasurable } = await viewOfRecording(core, /rec-\w+/.exec(text)[0])
    expect(idle).toEqual([])
    expect(unmeasurable).toHaveLength(1)
  })

  test('is a regression against its baseline at half the rate', async () => {
    const { call, setLoad } = await startWithApp(game(60))
    const baseline = (command) => call('adb_perf_baseline', { command, package: NOTES, metrics: ['gfxinfo'] })
    await sleep(2500)
    await baseline('save')
    setLoad(game(30))
    await sleep(4500)
    const { regressions, unjudged } = await baseline('compare')
    expect(regressions).toContain('surface.percentile50Ms')
    expect(unjudged).toEqual([])
  })

  test('is not judged against its baseline when it is not measurable', async () => {
    const { call, answers } = await startWithApp(game(60))
    const baseline = (command) => call('adb_perf_baseline', { command, package: NOTES, metrics: ['gfxinfo'] })
    await baseline('save')
    answers.set('dumpsys SurfaceFlinger --latency ', () => '16666666\n')
    expect((await baseline('compare')).unjudged).toEqual(['SurfaceView: not measurable.'])
  })
})

test('a game that draws straight into its window is measured there', async () => {
  const { call } = await startWithApp(game(30, 'window'))
  expect((await record(call)).summary.surface).toMatchObject({ percentile50Ms: 33 })
})
