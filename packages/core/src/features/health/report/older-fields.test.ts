import { beforeEach, expect, test } from 'vitest'
import { javaCrash } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { refused, startWithApp } from '../../../../test/profiler.ts'

beforeEach(fastTime)

test("a report has dsh-adb's fields", async () => {
  const { call, device, answers } = await startWithApp()
  device.log(javaCrash(9, { tag: 'mtk-brm-commit-id', message: 'abc' }))
  for (const pid of [1, 2]) device.log(javaCrash(pid))
  answers.set('df ', refused)
  const report = await call('adb_device_report', { tail: 1 })
  expect(report).toMatchObject({
    collectedAt: report.time,
    device: { release: '14' },
    topProcesses: [{ pid: expect.stringMatching(/^\d+$/), name: 'system_server', rss: 412_000 }],
    crashBuffer: { total: 11, realCrashCount: 2, bootMarkerCount: 1, otherCount: 8 },
    errors: [{ section: 'storage', message: expect.stringContaining('could not be collected') }],
    health: { lines: expect.arrayContaining([expect.stringContaining('Demo Phone')]) },
  })
  expect(report.crashBuffer.chains).toMatchObject([
    { signature: { pid: '2', tag: 'AndroidRuntime', message: 'FATAL EXCEPTION: main' }, following: { length: 4 } },
  ])
})

test('a section that was not asked for has no older field either', async () => {
  const { call } = await startWithApp()
  const report = await call('adb_device_report', { include: ['storage'] })
  expect([report.topProcesses, report.crashBuffer, report.errors]).toEqual([undefined, undefined, []])
})

test.each([0, -1])('a tail of %d is the default', async (tail) => {
  const { call } = await startWithApp()
  const listed = async (input) => (await call('adb_device_report', { include: ['processes'], ...input })).topProcesses
  expect(await listed({ tail })).toEqual(await listed({}))
})
