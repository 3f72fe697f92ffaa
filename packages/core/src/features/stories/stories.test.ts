import { Message } from '@droiddeck/messages'
import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'

test("a story keeps its messages' ids, and is deleted with its issue", async () => {
  const { call, device, services } = await startWithPhone()
  await call('adb_crash_report')
  await call('adb_shell', { command: 'touch /sdcard/mark' })
  device.log(javaCrash(77))
  const [{ id, issue }] = (await call('adb_crash_report')).crashes
  const [shell] = services.stories.read(id).operations
  expect(shell.caller).toBeInstanceOf(Message)
  services.crashes.history.delete(issue)
  expect(services.stories.read(id)).toBeNull()
})
