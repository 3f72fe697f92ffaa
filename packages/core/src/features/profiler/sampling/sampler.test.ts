import { setTimeout as sleep } from 'node:timers/promises'
import { makeApk } from '@droiddeck/simulator'
import { beforeEach, expect, test } from 'vitest'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { eventually, refused, startWithApp } from '../../../../test/profiler.ts'
import { appRouter } from '../../../router.ts'
import { statisticsOf } from '../analysis/statistics.ts'
import { viewOf } from '../analysis/view.ts'

beforeEach(fastTime)

const everything = ({ profile }) =>
  viewOf(profile, { range: { from: Date.now() - 60_000, to: Date.now() }, buckets: 1000 }, new AbortController().signal)

test('a recording has the CPU of each thread, and covers all of the processes that are the app’s', async () => {
  const { call, setLoad, launch } = await startWithApp({ threads: { main: 30, RenderThread: 10 }, rssKb: 100_000 })
  setLoad({ threads: { sync: 20 }, rssKb: 20_000 }, `${NOTES}:sync`)
  setLoad({ rssKb: 3000 }, 'helper')
  launch(800, `${NOTES}:sync`)
  launch(900, 'helper')
  launch(1000, `${NOTES}.debug`, 10_200)
  const { summary } = await call('adb_perf_record', { package: NOTES, durationMs: 2500 })
  expect(Math.abs(summary.cpuPercent.average - 60)).toBeLessThan(8)
  expect(summary.threads.map(({ name }) => name)).toEqual(['main', 'sync', 'RenderThread'])
  expect(summary.rssKb.last).toBe(123_000)
})

test("another Android user's copy of the app is not added in", async () => {
  const { call, device } = await startWithApp({ rssKb: 100_000 })
  device.startProcess({ pid: 800, uid: 1_010_142, name: `${NOTES}:sync` })
  const measured = (user) => call('adb_perf_snapshot', { package: NOTES, user, metrics: ['meminfo'] })
  expect(await measured()).toMatchObject({ user: 0, processes: [{ pid: 700 }], meminfo: { totalRssKb: 100_000 } })
  expect(await measured(10)).toMatchObject({ user: 10, processes: [{ pid: 800 }] })
})

test.each([
  [120, 100],
  [60, 0],
])('frames of 12 ms on a display of %i Hz are %i percent late', async (refreshHz, percent) => {
  const { call, device, commands } = await startWithApp({ fps: 50, frameMs: 12, threads: { main: 20 } })
  device.vitals.refreshHz = refreshHz
  const { summary } = await call('adb_perf_record', { package: NOTES, durationMs: 2500 })
  const late = { refreshHz, slowPercent: percent, percentile50Ms: 12 }
  expect(summary.frames).toMatchObject({ ...late, jankyPercent: percent })
  expect((await call('adb_perf_snapshot', { package: NOTES, metrics: ['gfxinfo'] })).gfxinfo).toMatchObject(late)
  expect(commands.filter((command) => command.includes('reset'))).toEqual([])
})

test("frames from before the recording do not count, and someone's reset gives no negative count", async () => {
  const { view, call, device } = await startWithApp({ fps: 50, threads: { main: 20 } })
  const usage = device.vitals.usageOf(device.processes.at(-1))
  Object.assign(usage, { frames: 90_000, startedAt: Date.now() - 60_000 })
  const sampler = view()
  const counts = () => sampler.profile.samples.flatMap(({ frames }) => frames?.count ?? [])
  await eventually(() => counts().length).toBeGreaterThan(0)
  await call('adb_shell', { command: `dumpsys gfxinfo ${NOTES} reset` })
  const unknown = () => sampler.profile.samples.filter(({ frames }) => frames === null)
  await eventually(unknown).toHaveLength(2)
  const before = counts().length
  await eventually(() => counts().length).toBeGreaterThan(before)
  expect(counts().every((count) => count > 0 && count < 200)).toBe(true)
  expect(unknown()).toHaveLength(2)
})

test('an idle app has "no frames" and no FPS, and is not woken to be asked', async () => {
  const { view, sent } = await startWithApp()
  const sampler = view()
  await eventually(() => sampler.profile.samples.filter(({ frames }) => frames).length).toBeGreaterThan(3)
  const { series, idle, statistics } = await everything(sampler)
  expect([series.fps.filter(([, fps]) => fps !== null), idle.length, statistics.frames]).toMatchObject([
    [],
    1,
    { totalFrames: 0, fps: null },
  ])
  expect(sent('dumpsys gfxinfo').length).toBeLessThanOrEqual(2)
})

test('a meminfo that takes 2 s holds up no sample, is asked once, and never makes the app collect', async () => {
  const { view, answers, sent } = await startWithApp()
  answers.set('dumpsys meminfo', () => sleep(2000))
  const sampler = view()
  const again = view()
  await eventually(() => statisticsOf(sampler.profile.samples).pssKb).not.toBeNull()
  expect(again).toBe(sampler)
  expect(sampler.profile.samples.length).toBeGreaterThanOrEqual(4)
  expect(sent('dumpsys meminfo')).toEqual([`dumpsys meminfo --local --package ${NOTES}`])
  expect(sent('cat /proc/uptime').length).toBeLessThanOrEqual(sampler.profile.samples.length + 1)
})

test('a restart is followed and marked, and so is the install that caused it', async () => {
  const { view, call, file } = await startWithApp()
  const sampler = view()
  await eventually(() => sampler.profile.samples.length).toBeGreaterThan(1)
  await call('adb_install', {
    apk: file('new.apk', await makeApk({ package: NOTES, versionCode: 500, versionName: '3.0' })),
  })
  await eventually(() => sampler.processes).toEqual([])
  await call('adb_app', { operation: 'launch', package: NOTES })
  await eventually(() => sampler.profile.markers.map(({ kind }) => kind).sort()).toEqual([
    'ended',
    'installed',
    'started',
    'started',
  ])
  const { series, markers } = await everything(sampler)
  expect(markers.find(({ kind }) => kind === 'installed').label).toBe('3.0 (500)')
  expect(series.rss.filter(([, value]) => value === null)).toHaveLength(1)
})

test('the PSS that was read just before a restart is not given to the new process', async () => {
  const { view, device, sent, setLoad, launch } = await startWithApp({ rssKb: 400_000 })
  const { samples } = view().profile
  await eventually(() => sent('dumpsys meminfo')).toHaveLength(1)
  await sleep(150)
  device.stopApp(NOTES, 'the test')
  setLoad({ rssKb: 80_000 })
  launch(701)
  const readings = () => samples.flatMap(({ pid, memory }) => (pid === 701 && memory ? memory.pssKb : []))
  await eventually(readings).not.toEqual([])
  expect(readings()[0]).toBe(40_000)
})

test('samples that the device does not give are a hole, never zeros, and the cause is shown', async () => {
  const { view, answers } = await startWithApp({ threads: { main: 50 } })
  const sampler = view()
  const { samples } = sampler.profile
  await eventually(() => samples.length).toBeGreaterThan(2)
  answers.set('cat /proc/uptime', refused)
  await eventually(() => sampler.problems.join()).toContain('refused')
  await eventually(() => Date.now() - samples.at(-1).time).toBeGreaterThan(1600)
  answers.clear()
  const before = samples.length
  await eventually(() => samples.length).toBeGreaterThan(before + 1)
  const values = (await everything(sampler)).series.cpu.map(([, value]) => value)
  expect([values.includes(null), values.includes(0), sampler.problems]).toEqual([true, false, []])
})

test("a watched app is sampled unseen, so its crash's story has a chart; another app is not", async () => {
  const { services, known, device, call, context, sent } = await startWithApp(
    { rssKb: 204_800 },
    { watchPackages: [NOTES] },
  )
  await eventually(
    () => services.profiler.samplers.find(known, { package: NOTES })?.profile.samples.length,
  ).toBeGreaterThan(2)
  device.log(javaCrash(700))
  const story = () => appRouter.createCaller(context).issues.story({ source: known.id, crash: 1 })
  await eventually(async () => (await story())?.profile.statistics.rssKb.last).toBe(204_800)
  const { issues } = await call('adb_crash_history')
  expect(await call('adb_crash_history', { id: issues[0].id }, 'text')).toContain('RSS: from 200 MB to 200 MB')
  expect(sent('cat /proc/uptime').filter((command) => !command.endsWith('/proc/700/task/*/stat'))).toEqual([])
})

test('nothing is sampled once the last viewer of an unwatched app has gone', async () => {
  const { call, services, known } = await startWithApp()
  await call('adb_perf_record', { package: NOTES, durationMs: 1000 })
  expect(services.profiler.samplers.find(known, { package: NOTES })).toBeNull()
})

test.each([
  ['adb_perf_snapshot', {}],
  ['adb_perf_record', {}],
  ['adb_perf_baseline', { command: 'save' }],
])('%s refuses an app that is not running', async (tool, input) => {
  const { call } = await startWithApp()
  await expect(call(tool, { ...input, package: 'com.android.settings' })).rejects.toMatchObject({
    code: 'PROCESS_NOT_RUNNING',
  })
})

test('a short recording has PSS, also when the app has just been read for a viewer', async () => {
  const { view, call } = await startWithApp()
  const sampler = view()
  await eventually(() => statisticsOf(sampler.profile.samples).pssKb).not.toBeNull()
  expect((await call('adb_perf_record', { package: NOTES, durationMs: 2000 })).summary.pssKb).not.toBeNull()
})

test('a process that is found late does not have all its frames counted in one second', async () => {
  const { view, device, launch } = await startWithApp({ threads: { main: 20, RenderThread: 5 }, fps: 50 })
  const sampler = view()
  const counts = () => sampler.profile.samples.flatMap(({ frames }) => frames?.count ?? [])
  await eventually(() => counts().length).toBeGreaterThan(0)
  device.vitals.loads.set(`${NOTES}:ui`, { threads: { ui: 5, RenderThread: 5 }, fps: 50 })
  launch(800, `${NOTES}:ui`)
  Object.assign(device.vitals.usageOf(device.processes.at(-1)), { frames: 3000, startedAt: Date.now() - 60_000 })
  await eventually(() => counts().at(-1)).toBeGreaterThan(80)
  expect(Math.max(...counts())).toBeLessThan(500)
})
