// adb_file as prompts written for dsh-adb call it.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { ending, startWithPhone } from '../../../../test/core.ts'

test('a relative device path starts at the root', async () => {
  const { call, workspace } = await startWithPhone()
  expect(await call('adb_file', { operation: 'ls', devicePath: './sdcard/Documents' })).toMatchObject({
    devicePath: '/sdcard/Documents',
    entries: expect.arrayContaining([expect.objectContaining({ name: 'Groceries.txt' })]),
  })
  await call('adb_file', { operation: 'pull', devicePath: 'sdcard/Documents/Groceries.txt' })
  expect(readFileSync(join(workspace, 'Groceries.txt'))).toHaveLength(26)
})

test.each(['.', 'sdcard', './', 'sdcard/..'])('rm of the relative path %s is refused as a root', async (devicePath) => {
  const { call } = await startWithPhone()
  const removal = call('adb_file', { operation: 'rm', devicePath, recursive: true })
  expect(await ending(removal)).toMatchObject({ code: 'POLICY_DENIED' })
})

test.each(['/sdcard/none.txt', '/sdcard/no/such.txt'])(
  'rm of the missing %s succeeds, and says so',
  async (devicePath) => {
    const { call } = await startWithPhone()
    expect(await call('adb_file', { operation: 'rm', devicePath })).toMatchObject({ removed: false })
    expect(await call('adb_file', { operation: 'rm', devicePath }, 'text')).toContain('Nothing was deleted')
  },
)

test.each([
  ['rm', '/sdcard/Documents/*.txt'],
  ['rm', '/sdcard/*/Groceries.txt'],
  ['rm', '/sdcard/Documents/[A-Z]roceries.txt'],
  ['rm', '/sdcard/Documents/{Groceries,a}.txt'],
  ['ls', '/sdcard/Documents/*'],
])('%s of %s says that a path is never a glob', async (operation, devicePath) => {
  const { call, device } = await startWithPhone()
  expect(await ending(call('adb_file', { operation, devicePath }))).toEqual({
    code: 'DEVICE_FILE_NOT_FOUND',
    message: expect.stringContaining('never a pattern (glob)'),
  })
  expect(device.storage.names('/sdcard/Documents')).toContain('Groceries.txt')
})
