import { EntryScanner, encodeEntry } from '@droiddeck/android'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { entry, T0, TestLog } from '../../../../test/log.ts'
import { Changes } from '../../../kernel/async/changes.ts'
import { EntryFilter } from './entry-filter.ts'
import { Ingest } from './ingest.ts'
import { ReportedLosses } from './losses/reported-losses.ts'
import { Received } from './received.ts'
import { Replay } from './replay.ts'

const numbered = (from, to, fields = {}) =>
  Array.from({ length: to - from }, (_, n) => entry(`${from + n}`, { time: T0 + from + n, ...fields }))
const messages = (entries) => entries.map(({ message }) => message)

/** `read` takes all that a device holds, and says whether a buffer's last known entry was missing from it. */
function reader(limits = {}) {
  const log = new TestLog(limits)
  const { ring, processes, now } = log
  const received = new Received()
  const reported = new ReportedLosses({ ring, processes, changes: new Changes(), sdk: 34, bootSeq: 1, now })
  const boot = { sdk: 34, eventTags: null, received, reported, ingest: new Ingest(ring, processes) }
  let reportedBytes = 0
  const read = (items) => {
    const replay = new Replay({ ring, received, bootSeq: 1, retainedSeq: 1, now: now() })
    const filter = new EntryFilter(boot, { replay, reportedBytes })
    const scanner = new EntryScanner(filter)
    scanner.push(Buffer.concat(items.map((item) => (item instanceof Uint8Array ? item : encodeEntry(item)))))
    reportedBytes = filter.finish(scanner.pendingBytes, now())
    return replay.missesLastEntry
  }
  return { log, read }
}

test('nine identical lines in one millisecond stay nine when reading is cut after five', async () => {
  const nine = Array(9).fill(entry('same'))
  const { log, read } = reader()
  for (const held of [nine.slice(0, 5), nine, nine]) read(held)
  expect(await log.texts()).toEqual(messages(nine))
})

test('wherever reading is cut, and however stamps jump, each entry is there once and none is missed', async () => {
  const line = fc.record({
    step: fc.oneof(fc.constant(0), fc.nat(700), fc.integer({ min: -3_600_000, max: 3_600_000 })),
    message: fc.constantFrom('a', 'b'),
    buffer: fc.constantFrom('main', 'system'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 60, size: 'max' }), fc.array(fc.nat(60)), async (lines, cuts) => {
      let time = T0
      const entries = lines.map(({ step, message, buffer }) => {
        time += step
        return entry(message, { time, buffer })
      })
      const { log, read } = reader()
      const misses = [...cuts.sort((a, b) => a - b), 60].map((cut) => read(entries.slice(0, cut)))
      expect(await log.texts()).toEqual(messages(entries))
      expect(misses).not.toContain(true)
    }),
  )
})

test('one buffer that wrapped is noticed, though another did not', () => {
  const system = entry('system', { time: T0 + 5, buffer: 'system' })
  const { read } = reader()
  read([...numbered(0, 2), system])
  expect(read([system, ...numbered(10, 11)])).toBe(true)
})

test('lines that a gap has counted as lost do not come later, out of order', async () => {
  const { log, read } = reader()
  read([...numbered(0, 2), ...numbered(5, 7)])
  log.ring.addGap(T0 + 6, { reason: 'interrupted', from: T0 + 1, to: T0 + 5, endedAt: T0, count: 3 })
  read(numbered(0, 8))
  expect(await log.texts()).toEqual(['0', '1', '5', '6', '<gap interrupted>', '7'])
})

test('entries that the ring has let go are not read in again', () => {
  const entries = numbered(0, 30_000).map((fields) => ({ ...fields, time: T0 + Math.floor((fields.time - T0) / 100) }))
  const { log, read } = reader({ maxEntries: 5000 })
  read(entries)
  const { endSeq } = log.ring
  read(entries)
  expect(log.ring.endSeq).toBe(endSeq)
})

test('a line from after the clock was set back is new, though the ring has let go of lines with such stamps', async () => {
  const { log, read } = reader({ maxEntries: 5000 })
  read(numbered(0, 30_000))
  read([...numbered(0, 30_000), entry('after', { time: T0 + 5 })])
  expect((await log.texts()).slice(-2)).toEqual(['29999', 'after'])
})

test('an old crash from before the clock was set back is not read again once the ring has let it go', () => {
  const entries = [entry('crash', { time: T0 + 86_400_000, buffer: 'crash' }), ...numbered(0, 30_000)]
  const { log, read } = reader({ maxEntries: 5000 })
  log.time = T0 + 31_000
  read(entries)
  const { endSeq } = log.ring
  read(entries)
  expect(log.ring.endSeq).toBe(endSeq)
})

test('a tail brings a line that is stamped a little back, though the ring has let go of one stamped far ahead', async () => {
  const early = [entry('system', { buffer: 'system' }), entry('ahead', { time: T0 + 3_600_000 })]
  const { log, read } = reader({ maxEntries: 5000 })
  log.time = T0 + 31_000
  read([...early, ...numbered(0, 30_000)])
  read([...numbered(29_800, 30_000), entry('late', { time: T0 + 29_990 })])
  expect((await log.texts()).at(-1)).toBe('late')
})

test('damage is counted once, however often it is replayed', async () => {
  const stream = [...numbered(0, 1), Buffer.from('garbage'), ...numbered(1, 2)]
  const { log, read } = reader()
  read(stream)
  read(stream)
  expect(await log.rows()).toMatchObject([{ message: '0' }, { reason: 'malformed', count: 7 }, { message: '1' }])
})

test('damage at the very end of a backlog is counted once too', async () => {
  const stream = [...numbered(0, 1), Buffer.from('x'.repeat(100))]
  const { log, read } = reader()
  read(stream)
  read([...stream, ...numbered(1, 2)])
  expect(await log.rows()).toMatchObject([{ message: '0' }, { reason: 'malformed', count: 100 }, { message: '1' }])
})
