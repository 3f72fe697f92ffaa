import { expect, onTestFinished, test, vi } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { T0 } from '../../../../test/log.ts'
import { listWatches, WatchRecord } from './watches.ts'

test('the time in which this computer slept does not count as watched', async () => {
  const { call, services } = await startWithPhone({ capture: 'on-demand' })
  await call('adb_devices')
  const { store, devices } = services
  const device = devices.bySerial('phone')
  const record = new WatchRecord(store, device, () => devices.historyKey(device))
  onTestFinished(() => void vi.useRealTimers())
  const at = (second) => new Date(T0 + second * 1000).toISOString()
  for (const second of [0, 30, 600, 630]) {
    vi.setSystemTime(at(second))
    record.note(true)
  }
  expect(listWatches(store, { simulated: false })).toMatchObject([
    { from: at(600), to: null },
    { from: at(0), to: at(30) },
  ])
  vi.setSystemTime(at(640))
  record.note(false)
  expect(listWatches(store, { simulated: false })[0]).toMatchObject({ from: at(600), to: at(640) })
})
