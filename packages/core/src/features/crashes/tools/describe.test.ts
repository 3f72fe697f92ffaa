import { crashOf } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { crashText } from './describe.ts'

test("a lock holder's stack is indented with plain spaces", () => {
  const text = `"main" prio=5 tid=1 Blocked
  at ${NOTES}.Editor.save(Editor.kt:7)
  - waiting to lock <0x01> (a java.lang.Object) held by thread 2
"sync" prio=5 tid=2 Sleeping
  at ${NOTES}.Sync.run(Sync.kt:3)`
  const crash = crashOf({ kind: 'anr', process: NOTES, pid: 7, thread: 'main', text }, null)
  expect(crashText(crash, 3000)).toContain(`\n    at ${NOTES}.Sync.run`)
})

test('a story tells its exception once', async () => {
  const { call, device } = await startWithPhone()
  device.log(javaCrash(77))
  const [{ issue: id }] = (await call('adb_crash_report')).crashes
  expect((await call('adb_crash_history', { id }, 'text')).match(/IllegalStateException: no draft/g)).toHaveLength(1)
})
