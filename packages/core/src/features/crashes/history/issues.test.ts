import { expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { NOTES, thrown } from '../../../../test/crashes.ts'
import { listIssues, trendOf } from './issues.ts'

const HOUR = 3_600_000
const NOW = Date.parse('2026-06-01T12:00:00Z')

test("an issue's place, first and last time and trend are those of the crashes that the filter lets through", async () => {
  const { call, services } = await startWithPhone()
  await call('adb_devices')
  const { history } = services.crashes
  const deviceKey = services.devices.historyKey(services.devices.bySerial('phone'))
  const crash = ([method, hoursAgo, isElsewhere], pid) => ({
    kind: 'java',
    source: 'log',
    process: NOTES,
    package: NOTES,
    pid,
    thread: 'main',
    text: thrown(method),
    deviceKey: isElsewhere ? null : deviceKey,
    serial: 'phone',
    simulated: false,
    time: NOW - hoursAgo * HOUR,
    timeText: `${hoursAgo} h ago`,
  })
  const saves = [30, 23.5, 2, 2.5].map((hoursAgo) => ['save', hoursAgo])
  history.record([...saves, ['save', 0, true], ['load', 1], ['sync', 0, true]].map(crash))

  const { issues, total } = listIssues(history, { deviceKey }, 9)
  expect(total).toBe(2)
  expect(issues).toMatchObject([
    { culprit: expect.stringContaining('load'), count: 1 },
    { culprit: expect.stringContaining('save'), count: 4, firstSeen: '30 h ago', lastSeen: '2 h ago' },
  ])
  const trend = trendOf(history, { issue: issues[1].id }, NOW, 24 * HOUR)
  expect(trend).toEqual(Object.assign(Array(24).fill(0), { 0: 1, 21: 2, 23: 1 }))
})
