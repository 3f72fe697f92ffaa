import { verbatim } from '@droiddeck/messages'
import { expect, test } from 'vitest'
import { DroidDeckError, errorText } from './error.ts'

test.each([
  ['DEVICE_LOST', 'ADB_DEVICE_CLOSED'],
  ['CONFIG_INVALID', 'ADB_CONFIG_INVALID'],
  ['ADB_UNAVAILABLE', 'ADB_LAUNCH_FAILED'],
  ['TIMEOUT', 'ADB_KILLED'],
])("an agent reads %s first, and dsh-adb's %s after the message", (code, older) => {
  expect(errorText(new DroidDeckError(code, verbatim('It failed.')))).toBe(`${code}: It failed. (In dsh-adb: ${older})`)
})
