import { expect, onTestFinished, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'
import { openSqlite } from '../../kernel/store/store.ts'

test('while another process has the store locked a watch answers, and a story is stored afterwards', async () => {
  const { call, device, services } = await startWithPhone()
  await call('adb_crash_report')
  await call('adb_shell', { command: 'touch /sdcard/mark' })
  device.log(javaCrash(77))
  await expect
    .poll(async () => (await call('adb_crash_history')).issues)
    .toMatchObject([{ versions: [{ versionCode: 412 }] }])
  const other = openSqlite(services.store.path)
  onTestFinished(() => other.close())
  other.exec('BEGIN IMMEDIATE')
  const [{ pid, issue: id }] = (await call('adb_watch_crash')).crashes
  expect(pid).toBe(77)

  const problems = () => services.crashes.watcherOf(services.devices.bySerial('phone')).problems
  await expect.poll(problems).toEqual([expect.stringMatching(/^Details of a crash are missing: Another process/)])
  other.exec('COMMIT')
  await expect.poll(async () => (await call('adb_crash_history', { id })).story).not.toBeNull()
})
