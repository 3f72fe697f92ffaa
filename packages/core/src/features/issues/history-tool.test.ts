import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'

test('a time with no crash does not read as an empty history', async () => {
  const { call, device } = await startWithPhone()
  await call('adb_crash_report')
  device.log(javaCrash(77))
  await expect.poll(async () => (await call('adb_crash_history')).total).toBe(1)
  const since = new Date(Date.now() + 60_000).toISOString()
  expect(await call('adb_crash_history', { since }, 'text')).toContain('No crash is stored since that time.')
})
