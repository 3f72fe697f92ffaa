import { expect, test } from 'vitest'
import { entry, T0, TestLog } from '../../../../test/log.ts'
import { dateBacklog, StreamDating } from './dating.ts'

const NOW = T0 + 1_000_000
const SAME_CLOCK = { clockOffsetMs: 0, clockErrorMs: 0 }
const agesOf = ({ ring }, now) =>
  Array.from({ length: ring.endSeq - 1 }, (_, row) => Math.round((now - ring.loggedAt(row + 1)) / 1000))

/** The ages in seconds that a backlog gets, whose stamps are so many seconds ago. */
function backlogAges(stampedAgo) {
  const log = new TestLog().add(stampedAgo.map((seconds) => entry('x', { time: NOW - seconds * 1000 })))
  dateBacklog(log.ring, 1, SAME_CLOCK, NOW)
  return agesOf(log, NOW)
}

const YEARS_17 = 17 * 365 * 86_400

test.each([
  ['a steady clock', [300, 20, 10, 1], [300, 20, 10, 1]],
  ['a clock that was set back an hour', [-3000, -3400, -3500, 90, 80, 5], [590, 190, 90, 90, 80, 5]],
  ['a clock that started in 2010 and was then set', [YEARS_17 + 9, YEARS_17, 30, 5], [39, 30, 30, 5]],
  ['one line stamped an hour ahead', [50, 40, -3600, 20, 10], [50, 40, 20, 20, 10]],
  ['one line stamped in 2010', [50, 40, YEARS_17, 20, 10], [50, 40, 40, 20, 10]],
])('a backlog is dated in order with %s', (_, stampedAgo, ages) => {
  expect(backlogAges(stampedAgo)).toEqual(ages)
})

/** Each line arrives `apartMs` after the one before, stamped so many milliseconds before it arrives. */
function streamDelays(apartMs, stampedBefore) {
  const log = new TestLog()
  const dating = new StreamDating(log.ring)
  return stampedBefore.map((delay, index) => {
    const arrivedAt = NOW + index * apartMs
    log.add([entry('x', { time: arrivedAt - delay - 1 })])
    dating.date(index + 1, SAME_CLOCK, arrivedAt)
    return arrivedAt - log.ring.loggedAt(index + 1)
  })
}

test('a line of a stream whose stamp is from another clock counts from its arrival', () => {
  expect(streamDelays(5000, [20, 60_000, -60_000, 2000])).toEqual([20, 0, 0, 0])
})

test('on a link that falls behind little by little, lines keep their own time', () => {
  expect(streamDelays(1000, [500, 1200, 2000, 2900])).toEqual([500, 1200, 2000, 2900])
})
