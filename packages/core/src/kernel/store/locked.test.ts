import { expect, onTestFinished, test } from 'vitest'
import { ending, startWithPhone } from '../../../test/core.ts'
import { entry } from '../../../test/log.ts'
import { openSqlite } from './store.ts'

const TOUCH = { command: 'touch /sdcard/mark' }

async function started() {
  const core = await startWithPhone()
  await core.call('adb_crash_report')
  await core.agent('adb_logcat')
  const other = openSqlite(core.services.store.path)
  onTestFinished(() => other.close())
  // To SQLite, this is a process that is suspended inside a write.
  return { ...core, lock: () => other.exec('BEGIN IMMEDIATE'), unlock: () => other.exec('ROLLBACK') }
}

async function timed(call) {
  const startedAt = performance.now()
  return { result: await ending(call()), ms: performance.now() - startedAt }
}

test("an agent's read does not wait for a locked store, and is recorded afterwards with its own time", async () => {
  const core = await started()
  core.lock()
  core.device.log(entry('while locked'))
  const { result, ms } = await timed(() => core.agent('adb_logcat', { keyword: 'while locked' }))
  const endedAt = Date.now()
  expect(result).toMatchObject({ entries: [{ message: 'while locked' }] })
  expect(ms).toBeLessThan(900)
  core.unlock()
  await expect.poll(() => core.operations().map(({ outcome }) => outcome)).toEqual(['ok', 'ok'])
  expect(Date.parse(core.operations()[1].startedAt)).toBeLessThanOrEqual(endedAt)
})

test('a change fails and says why, the next one at once, and changes run again when the store is free', async () => {
  const core = await started()
  core.lock()
  const first = await timed(() => core.call('adb_shell', TOUCH))
  const second = await timed(() => core.call('adb_shell', TOUCH))
  expect(first.result).toEqual({ code: 'STORAGE_FAILED', message: expect.stringContaining('is suspended') })
  expect(second.result).toEqual(first.result)
  expect(first.ms).toBeLessThan(3000)
  expect(second.ms).toBeLessThan(900)
  expect(core.device.storage.find('/sdcard/mark')).toBeUndefined()
  core.unlock()
  expect(await core.call('adb_shell', TOUCH)).toMatchObject({ exitCode: 0 })
})

test('a change that ends while the store is locked gives its result, and is settled afterwards', async () => {
  const core = await started()
  core.device.intercept = (command) => void (command === TOUCH.command && core.lock())
  expect(await core.call('adb_shell', TOUCH)).toMatchObject({ exitCode: 0 })
  core.unlock()
  await expect.poll(() => core.operations().at(-1)).toMatchObject({ effect: 'change', outcome: 'ok' })
})
