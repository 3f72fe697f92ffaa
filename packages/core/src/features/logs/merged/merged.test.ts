import { expect, test } from 'vitest'
import { phone, startCore } from '../../../../test/core.ts'
import { entry } from '../../../../test/log.ts'
import { appRouter } from '../../../index.ts'
import { keyOf, startIn } from './keys.ts'
import { inMergedOrder, mergePages } from './order.ts'

const HOUR_MS = 3_600_000
const view = { query: 'tag=:Test' }
const texts = ({ rows }) => rows.filter(({ kind }) => kind === 'entry').map(({ message }) => message)

/** Line n is logged n seconds into the past hour, by the device that `serialOf` names. One clock is five hours ahead. */
async function startBench(count, serialOf) {
  const phones = ['a', 'b', 'c', 'd', 'e'].map((serial) => phone(serial))
  phones[1].device.clock.step(5 * HOUR_MS)
  const lines = Array.from({ length: count }, (_, n) => `line ${n};`)
  const deviceOf = (serial) => phones.find((one) => one.serial === serial).device
  const start = Date.now() - HOUR_MS
  for (const [n, line] of lines.entries()) {
    const device = deviceOf(serialOf(n))
    device.log(entry(line, { time: device.clock.at(start + n * 1000) }))
  }
  const core = await startCore(phones)
  for (const { serial } of phones) await core.call('adb_logcat', { serial })
  const { merged } = appRouter.createCaller(core.context).logs
  const window = (more) => merged.window({ view, at: 'end', before: 500, after: 500, seen: null, ...more })
  const exported = async (more) => {
    const chunks = await Array.fromAsync(await merged.export({ view, format: 'threadtime', ...more }))
    return chunks.map(({ text }) => text).join('')
  }
  const logNow = (serial, line) => deviceOf(serial).log(entry(line, { time: deviceOf(serial).clock.now() }))
  return { lines, start, merged, window, exported, logNow }
}

/** Runs of one device between stretches in which all take turns. */
const mixed = (n) => (Math.floor(n / 40) % 2 === 0 ? 'abcde'[n % 5] : 'abcde'[Math.floor(n / 40) % 5])

test('a window at any row is that slice of all logs in the order of this computer', async () => {
  const { lines, window } = await startBench(300, mixed)
  const all = await window()
  expect(texts(all)).toEqual(lines)
  for (let index = 0; index < all.rows.length; index += 7) {
    const { rows, firstIndex, anchorIndex } = await window({ at: { key: all.rows[index].key }, before: 12, after: 20 })
    expect({ rows, firstIndex, anchorIndex }).toEqual({
      rows: all.rows.slice(Math.max(0, index - 12), index + 21),
      firstIndex: Math.max(0, index - 12),
      anchorIndex: index,
    })
  }
  expect(texts(await window({ before: 29, after: 0 }))).toEqual(lines.slice(-30))
})

test('a share of the scrollbar is that share of the rows, also where the logs cover different times', async () => {
  const { window } = await startBench(400, (n) => (n < 300 ? 'a' : 'abc'[n % 3]))
  for (const share of [0, 0.1, 0.5, 0.8, 0.99]) {
    const { anchorIndex, total } = await window({ at: { share }, before: 1, after: 1 })
    expect(anchorIndex).toBe(Math.floor(share * total))
  }
})

test('a pause holds back, and clearing hides, each log from its own row on', async () => {
  const { lines, window, logNow } = await startBench(10, mixed)
  const { end, version } = await window()
  const waiting = window({ seen: version })
  logNow('b', 'later')
  await waiting
  await expect.poll(async () => texts(await window({ view: { ...view, after: end } }))).toEqual(['later'])
  const paused = await window({ frozenAt: end })
  expect([texts(paused), paused.heldBack]).toEqual([lines, 1])
})

test('Find counts the hits on each side of a row in every log', async () => {
  const { merged, window } = await startBench(100, mixed)
  const keyOfLine = Object.fromEntries((await window()).rows.map(({ message, key }) => [message, key]))
  const hits = await merged.find({ view, text: '7;', boundary: keyOfLine['line 50;'] })
  expect([hits.count, hits.before]).toEqual([10, 5])
  expect(hits.nearest).toEqual(expect.arrayContaining([keyOfLine['line 47;'], keyOfLine['line 57;']]))
})

test('an export has every line once, in order, after its serial', async () => {
  const { lines, window, exported } = await startBench(2500, (n) => (n % 10 === 0 ? 'b' : 'a'))
  const parse = (text) =>
    [...text.matchAll(/^(\w) \d\d-\d\d .*: (line .*)$/gm)].map((parts) => parts.slice(1).join(' '))
  expect(parse(await exported())).toEqual(lines.map((line, n) => `${n % 10 === 0 ? 'b' : 'a'} ${line}`))
  const { rows } = await window({ before: 10 })
  const ranges = [[rows[0].key, rows[2].key]]
  expect(parse(await exported({ ranges }))).toEqual(['a line 2489;', 'b line 2490;', 'a line 2491;'])
})

test('a typed time leads to its rows, or says that no log has it', async () => {
  const { start, merged, window } = await startBench(100, mixed)
  const atTime = (time) => merged.atTime({ time: new Date(time).toISOString(), zone: 'UTC' })
  const found = await atTime(start + 41_500)
  expect(found.isLacking).toBe(false)
  expect(texts(await window({ at: { key: found.firstKey }, before: 0, after: 0 }))).toEqual(['line 42;'])
  expect((await atTime(start - HOUR_MS)).isLacking).toBe(true)
  await expect(merged.atTime({ time: 'noon', zone: 'UTC' })).rejects.toThrow('"noon" is not a time')
})

test('rows of one moment fall on the side of a key that their logs do', () => {
  const loggedAt = 1_798_000_000_000.37
  const key = keyOf({ loggedAt, logId: '55555555', seq: 9 })
  expect(startIn('55555555', key)).toEqual({ seq: 9 })
  expect(startIn('99999999', key)).toEqual({ loggedAt })
  expect(startIn('11111111', key).loggedAt).toBeGreaterThan(loggedAt)
})

test('pages of uneven streams merge in order, and a reader that leaves closes the streams', async () => {
  const closed = []
  async function* stream(logId, pages) {
    try {
      for (const page of pages) yield page.map((loggedAt) => ({ loggedAt, logId, seq: loggedAt }))
    } finally {
      closed.push(logId)
    }
  }
  const streams = () => [stream('a', [[1, 5], [], [6, 9]]), stream('b', [[2], [3], [5, 20]]), stream('c', [])]
  const all = (await Array.fromAsync(mergePages(streams()))).flat()
  expect([all.length, all]).toEqual([8, all.toSorted(inMergedOrder)])
  closed.length = 0
  for await (const _ of mergePages(streams())) break
  expect(closed.toSorted()).toEqual(['a', 'b', 'c'])
})
