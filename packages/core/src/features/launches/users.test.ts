import { beforeEach, expect, test } from 'vitest'
import { ending, startWithPhone } from '../../../test/core.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'
const SECURE_FOLDER = 150
const WORK = 10
const GUEST = 11

async function withSecureFolder(sdk) {
  const core = await startWithPhone({}, {}, { sdk, quirks: ['secure-folder'] })
  const notes = core.device.packages.installed.get(NOTES)
  const onlyFor = (id) => {
    core.device.packages.users.push({ id, name: 'Work profile', isOpenToShell: true })
    notes.users = new Set([id])
  }
  /** The lines that `package:` finds, once a process of the app that has another name has logged one. */
  const linesOfRenamedProcess = async (user) => {
    const uid = user * 100_000 + notes.uid
    const listing = `PID PPID UID RSS NAME\n4321 1 ${uid} 9000 org.sync.engine\n`
    core.device.intercept = (command) => (command.startsWith('ps') ? listing : undefined)
    core.device.log(entry('synced', { pid: 4321, uid, time: Date.now() }))
    const { entries } = await core.call('adb_logcat', { query: `package:${NOTES} synced` })
    return entries.map(({ message }) => message)
  }
  return { ...core, notes, onlyFor, linesOfRenamedProcess }
}

test.each([30, 33, 34])('beside Secure Folder on API %i, package: finds a process by its uid', async (sdk) => {
  const { linesOfRenamedProcess } = await withSecureFolder(sdk)
  expect(await linesOfRenamedProcess(0)).toEqual(['synced'])
})

test.each([30, 34])('on API %i, package: finds the process of an app that only another user has', async (sdk) => {
  const { onlyFor, linesOfRenamedProcess } = await withSecureFolder(sdk)
  onlyFor(WORK)
  expect(await linesOfRenamedProcess(WORK)).toEqual(['synced'])
})

test("an app's APKs are found through an open user", async () => {
  const { call, device, notes } = await withSecureFolder(34)
  device.packages.users.push(
    { id: WORK, name: 'Managed', isOpenToShell: false },
    { id: GUEST, name: 'Guest', isOpenToShell: true },
  )
  notes.users = new Set([WORK, GUEST])
  expect(await call('adb_operation_ledger', { command: 'mark-good', package: NOTES })).toMatchObject({ package: NOTES })
})

test.each(['launch', 'list', 'clear'])('%s for a closed user says that it is closed', async (operation) => {
  const { call, notes } = await withSecureFolder(34)
  notes.users.add(SECURE_FOLDER)
  const { message } = await ending(call('adb_app', { operation, package: NOTES, user: SECURE_FOLDER }))
  expect(message).toContain('keeps user 150 closed to adb')
})

test('Android 7 lists its apps though it does not tell the current user', async () => {
  const { call, device } = await startWithPhone({}, {}, { sdk: 24 })
  device.intercept = (command) => (command === 'am get-current-user' ? '' : undefined)
  expect((await call('adb_app', { operation: 'list', package: NOTES })).packages).toHaveLength(1)
})
