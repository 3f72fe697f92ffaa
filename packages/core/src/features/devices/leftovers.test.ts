import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'

test.each([
  ['success', async () => 'installed', 'installed'],
  ['failure', () => Promise.reject(new Error('the device refused')), 'the device refused'],
])("a store that stops taking writes during the work does not hide the work's %s", async (_, work, told) => {
  const { call, services } = await startWithPhone()
  await call('adb_devices')
  const { devices, store } = services
  const ending = await devices.leftovers
    .guard(devices.bySerial('phone'), ['rm', '-f', '/sdcard/part'], () => {
      store.run('PRAGMA query_only = TRUE')
      return work()
    })
    .catch(({ message }) => message)
  store.run('PRAGMA query_only = FALSE')
  expect(ending).toBe(told)
})
