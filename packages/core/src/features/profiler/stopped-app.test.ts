import { expect, test } from 'vitest'
import { ending, startWithPhone } from '../../../test/core.ts'

const BATTERY = { package: 'com.example.notes', metrics: ['battery'] }

test('the battery alone can be read for an app that is not running', async () => {
  const { call } = await startWithPhone()
  expect(await call('adb_perf_snapshot', BATTERY)).toMatchObject({
    processes: [],
    app: { runningMs: null },
    battery: { levelPercent: expect.any(Number) },
  })
  expect(await call('adb_perf_snapshot', BATTERY, 'text')).toMatch(/^com\.example\.notes is not running\.\nBattery: /)
  const withMemory = call('adb_perf_snapshot', { ...BATTERY, metrics: ['battery', 'meminfo'] })
  expect(await ending(withMemory)).toMatchObject({ code: 'PROCESS_NOT_RUNNING' })
})

test("such a reading can be a baseline, and is compared without a word on the app's processes", async () => {
  const { call } = await startWithPhone()
  await call('adb_perf_baseline', { ...BATTERY, command: 'save' })
  const { diffs, unjudged, notes } = await call('adb_perf_baseline', { ...BATTERY, command: 'compare' })
  expect(diffs.map(({ field }) => field)).toContain('battery.levelPercent')
  expect([...unjudged, ...notes]).toEqual([])
})
