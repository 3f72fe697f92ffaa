import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash, NOTES, thrown } from '../../../test/crashes.ts'
import { appRouter } from '../../index.ts'
import { withCrashes as markCrashes } from '../profiler/crash-markers.ts'

const HOUR = 3_600_000

async function withCrashes(crashes) {
  const core = await startWithPhone()
  await core.call('adb_devices')
  const device = core.services.devices.bySerial('phone')
  const deviceKey = core.services.devices.historyKey(device)
  const facts = { kind: 'java', source: 'log', process: NOTES, thread: null, serial: 'phone', simulated: false }
  core.services.crashes.history.record(
    crashes.map(({ time, text = thrown() }, pid) => {
      return { ...facts, deviceKey, pid, text, time, timeText: new Date(time).toISOString() }
    }),
  )
  return { ...core, deviceKey, source: device.id }
}

test("since leaves an issue's first time alone, and its count says of how many it is", async () => {
  const times = [9, 5, 1].map((hours) => Date.now() - hours * HOUR)
  const { call } = await withCrashes(times.map((time) => ({ time })))
  const input = { since: new Date(Date.now() - 2 * HOUR).toISOString() }
  const firstSeen = new Date(times[0]).toISOString()
  expect((await call('adb_crash_history', input)).issues).toMatchObject([{ count: 1, totalCount: 3, firstSeen }])
  expect(await call('adb_crash_history', input, 'text')).toContain('×1 (3 in all)')
})

test('a search finds an issue beyond those that are listed, in any case', async () => {
  const others = Array.from({ length: 250 }, (_, index) => ({ time: Date.now(), text: thrown(`other${index}`) }))
  const { context, source } = await withCrashes([{ time: 1000, text: thrown('Überall') }, ...others])
  const input = { source, app: null, allDevices: false, search: ' überall' }
  expect(await appRouter.createCaller(context).issues.list(input)).toMatchObject({
    total: 1,
    issues: [{ count: 1 }],
  })
})

test("a search takes a trace's first line, as it is pasted", async () => {
  const { context, source } = await withCrashes([{ time: 1000 }, { time: 2000, text: 'java.lang.Error: no draft' }])
  const input = { source, app: null, allDevices: false, search: 'java.lang.IllegalStateException: no draft' }
  expect((await appRouter.createCaller(context).issues.list(input)).total).toBe(1)
})

test('a profile has a marker for each of over 5,000 crashes', async () => {
  const { services, deviceKey } = await withCrashes(Array.from({ length: 5001 }, (_, time) => ({ time })))
  const empty = { samples: [], markers: [] }
  const scope = { deviceKey, package: NOTES, range: { from: 0, to: 6000 }, aheadMs: 0 }
  expect(markCrashes(empty, services.crashes, scope).markers).toHaveLength(5001)
})

test('kills for memory are counted beyond those that are listed', async () => {
  const { call, device } = await startWithPhone()
  for (let pid = 1; pid <= 60; pid++)
    device.records.exits.push({ time: Date.now() - pid, pid, process: NOTES, reason: 3 })
  for (const tool of ['adb_crash_report', 'adb_crash_history']) {
    expect(await call(tool)).toMatchObject({ exits: { length: 50 }, exitTotal: 60 })
    expect(await call(tool, {}, 'text')).toContain('60 kills for low memory')
  }
})

test("an input's crashes are counted beyond those that are listed, and a watch says that more wait", async () => {
  const { call, device } = await startWithPhone()
  await call('adb_crash_report')
  let pid = 100
  device.intercept = (command) => {
    if (command.includes('keyevent')) for (let count = 0; count < 60; count++) device.log(javaCrash(pid++))
  }
  expect(await call('adb_input', { action: 'key', key: 'BACK' })).toMatchObject({
    crashes: { length: 10 },
    crashTotal: 60,
  })
  expect(await call('adb_watch_crash')).toMatchObject({ crashes: { length: 50 }, truncated: true })
  expect(await call('adb_watch_crash')).toMatchObject({ crashes: { length: 10 }, truncated: false })
  expect(await call('adb_input', { action: 'key', key: 'BACK' }, 'text')).toContain('the latest 3 of 60 crashes')
})
