import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { fillLedger } from '../../../test/ledger.ts'

function fastest(work) {
  const times = Array.from({ length: 5 }, () => {
    const startedAt = performance.now()
    work()
    return performance.now() - startedAt
  })
  return Math.min(...times)
}

test('the usual questions to a ledger of 100,000 rows take no longer than those to a small one', async () => {
  const { services, call } = await startWithPhone()
  await call('adb_shell', { command: 'touch /sdcard/mark' })
  const { ledger, store, devices } = services
  const deviceKey = devices.historyKey(devices.bySerial('phone'))
  const actions = { effects: ['interact', 'change', 'note'], limit: 50 }
  const questions = {
    "a crash's story": () => ledger.between({ deviceKey, from: 0, to: Date.now(), limit: 20 }),
    "a device's operations": () => ledger.list({ ...actions, deviceKey, orRefused: true }),
    "an app's operations": () => ledger.list({ ...actions, package: 'com.example.earlier' }),
    Activity: () => ledger.list({ ...actions, simulated: false, orRefused: true, orTool: 'adb_annotate' }),
    'operations.json': () => ledger.list({ effects: ['change', 'note'], limit: 50 }),
    'the watched apps': () => ledger.packagesOf(deviceKey, ['launch', 'install'], 8),
  }
  fillLedger(store, deviceKey, 4000)
  const before = Object.values(questions).map(fastest)
  fillLedger(store, deviceKey, 96_000)
  for (const [index, [name, ask]] of Object.entries(questions).entries()) {
    expect(ask().length, name).toBeGreaterThan(0)
    expect(fastest(ask), name).toBeLessThan(3 * before[index] + 2)
  }
}, 30_000)
