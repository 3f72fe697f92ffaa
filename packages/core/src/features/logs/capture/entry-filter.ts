import {
  API,
  bufferId,
  CHATTY_TAG,
  type Chatty,
  decodeEvent,
  droppedLines,
  type EntryBatch,
  EntryScanner,
  type EntrySink,
  type EventTagNames,
  encodeEntry,
  hasBytesAt,
  holdsEvents,
  isBefore,
  LOG_BUFFERS,
  parseChatty,
  type RawEntry,
} from '@droiddeck/android'
import type { Backlog } from './backlog.ts'
import type { Ingest } from './ingest.ts'
import type { ReportedLosses } from './losses/reported-losses.ts'
import type { Received } from './received.ts'
import { fingerprint, type Replay } from './replay.ts'

const MAIN = bufferId('main')
const EVENTS = bufferId('events')
const CHATTY = Buffer.from(`${CHATTY_TAG}\0`)

/** What all of a boot's `logcat`s feed. */
export interface BootLog {
  sdk: number | null
  ingest: Ingest
  received: Received
  reported: ReportedLosses
  /** null unless the user captures the events buffer. It is read either way, for liblog's counts of dropped lines. */
  eventTags: EventTagNames | null
}

export interface FilterOptions {
  /** null for a boot's first `logcat`. */
  replay: Replay | null
  /** How many entries can be repeats, if not all. */
  replayLength?: number
  /** For the very first `logcat`. */
  backlog?: Backlog | null
  /** Damage at the start that has its row already. */
  reportedBytes?: number
  /** Whether an earlier process has read this one of liblog's drop events. */
  wasDropStored?: ((event: RawEntry) => boolean) | null
  beforeFirstNewEntry?(stamp: number): void
}

/** Stands between one `logcat` and the ring. It lets each entry through once, as text, and counts it. */
export class EntryFilter implements EntrySink {
  /** Whether the stream has had an entry that was not read before. */
  hasNewEntry = false
  readonly #log: BootLog
  readonly #options: Omit<FilterOptions, 'replay'>
  readonly #hasChatty: boolean
  /** A replay keeps the ring's blocks from being freed, so it is dropped once no more repeats can come. */
  #replay: Replay | null
  #entriesSeen = 0
  #damagedBytes: number
  #rewritten: EntryScanner | null = null

  constructor(log: BootLog, { replay, ...options }: FilterOptions) {
    this.#log = log
    this.#options = options
    this.#hasChatty = isBefore(API.android12, log.sdk)
    this.#replay = replay
    this.#damagedBytes = -(options.reportedBytes ?? 0)
  }

  skipped(byteCount: number): void {
    this.#damagedBytes += byteCount
  }

  /** Nearly all entries pass in runs. The rest are looked at one by one. */
  entries(batch: EntryBatch, start = 0, end = batch.count): void {
    for (let next = start; next < end; ) {
      const unusual = this.hasNewEntry && this.#damagedBytes === 0 ? this.#nextUnusual(batch, next, end) : next
      this.#pass(batch, next, unusual)
      if (unusual < end) this.#examine(batch, unusual)
      next = unusual + 1
    }
    this.#entriesSeen += end - start
    if (this.#entriesSeen >= (this.#options.replayLength ?? Number.POSITIVE_INFINITY)) this.#replay = null
  }

  /** For a stream that has ended. Gives the bytes of damage at its end, which the next `logcat` may send again. */
  finish(leftoverBytes: number, now: number): number {
    const trailingBytes = Math.max(0, this.#damagedBytes + leftoverBytes)
    this.#damagedBytes = trailingBytes
    this.#reportDamage(now)
    return trailingBytes
  }

  #nextUnusual(batch: EntryBatch, start: number, end: number): number {
    const { messageStarts, times, buffers } = batch
    const newestKnown = this.#replay?.newestStamp ?? Number.NEGATIVE_INFINITY
    const hasChatty = this.#hasChatty
    for (let index = start; index < end; index++) {
      const isUnusual = messageStarts[index] === 0 || holdsEvents(buffers[index] ?? 0)
      if (isUnusual || (times[index] ?? 0) <= newestKnown || (hasChatty && hasChattyTag(batch, index))) return index
    }
    return end
  }

  #pass(batch: EntryBatch, start: number, end: number): void {
    const { ingest, received, reported } = this.#log
    const { buffers, times } = batch
    const { counts, lastStamps } = received
    let { newestStamp } = received
    for (let index = start; index < end; index++) {
      const buffer = buffers[index] ?? 0
      counts[buffer] = (counts[buffer] ?? 0) + 1
      const time = times[index] ?? 0
      lastStamps[buffer] = time
      if (time > newestStamp) newestStamp = time
    }
    received.newestStamp = newestStamp
    this.#options.backlog?.note(batch, start, end)
    reported.noteEntries(batch, start, end)
    ingest.add(batch, start, end)
  }

  #examine(batch: EntryBatch, index: number): void {
    const entry = batch.entry(index)
    if (holdsEvents(entry.buffer)) this.#examineEvent(entry)
    else if (batch.messageStarts[index] === 0) this.#examineAs(withTagEnded(entry))
    else this.#examineText(batch, index)
  }

  #examineEvent(entry: RawEntry): void {
    const { sdk, eventTags, received, reported } = this.#log
    const dropped = entry.buffer === EVENTS ? droppedLines(entry, sdk) : null
    if (dropped !== null && !this.#replay?.isRepeatedDropEvent(fingerprint(entry))) {
      received.addDropEvent(fingerprint(entry))
      // The events buffer reaches further back than the others, to drops from before the log begins.
      const precedesLog = this.#options.backlog && received.counts[MAIN] === 0 && !reported.hasLineOf(entry.pid)
      const isStored = !this.hasNewEntry && this.#options.wasDropStored?.(entry)
      if (!precedesLog && !isStored) reported.noteDropped(entry, dropped)
    }
    if (eventTags === null) return
    // Events are kept in the text form that logcat prints, so that everything downstream reads one kind of entry.
    const event = decodeEvent(entry, eventTags)
    const { time, pid, tid, uid } = entry
    const buffer = LOG_BUFFERS[entry.buffer] ?? 'events'
    if (event) this.#examineAs(encodeEntry({ ...event, time, pid, tid, uid, buffer, level: 'I' }))
    else this.skipped(entry.end - entry.start)
  }

  #examineAs(rewritten: Uint8Array): void {
    this.#rewritten ??= new EntryScanner({
      entries: (batch) => this.#examineText(batch, 0),
      skipped: (count) => this.skipped(count),
    })
    this.#rewritten.push(rewritten)
  }

  #examineText(batch: EntryBatch, index: number): void {
    const entry = batch.entry(index)
    const chatty = this.#hasChatty && hasChattyTag(batch, index) ? parseChatty(batch.message(index)) : null
    if (this.#replay?.isRepeat(entry) || (chatty && this.#replay?.isRepeatedChatty(entry))) {
      // Damage before a repeat was reported when it was first read.
      this.#damagedBytes = Math.min(0, this.#damagedBytes)
      return
    }
    if (!this.hasNewEntry) this.#options.beforeFirstNewEntry?.(entry.time)
    this.hasNewEntry = true
    this.#reportDamage(entry.time)
    if (chatty) this.#passChatty(batch, index, chatty)
    else this.#pass(batch, index, index + 1)
  }

  #passChatty(batch: EntryBatch, index: number, chatty: Chatty): void {
    const { ingest, received, reported } = this.#log
    const entry = batch.entry(index)
    received.add(entry, chatty.count)
    reported.noteChatty(entry, chatty)
    ingest.add(batch, index, index + 1)
  }

  #reportDamage(stamp: number): void {
    if (this.#damagedBytes > 0) this.#log.reported.noteDamage(stamp, this.#damagedBytes)
    this.#damagedBytes = 0
  }
}

/** liblog cuts a payload at 4,068 bytes, which leaves a tag of that length without its NUL. */
function withTagEnded({ bytes, start, payloadStart, end }: RawEntry): Uint8Array {
  const ended = Buffer.concat([bytes.subarray(start, end), Buffer.of(0)])
  ended.writeUInt16LE(end - payloadStart + 1)
  return ended
}

function hasChattyTag({ bytes, starts, headerSize }: EntryBatch, index: number): boolean {
  return hasBytesAt(bytes, (starts[index] ?? 0) + headerSize + 1, CHATTY)
}
