import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { entry, T0, TestLog } from '../../../../test/log.ts'

const GAP = '<gap interrupted>'
const numbered = (from, to, fields = {}) =>
  Array.from({ length: to - from }, (_, n) => entry(`${from + n}`, { time: T0 + from + n, ...fields }))
const messages = (entries) => entries.map(({ message }) => message)

test('nine identical lines in one millisecond stay nine when reading is cut after five', async () => {
  const nine = Array(9).fill(entry('same'))
  const log = new TestLog().add(nine.slice(0, 5))
  await log.resume(nine)
  await log.resume(nine)
  expect(await log.texts()).toEqual(messages(nine))
})

test('wherever reading is cut, and however times are disordered, each entry is there once and no gap is claimed', async () => {
  const line = fc.record({
    step: fc.nat(700),
    early: fc.nat(900),
    message: fc.constantFrom('a', 'b'),
    buffer: fc.constantFrom('main', 'system'),
  })
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 60, size: 'max' }), fc.array(fc.nat(60)), async (lines, cuts) => {
      let clock = T0
      const entries = lines.map(({ step, early, message, buffer }) => {
        clock += step % 2 ? 0 : step
        return entry(message, { time: clock - (early % 3 ? 0 : early), buffer })
      })
      const log = new TestLog()
      for (const cut of [...cuts.sort((a, b) => a - b), 60]) await log.resume(entries.slice(0, cut))
      expect(await log.texts()).toEqual(messages(entries))
    }),
  )
})

test('a buffer that wrapped meanwhile leaves a gap at the place, under any query', async () => {
  const log = new TestLog().add(numbered(0, 3))
  await log.resume(numbered(10, 12))
  expect(await log.texts()).toEqual(['0', '1', '2', GAP, '10', '11'])
  expect(await log.rows('tag:nothing')).toMatchObject([
    { from: '2026-06-01T12:00:00.002+00:00', to: '2026-06-01T12:00:00.010+00:00' },
  ])
})

test('one buffer that wrapped is a gap, though another did not', async () => {
  const system = entry('system', { time: T0 + 5, buffer: 'system' })
  const log = new TestLog().add([...numbered(0, 2), system])
  await log.resume([system, ...numbered(10, 11)])
  expect(await log.texts()).toEqual(['0', '1', 'system', GAP, '10'])
})

test('a long-quiet buffer that took enough to have wrapped is a gap too', async () => {
  const recent = entry('recent', { time: T0 + 60_000, buffer: 'system' })
  const log = new TestLog().add([entry('long ago'), recent])
  await log.resume([recent, ...numbered(70_000, 72_000)])
  expect(await log.texts('tag:nothing')).toEqual([GAP])
})

test('a log that someone else cleared is a gap even if nothing follows', async () => {
  const log = new TestLog().add(numbered(0, 1))
  await log.resume([])
  expect(await log.texts()).toEqual(['0', GAP])
})

test('what was logged after the clock was set back an hour is not passed over', async () => {
  const hourAgo = T0 - 3_600_000
  const log = new TestLog().add(numbered(0, 2))
  await log.resume([...numbered(0, 2), entry('after', { time: hourAgo + 1 })], hourAgo)
  expect(await log.texts()).toEqual(['0', '1', 'after'])
})

test('entries that the ring has let go are not read in again', async () => {
  const entries = numbered(0, 30_000).map((fields) => ({ ...fields, time: T0 + Math.floor((fields.time - T0) / 100) }))
  const log = new TestLog({ maxEntries: 5000 }).add(entries)
  const { endSeq } = log.ring
  await log.resume(entries)
  expect(log.ring.endSeq).toBe(endSeq)
})

test('damage is counted once, however often it is replayed', async () => {
  const stream = [...numbered(0, 1), Buffer.from('garbage'), ...numbered(1, 2)]
  const log = new TestLog().add(stream)
  await log.resume(stream)
  expect(await log.rows()).toMatchObject([{ message: '0' }, { reason: 'malformed', count: 7 }, { message: '1' }])
})

test('damage at the very end of a backlog is counted once too', async () => {
  const stream = [...numbered(0, 1), Buffer.from('x'.repeat(100))]
  const log = new TestLog()
  await log.resume(stream)
  await log.resume([...stream, ...numbered(1, 2)])
  expect(await log.rows()).toMatchObject([{ message: '0' }, { reason: 'malformed', count: 100 }, { message: '1' }])
})

test('a gap lasts until the buffer that wrapped is whole again, though another goes on sooner', async () => {
  const system = (message, after) => entry(message, { time: T0 + after, buffer: 'system' })
  const log = new TestLog().add([entry('main'), system('before', 1)])
  log.time = T0 + 600_000
  await log.resume([
    system('before', 1),
    system('soon after', 1000),
    entry('what is left of main', { time: T0 + 540_000 }),
  ])
  expect(await log.rows('age:5m level:error')).toMatchObject([
    { reason: 'interrupted', to: '2026-06-01T12:09:00.000+00:00' },
  ])
})

test('an old crash from before the clock was set back is not read again once the ring has let it go', async () => {
  const entries = [entry('crash', { time: T0 + 86_400_000, buffer: 'crash' }), ...numbered(0, 30_000)]
  const log = new TestLog({ maxEntries: 5000 }).add(entries)
  log.time = T0 + 31_000
  const { endSeq } = log.ring
  await log.resume(entries)
  expect(log.ring.endSeq).toBe(endSeq)
})
