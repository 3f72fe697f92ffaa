import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, test } from 'vitest'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { eventually, refused, startWithApp } from '../../../../test/profiler.ts'
import { statisticsOf } from '../analysis/statistics.ts'

beforeEach(fastTime)

const DAY_MS = 86_400_000

describe.each([
  ['forward', DAY_MS],
  ['back', -DAY_MS],
])("when the device's clock is set %s", (_, stepMs) => {
  test('the live samples are all kept, without a hole, on the new clock', async () => {
    const { view, device } = await startWithApp()
    const { profile } = view()
    await eventually(() => profile.samples.length).toBeGreaterThan(3)
    device.clock.step(stepMs)
    await eventually(() => profile.samples.length).toBeGreaterThan(7)
    const ages = profile.samples.map(({ time }) => device.clock.now() - time)
    expect(ages.filter((age) => age < -100 || age > 10_000)).toEqual([])
    expect(ages).toEqual(ages.toSorted((a, b) => b - a))
  })

  test('a recording keeps its length, and has the crashes from before and after in their places', async () => {
    const { call, device, launch } = await startWithApp()
    const crash = (pid) => device.log({ ...javaCrash(pid), time: device.clock.now() })
    const recording = call('adb_perf_record', { package: NOTES, durationMs: 6000 })
    await sleep(1500)
    crash(700)
    await sleep(1000)
    device.clock.step(stepMs)
    launch(701)
    await sleep(2000)
    crash(701)
    const { durationMs, summary, markers, startedAt } = await recording
    expect(Math.abs(durationMs - 6000)).toBeLessThan(300)
    expect(summary.sampledMs).toBeGreaterThan(5000)
    const events = markers.filter(({ kind }) => kind === 'crash' || kind === 'clock')
    expect(events.map(({ kind }) => kind)).toEqual(['crash', 'clock', 'crash'])
    expect(Date.parse(events[2].time) - Date.parse(startedAt)).toSatisfy((ms) => ms > 3500 && ms < 5000)
  })
})

describe('on a board whose clock starts in 2010 at every boot', () => {
  const BOARD = { quirks: ['no-clock'] }

  function reboot(device) {
    device.reboot()
    device.vitals.bootedAt = Date.now() - 20_000
  }

  test('an app that gets its old pid after a reboot is a new life', async () => {
    const { view, device, answers, launch } = await startWithApp({}, {}, BOARD)
    const sampler = view()
    const { profile } = sampler
    await eventually(() => profile.samples.length).toBeGreaterThan(10)
    answers.set('cat /proc/uptime', refused)
    await eventually(() => sampler.processes).toBeNull()
    const lifeMs = profile.samples.at(-1).time - profile.samples[0].time
    reboot(device)
    launch(700)
    answers.clear()
    await eventually(() => profile.samples.length).toBeGreaterThan(15)
    const kinds = profile.markers.map(({ kind }) => kind).filter((kind) => kind !== 'clock')
    expect(kinds).toEqual(['started', 'ended', 'started'])
    expect(Math.abs(statisticsOf(profile.samples).memoryTrend.spanMs - lifeMs)).toBeLessThan(100)
  })

  test('a crash of an earlier boot is not in a recording that has the same stamps', async () => {
    const { call, device, known, launch } = await startWithApp({}, {}, BOARD)
    await sleep(2000)
    device.log({ ...javaCrash(700), time: device.clock.now() })
    await eventually(async () => (await call('adb_crash_history')).issues).toHaveLength(1)
    reboot(device)
    await known.requireTransport().syncClock(new AbortController().signal)
    launch(700)
    const { markers } = await call('adb_perf_record', { package: NOTES, durationMs: 4000 })
    expect(markers.filter(({ kind }) => kind === 'crash')).toEqual([])
  })

  test("a start in an earlier boot's log does not make another process the app", async () => {
    const { view, device, services, known, launch } = await startWithApp({}, {}, BOARD)
    const { signal } = new AbortController()
    await services.logs.store.waitUntil(services.logs.sourceOf(known), 'caught-up', signal)
    await sleep(8000)
    reboot(device)
    await known.requireTransport().syncClock(signal)
    launch(700, 'com.example.other', 10_300)
    const sampler = view()
    await eventually(() => sampler.processes).not.toBeNull()
    expect(sampler.processes).toEqual([])
  })
})
