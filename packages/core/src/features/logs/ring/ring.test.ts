import { expect, test } from 'vitest'
import { entry, TestLog } from '../../../../test/log.ts'
import { BLOCK_COST, BLOCK_ROWS } from './block.ts'
import { makeRoomAmong } from './ring.ts'

const lines = (count, padding = 0) => Array.from({ length: count }, (_, n) => entry(`${n}`.padEnd(padding)))

test('a full ring holds at least its limit, and counts every entry that has left', async () => {
  const log = new TestLog({ maxEntries: 10_000 }).add(lines(50_000))
  const { entryCount, evicted } = log.ring
  expect(entryCount).toBeGreaterThanOrEqual(10_000)
  expect(entryCount).toBeLessThan(10_000 + 2 * BLOCK_ROWS)
  expect(await log.texts()).toEqual(
    lines(50_000)
      .slice(evicted.count)
      .map(({ message }) => message),
  )
})

test('long entries are bounded by bytes, and none is split between blocks', async () => {
  const log = new TestLog({ maxBytes: 3 * BLOCK_COST }).add(lines(2000, 4000))
  expect(log.ring.blocks).toHaveLength(3)
  expect(await log.texts()).toEqual(
    lines(2000, 4000)
      .slice(log.ring.evicted.count)
      .map(({ message }) => message),
  )
})

test('under the limit for all rings, a flood pushes out its own lines alone', () => {
  const makeRoom = () => makeRoomAmong([quiet.ring, flooding.ring], 6 * BLOCK_COST)
  const quiet = new TestLog({ makeRoom })
  const flooding = new TestLog({ makeRoom })
  quiet.add(lines(2 * BLOCK_ROWS))
  flooding.add(lines(10 * BLOCK_ROWS))
  expect([quiet.ring.entryCount, flooding.ring.blocks.length]).toEqual([2 * BLOCK_ROWS, 4])
})

test('a view that is scanned as the ring fills equals one scanned at the end', async () => {
  const log = new TestLog({ maxEntries: 20_000 })
  const view = log.view('message:7')
  for (let round = 0; round < 12; round++) await log.add(lines(3001)).rows(view)
  expect(await log.rows(view)).toEqual(await log.rows('message:7'))
})
