import {
  clampPriority,
  decodeEvent,
  decodeText,
  type EntrySink,
  type EventTagNames,
  encodeEntry,
  findTagEnd,
  holdsEvents,
  LOG_BUFFERS,
  levelOf,
  opensCrashReport,
  parseProcessLine,
  priorityOf,
  RawEntry,
  trimMessageEnd,
} from '@droiddeck/android'
import type { LogRing } from '../ring/ring.ts'
import type { Overlap } from './overlap.ts'
import type { ProcessTable } from './process-table.ts'
import { type Tag, TagCache } from './tag-cache.ts'

const ERROR = priorityOf('E')
/** Log.printlns writes the parts of a long message one straight after another. */
const CRASH_REPORT_MS = 1000

/** Puts a device's entries into its ring, with their tag, their process and whether they belong to a crash. */
export class Ingest implements EntrySink {
  eventTags: EventTagNames = new Map()
  readonly #ring: LogRing
  readonly #processes: ProcessTable
  readonly #tags = new TagCache()
  /** The time at which each thread last wrote part of a crash report. */
  readonly #crashReports = new Map<number, number>()
  #overlap: Overlap | null = null
  #reportsGaps = true
  #skippedBytes = 0

  constructor(ring: LogRing, processes: ProcessTable) {
    this.#ring = ring
    this.#processes = processes
  }

  /** Starts a run of logcat. `reportsGaps` is false where a row already marks this place as one. */
  begin(overlap: Overlap | null, reportsGaps: boolean): void {
    this.#overlap = overlap
    this.#reportsGaps = reportsGaps
    this.#skippedBytes = 0
  }

  /** Ends a run that gave all that the device had. */
  finish(leftoverBytes: number, now: number): void {
    this.#skippedBytes += leftoverBytes
    this.#markGaps(null, now)
  }

  skipped(byteCount: number): void {
    this.#skippedBytes += byteCount
  }

  batchEnded(): void {
    this.#ring.flush()
  }

  entry(received: RawEntry): void {
    const entry = holdsEvents(received.buffer) ? this.#eventAsText(received) : received
    const tagEnd = entry ? findTagEnd(entry) : -1
    if (!entry || tagEnd < 0) {
      this.skipped(received.end - received.start)
      return
    }
    if (this.#overlap?.isRepeat(entry)) {
      // Damage before a repeat was counted when it was first read.
      this.#skippedBytes = 0
      return
    }
    this.#markGaps(entry, entry.time)

    const { bytes, pid, uid, time } = entry
    const tag = this.#tags.lookUp(bytes, entry.payloadStart + 1, tagEnd)
    const priority = clampPriority(bytes[entry.payloadStart] ?? 0)
    const messageStart = tagEnd + 1
    const mayBeCrash = tag.tellsOfCrashes && priority >= ERROR
    const message =
      mayBeCrash || tag.tellsOfProcesses
        ? decodeText(bytes, messageStart, trimMessageEnd(bytes, messageStart, entry.end))
        : ''
    const process = this.#processes.writer(pid, uid, time)
    const isCrash = mayBeCrash && this.#isCrash(entry, priority, tag, message)
    this.#ring.addEntry(entry, { messageStart, priority, tag: tag.text, process, isCrash })

    const line = tag.tellsOfProcesses ? parseProcessLine(tag.text, message, entry) : null
    if (line) this.#processes.learn(line, time)
  }

  #markGaps(next: RawEntry | null, time: number): void {
    if (this.#overlap?.revealsGap(next) && this.#reportsGaps) {
      this.#ring.addMarker(time, {
        kind: 'gap',
        reason: 'interrupted',
        from: this.#overlap.lastTime,
        skippedBytes: null,
      })
    }
    if (this.#skippedBytes > 0) {
      this.#ring.addMarker(time, { kind: 'gap', reason: 'malformed', from: null, skippedBytes: this.#skippedBytes })
      this.#skippedBytes = 0
    }
  }

  #isCrash({ tid, time }: RawEntry, priority: number, tag: Tag, message: string): boolean {
    for (const [thread, lastAt] of this.#crashReports) {
      if (Math.abs(time - lastAt) > CRASH_REPORT_MS) this.#crashReports.delete(thread)
    }
    const isCrash = this.#crashReports.has(tid) || opensCrashReport(levelOf(priority), tag.text, message)
    if (isCrash) this.#crashReports.set(tid, time)
    return isCrash
  }

  /** Events are kept in the text form that logcat prints, so that everything downstream reads one kind of entry. */
  #eventAsText(entry: RawEntry): RawEntry | null {
    const event = decodeEvent(entry, this.eventTags)
    const { time, pid, tid, uid } = entry
    const buffer = LOG_BUFFERS[entry.buffer] ?? 'events'
    return event && new RawEntry(encodeEntry({ ...event, time, pid, tid, uid, buffer, level: 'I' })).moveTo(0)
  }
}
