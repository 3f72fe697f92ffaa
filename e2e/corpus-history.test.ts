// What the log history takes on disk, on real text of which no line is used twice.
import { randomInt } from 'node:crypto'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { encodeEntry, type Level } from '@droiddeck/android'
import { afterEach, expect, test, vi } from 'vitest'
import { newHistory, TestCapture } from '../packages/core/test/history.ts'
import { CORPUS } from './machine/corpus.ts'

const MAX_BYTES_PER_ENTRY = 25
const LINE = /^(\d\d-\d\d) (\S+) +(\d+) +(\d+) ([VDIWEF]) (.*?) *: (.*?)\r*$/gm

const logs = join(CORPUS, 'logcat')
const entries = readdirSync(logs)
  .filter((name) => name.startsWith('threadtime'))
  .flatMap((name) => [...readFileSync(join(logs, name), 'utf8').matchAll(LINE)])
  .map(([, day, clock, pid, tid, level, tag = '', message = '']) => {
    // A device stamps in nanoseconds, of which the text has lost the last six digits.
    const time = Date.parse(`2026-${day}T${clock}Z`) + randomInt(1_000_000) / 1_000_000
    const ids = { pid: Number(pid), tid: Number(tid), uid: 10_000 + (Number(pid) % 200) }
    return encodeEntry({ time, ...ids, buffer: 'main', level: level as Level, tag, message })
  })

afterEach(() => void vi.useRealTimers())

test.each([
  { device: 'a backlog', linesAtOnce: entries.length, pauseMs: 1000, linesPerTerm: Number.POSITIVE_INFINITY },
  {
    device: 'a line a minute for twelve days',
    linesAtOnce: 2,
    pauseMs: 120_000,
    linesPerTerm: Number.POSITIVE_INFINITY,
  },
  { device: 'a host that starts again every 100 lines', linesAtOnce: 10, pauseMs: 1000, linesPerTerm: 100 },
])('$device takes at most 25 bytes an entry', { timeout: 60_000 }, async ({ linesAtOnce, pauseMs, linesPerTerm }) => {
  vi.useFakeTimers()
  const folder = newHistory({ days: 30, sizeMb: 4096 })
  let capture = new TestCapture(folder)
  for (let index = 0; index < entries.length; index += linesAtOnce) {
    if (index > 0 && index % linesPerTerm === 0) {
      await capture.writer.close()
      capture = new TestCapture(folder)
    }
    capture.addBytes(Buffer.concat(entries.slice(index, index + linesAtOnce)))
    vi.setSystemTime(Date.now() + pauseMs - 1000)
    await vi.advanceTimersByTimeAsync(1000)
  }
  await vi.advanceTimersByTimeAsync(60_000)
  expect(folder.list()).toMatchObject([{ entryCount: entries.length }])
  expect(entries.length).toBeGreaterThan(15_000)
  expect(folder.usage() / entries.length).toBeLessThanOrEqual(MAX_BYTES_PER_ENTRY)
})
