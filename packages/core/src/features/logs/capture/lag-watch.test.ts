import { setTimeout as sleep } from 'node:timers/promises'
import { encodeEntry } from '@droiddeck/android'
import { expect, test } from 'vitest'
import { entry, T0, TestLog } from '../../../../test/log.ts'
import { Changes } from '../../../kernel/changes.ts'
import { LagWatch } from './lag-watch.ts'

/** After a silence, lines of 1 KB arrive in chunks of 50, which are `apartMs` apart. `stamp` gives each one's time. */
async function gapsAfter({ silenceMs = 0, apartMs = 0, lines, stamp, waitMs = 0 }) {
  const log = new TestLog()
  const watch = new LagWatch(log.ring, log.now, new Changes())
  log.time += silenceMs
  for (let first = 0; first < lines; first += 50) {
    const chunk = Array.from({ length: 50 }, (_, n) => encodeEntry(entry('x'.repeat(1000), { time: stamp(first + n) })))
    watch.receive(Buffer.concat(chunk).length, () => log.add(chunk))
    log.time += apartMs
  }
  await sleep(waitMs)
  const gaps = (await log.rows()).filter(({ kind }) => kind === 'gap')
  return gaps.map(({ seq, from, to }) => [seq, Date.parse(from) - T0, Date.parse(to) - T0])
}

test('a stall in which the device logged more than it can hold back is one gap, after all that came late', async () => {
  expect(await gapsAfter({ silenceMs: 3000, lines: 1000, stamp: (n) => T0 + 10 + n * 10 })).toEqual([[351, 10, 3500]])
})

test('the gap is marked also if the device then falls quiet', async () => {
  const gaps = await gapsAfter({ silenceMs: 3000, lines: 1000, stamp: (n) => T0 + 10 + n, waitMs: 300 })
  expect(gaps).toEqual([[1001, 10, 3000]])
})

test('a link that is steadily half as fast as the log is in gaps from when it is a second behind', async () => {
  const gaps = await gapsAfter({ apartMs: 100, lines: 6000, stamp: (n) => T0 + n, waitMs: 300 })
  expect(gaps.map(([, from, to]) => [from, to])).toEqual([
    [1050, 2149],
    [2100, 4249],
    [4200, 8400],
  ])
})

test('a link so slow that logd skips most lines is in a gap, though little of each second comes', async () => {
  const gaps = await gapsAfter({ silenceMs: 1500, apartMs: 1000, lines: 250, stamp: (n) => T0 + n * 20, waitMs: 300 })
  expect(gaps).toEqual([[251, 0, 4980]])
})

test.each([
  ['a flood that the link keeps up with', { apartMs: 100, stamp: (n) => T0 + 2 * n }],
  ['a flood in which the clock is set back', { apartMs: 100, stamp: (n) => T0 + 2 * n - (n > 200 ? 60_000 : 0) }],
  ['a stall in which little was logged, with a flood after it', { silenceMs: 3000, stamp: (n) => T0 + n * 100 }],
  ['a flood after a quiet time', { silenceMs: 60_000, stamp: () => T0 + 59_900 }],
  ['old entries that come without a stall', { silenceMs: 100, stamp: (n) => T0 - 60_000 + n }],
])('%s is no gap', async (_, arrival) => {
  expect(await gapsAfter({ ...arrival, lines: 1000, waitMs: 300 })).toEqual([])
})
