import { expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { javaCrash } from '../../../../test/crashes.ts'
import { tools } from '../../../index.ts'

test('a background watch ends at timeoutMs, with the crashes until then', async () => {
  const { call, context, device } = await startWithPhone()
  await call('adb_crash_report')
  let job = null
  const jobs = ({ start }) => {
    job = start()
    return 'job'
  }
  const request = { name: 'adb_watch_crash', input: { timeoutMs: 300, run_in_background: true }, form: 'json' }
  await tools.call(request, { ...context, jobs }, new AbortController().signal)
  device.log(javaCrash(77))
  expect(await job.done).toEqual({ status: 'completed', result: '1 crash in 300 ms' })
  expect(job.output.read()).toContain('pid 77')
})

test('numbers beyond their range are clamped', async () => {
  const { call, device } = await startWithPhone()
  await call('adb_crash_report')
  await call('adb_shell', { command: 'touch /sdcard/mark' })
  for (const pid of [77, 78]) device.log(javaCrash(pid))
  expect((await call('adb_watch_crash', { timeoutMs: 3_600_000, intervalMs: 10 })).matched).toBe(true)
  expect((await call('adb_crash_report', { tail: 0 })).crashBuffer).toMatchObject([{ pid: 78 }])
})
