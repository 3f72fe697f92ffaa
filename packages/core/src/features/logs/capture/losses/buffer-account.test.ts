import { expect, test } from 'vitest'
import { BufferAccount } from './buffer-account.ts'

const STALL = { from: 10, to: 20, wasOutage: false, entriesBehind: 1000 }
const LATER_STALL = { from: 30, to: 40, wasOutage: false, entriesBehind: 1000 }
const OUTAGE = { ...STALL, wasOutage: true }

/** A buffer that holds 1,000 lines, of which all have been read. `review` takes the lines received as bounds. */
function account() {
  const books = new BufferAccount()
  let time = 100
  const reading = (accepted, least, most = least) => {
    time += 100
    return { accepted, held: 1000, received: { least, most }, taken: { from: time, to: time + 1 } }
  }
  books.open(reading(1000, 1000), { least: 0, most: 0 })
  return (accepted, received, suspicion = null) => books.review(reading(accepted, ...[received].flat()), suspicion)
}

test('a stall after which every line is there is no loss', () => {
  expect(account()(6000, 6000, STALL)).toBe('nothing-new')
})

test('a loss that is counted in a flowing log becomes exact once the log is quiet', () => {
  const review = account()
  const loss = review(6000, [3950, 4010], STALL)
  expect(loss).toEqual({ count: 1990, isExact: false, span: { from: 10, to: 20 } })
  expect(review(7000, 5000)).toBe('nothing-new')
  expect(loss).toEqual({ count: 2000, isExact: true, span: { from: 10, to: 20 } })
})

test('two losses with no quiet moment between them are exact only together', () => {
  const review = account()
  const losses = [review(6000, [3950, 4010], STALL), review(12_000, [6950, 7020], LATER_STALL)]
  review(13_000, 8000)
  expect(losses).toMatchObject([
    { count: 1990, isExact: false },
    { count: 3010, isExact: false },
  ])
})

test('a later lag too short to have lost a line does not widen the gap whose count is still being made exact', () => {
  const review = account()
  const loss = review(6000, [3950, 4010], STALL)
  review(8000, [5950, 6005], { ...LATER_STALL, entriesBehind: 300 })
  expect(loss).toMatchObject({ count: 1995, span: { from: 10, to: 20 } })
})

test('a loss too small to show in a flowing log is placed in its stall once the log is quiet', () => {
  const review = account()
  expect(review(6000, [5950, 6010], STALL)).toBe('nothing-new')
  expect(review(6100, 6097)).toEqual({ count: 3, isExact: true, span: { from: 10, to: 20 } })
})

test('a loss that nothing gave away spans the time since the reading before', () => {
  expect(account()(3000, 2500)).toMatchObject({ count: 500, span: { from: 200, to: 301 } })
})

test('lines that were counted as lost and come after all are taken back', () => {
  const review = account()
  const loss = review(3000, 2500, STALL)
  review(3000, 3000)
  expect(loss.count).toBe(0)
})

test('lines that logd counts and rejects are no loss, now or at a later stall', () => {
  const review = account()
  expect([review(1050, 1040), review(1100, 1090)]).toEqual(['nothing-new', 'nothing-new'])
  expect(review(6000, 5990, STALL)).toBe('nothing-new')
})

test.each([
  ['is lower than before', 20, 1020],
  ['has grown past the old one', 1500, 2500],
])('a logd that restarted gives no count, when its total %s', (_, accepted, received) => {
  expect(account()(accepted, received, OUTAGE)).toBe('unknown')
})
