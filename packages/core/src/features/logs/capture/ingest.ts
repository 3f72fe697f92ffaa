import {
  CRASH_LINE_TAGS,
  type EntryBatch,
  hasBytesAt,
  levelOf,
  opensCrashReport,
  PROCESS_LINE_TAGS,
  parseProcessLine,
  priorityOf,
  type RawEntry,
} from '@droiddeck/android'
import type { LogRing } from '../ring/ring.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { ProcessTable } from './process-table.ts'

const ERROR = priorityOf('E')
/** Log.printlns writes the parts of a long message one straight after another. */
const CRASH_REPORT_MS = 1000

/** The few tags whose messages are read as they come. All other entries are stored without being decoded. */
const NOTABLE_TAGS = [...new Set([...PROCESS_LINE_TAGS, ...CRASH_LINE_TAGS])].map((text) => ({
  text,
  bytes: Buffer.from(`${text}\0`),
}))

/** Rules nearly every other tag out by its length and first letter. */
const shapeOf = (length: number, firstByte: number): number => ((length & 31) << 8) | firstByte
const NOTABLE_SHAPES = new Uint8Array(32 * 256)
for (const { text } of NOTABLE_TAGS) NOTABLE_SHAPES[shapeOf(text.length, text.charCodeAt(0))] = 1

function notableTag(bytes: Uint8Array, tagStart: number): string | null {
  return NOTABLE_TAGS.find((tag) => hasBytesAt(bytes, tagStart, tag.bytes))?.text ?? null
}

function nextNotable({ bytes, starts, messageStarts, headerSize }: EntryBatch, start: number, end: number): number {
  for (let index = start; index < end; index++) {
    const tagStart = (starts[index] ?? 0) + headerSize + 1
    const tagLength = (messageStarts[index] ?? 0) - 1 - tagStart
    const isCandidate = NOTABLE_SHAPES[shapeOf(tagLength, bytes[tagStart] ?? 0)] === 1
    if (isCandidate && notableTag(bytes, tagStart) !== null) return index
  }
  return end
}

/** Puts text entries into a ring, with their process and whether they belong to a crash. */
export class Ingest {
  readonly #ring: LogRing
  readonly #processes: ProcessTable
  /** The time at which each thread last wrote part of a crash report. */
  readonly #crashReports = new Map<number, number>()
  readonly #writers: LoggedProcess[] = []

  constructor(ring: LogRing, processes: ProcessTable) {
    this.#ring = ring
    this.#processes = processes
  }

  /** Takes the entries from `start` up to, and without, `end`. Nearly all go in as runs, undecoded. */
  add(batch: EntryBatch, start: number, end: number): void {
    for (let next = start; next < end; ) {
      const notable = nextNotable(batch, next, end)
      this.#addRun(batch, next, notable, false)
      if (notable < end) this.#addNotable(batch, notable)
      next = notable + 1
    }
  }

  #addRun(batch: EntryBatch, start: number, end: number, isCrash: boolean): void {
    this.#processes.findWriters(batch, start, end, this.#writers)
    this.#ring.addEntries({ batch, writers: this.#writers, start, end, isCrash })
  }

  #addNotable(batch: EntryBatch, index: number): void {
    const entry = batch.entry(index)
    const tag = notableTag(entry.bytes, entry.payloadStart + 1) ?? ''
    const message = batch.message(index)
    this.#addRun(batch, index, index + 1, this.#isCrash(entry, batch.priorities[index] ?? 0, tag, message))
    const line = parseProcessLine(tag, message, entry)
    if (line) this.#processes.learn(line, entry.time)
  }

  #isCrash({ tid, time }: RawEntry, priority: number, tag: string, message: string): boolean {
    if (priority < ERROR || !CRASH_LINE_TAGS.has(tag)) return false
    for (const [thread, lastAt] of this.#crashReports) {
      if (Math.abs(time - lastAt) > CRASH_REPORT_MS) this.#crashReports.delete(thread)
    }
    const isCrash = this.#crashReports.has(tid) || opensCrashReport(levelOf(priority), tag, message)
    if (isCrash) this.#crashReports.set(tid, time)
    return isCrash
  }
}
