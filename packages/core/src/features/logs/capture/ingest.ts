import {
  CRASH_LINE_TAGS,
  decodeEvent,
  decodeText,
  type EntryBatch,
  EntryScanner,
  type EntrySink,
  type EventTagNames,
  encodeEntry,
  hasBytesAt,
  holdsEvents,
  LOG_BUFFERS,
  levelOf,
  opensCrashReport,
  PROCESS_LINE_TAGS,
  parseProcessLine,
  priorityOf,
  type RawEntry,
  trimMessageEnd,
} from '@droiddeck/android'
import type { GapMarker, LoggedProcess } from '../ring/markers.ts'
import type { LogRing } from '../ring/ring.ts'
import type { Backlog } from './backlog.ts'
import type { Overlap } from './overlap.ts'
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

export interface Run {
  overlap?: Overlap | null
  gap?: GapMarker | null
  backlog?: Backlog | null
}

/** Puts a device's entries into its ring, with their process and whether they belong to a crash. */
export class Ingest implements EntrySink {
  eventTags: EventTagNames = new Map()
  readonly #ring: LogRing
  readonly #processes: ProcessTable
  /** The time at which each thread last wrote part of a crash report. */
  readonly #crashReports = new Map<number, number>()
  readonly #writers: LoggedProcess[] = []
  #eventScanner: EntryScanner | null = null
  #overlap: Overlap | null = null
  /** The row for this run's gap, or one that marked the place before the run began. */
  #gap: GapMarker | null = null
  #backlog: Backlog | null = null
  #skippedBytes = 0
  /** Damage after the last entry that has its row already. The next run is sent it again. */
  #countedBytes = 0

  constructor(ring: LogRing, processes: ProcessTable) {
    this.#ring = ring
    this.#processes = processes
  }

  /** Starts a run of logcat: one that continues the ring, or the very first, which is measured by `backlog`. */
  begin({ overlap = null, gap = null, backlog = null }: Run): void {
    this.#overlap = overlap
    this.#gap = gap
    this.#backlog = backlog
    if (!overlap) this.#countedBytes = 0
    this.#skippedBytes = 0
  }

  /** Ends a run that gave all that the device had. */
  finish(leftoverBytes: number, now: number): void {
    this.#skippedBytes += leftoverBytes
    this.#overlap?.endReplay()
    const trailingBytes = this.#skippedBytes
    this.#markGaps(now)
    this.#countedBytes = trailingBytes
    if (this.#gap?.reason === 'interrupted' && this.#overlap) this.#gap.to = this.#overlap.gapEnd
  }

  skipped(byteCount: number): void {
    this.#skippedBytes += byteCount
  }

  /** Nearly all entries go in as runs, undecoded. The rest are looked at one by one. */
  entries(batch: EntryBatch): void {
    for (let start = 0; start < batch.count; ) {
      const end = this.#skippedBytes + this.#countedBytes > 0 ? start : this.#endOfPlainRun(batch, start)
      this.#add(batch, start, end, false)
      if (end < batch.count && holdsEvents(batch.buffers[end] ?? 0)) this.#addEvent(batch.entry(end))
      else if (end < batch.count) this.#addOne(batch, end)
      start = end + 1
    }
  }

  #add(batch: EntryBatch, start: number, end: number, isCrash: boolean): void {
    this.#backlog?.note(batch, start, end)
    this.#processes.findWriters(batch, start, end, this.#writers)
    this.#ring.addEntries({ batch, writers: this.#writers, start, end, isCrash })
  }

  #endOfPlainRun(batch: EntryBatch, start: number): number {
    const { count, bytes, starts, messageStarts, times, buffers, headerSize } = batch
    const overlap = this.#overlap
    let end = start
    for (; end < count; end++) {
      const tagStart = (starts[end] ?? 0) + headerSize + 1
      const tagLength = (messageStarts[end] ?? 0) - 1 - tagStart
      if (tagLength < 0 || holdsEvents(buffers[end] ?? 0) || (overlap !== null && !overlap.isBehind(times[end] ?? 0)))
        break
      if (NOTABLE_SHAPES[shapeOf(tagLength, bytes[tagStart] ?? 0)] === 1 && notableTag(bytes, tagStart) !== null) break
    }
    return end
  }

  #addOne(batch: EntryBatch, index: number): void {
    const entry = batch.entry(index)
    const { bytes, time } = entry
    const messageStart = batch.messageStarts[index] ?? 0
    if (messageStart === 0) {
      this.skipped(entry.end - entry.start)
      return
    }
    if (this.#overlap?.admit(entry) === false) {
      // Damage before a repeat was counted when it was first read.
      this.#skippedBytes = 0
      return
    }
    this.#markGaps(time)

    const tag = notableTag(bytes, entry.payloadStart + 1)
    const message = tag ? decodeText(bytes, messageStart, trimMessageEnd(bytes, messageStart, entry.end)) : ''
    const isCrash = tag !== null && this.#isCrash(entry, batch.priorities[index] ?? 0, tag, message)
    this.#add(batch, index, index + 1, isCrash)
    const line = tag && parseProcessLine(tag, message, entry)
    if (line) this.#processes.learn(line, time)
  }

  #markGaps(time: number): void {
    const overlap = this.#overlap
    if (!this.#gap && overlap?.hasGap) {
      // Until the run is over, nobody can say which other buffers have wrapped.
      const to = Math.max(time, overlap.resumedAt)
      this.#gap = this.#ring.addGap(time, { reason: 'interrupted', from: overlap.lastTime, to, endedAt: Date.now() })
    }
    const skippedBytes = this.#skippedBytes - this.#countedBytes
    if (skippedBytes > 0)
      this.#ring.addGap(time, { reason: 'malformed', from: null, to: time, endedAt: Date.now(), count: skippedBytes })
    this.#skippedBytes = 0
    this.#countedBytes = 0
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

  /** Events are kept in the text form that logcat prints, so that everything downstream reads one kind of entry. */
  #addEvent(entry: RawEntry): void {
    const event = decodeEvent(entry, this.eventTags)
    const { time, pid, tid, uid } = entry
    const buffer = LOG_BUFFERS[entry.buffer] ?? 'events'
    this.#eventScanner ??= new EntryScanner({
      entries: (batch) => this.#addOne(batch, 0),
      skipped: (count) => this.skipped(count),
    })
    if (event) this.#eventScanner.push(encodeEntry({ ...event, time, pid, tid, uid, buffer, level: 'I' }))
    else this.skipped(entry.end - entry.start)
  }
}
