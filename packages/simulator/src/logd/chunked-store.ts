// logd's buffer from Android 12 on (logd/SerializedLogBuffer.cpp, and LogReader.cpp for where a reader starts).
import { LOG_BUFFERS } from '@droiddeck/android'
import { type LogEntry, payloadSize } from './entry.ts'
import type { BufferStatistics, Cursor, ReadRequest, StatisticsOf, Store } from './store.ts'

/** sizeof(SerializedLogEntry), which `logcat -S` counts too. */
const STORED_HEADER_BYTES = 30
const CHUNKS_PER_BUFFER = 4
/** logd compresses a full chunk. This is about what it achieves on lines of ordinary words. */
const COMPRESSION_RATIO = 3.3
/** A device has logged long before adb can reach it. Were it not so, every first reader would get ahead of the log. */
const FIRST_SEQUENCE = 1000

const storedSize = (entry: LogEntry): number => STORED_HEADER_BYTES + payloadSize(entry)

/** One buffer. Its last chunk is being written and takes a quarter of its size, and the others are compressed. */
class Ring {
  entries: LogEntry[] = []
  sequences: number[] = []
  #chunks: { count: number; bytes: number }[] = []
  readonly #statistics: BufferStatistics

  constructor(statistics: BufferStatistics) {
    this.#statistics = statistics
  }

  get consumed(): number {
    const open = this.#chunks.at(-1)
    if (!open) return 0
    const compressed = (this.#statistics.now.bytes - open.bytes) / COMPRESSION_RATIO
    return Math.floor(compressed + this.#statistics.size / CHUNKS_PER_BUFFER)
  }

  add(entry: LogEntry, sequence: number): void {
    const bytes = storedSize(entry)
    let chunk = this.#chunks.at(-1)
    if (!chunk || chunk.bytes + bytes > this.#statistics.size / CHUNKS_PER_BUFFER) {
      chunk = { count: 0, bytes: 0 }
      this.#chunks.push(chunk)
    }
    chunk.count++
    chunk.bytes += bytes
    this.entries.push(entry)
    this.sequences.push(sequence)
    this.#statistics.countInNow(entry, bytes, 1)
    while (this.consumed > this.#statistics.size) this.#pruneChunk()
  }

  keepOnly(isKept: (entry: LogEntry) => boolean): void {
    const entries = [...this.entries]
    const sequences = [...this.sequences]
    while (this.#chunks.length > 0) this.#pruneChunk()
    for (const [index, entry] of entries.entries()) if (isKept(entry)) this.add(entry, sequences[index] ?? 0)
  }

  /** Of the first entry whose sequence number is at least this one. */
  indexOf(sequence: number): number {
    let low = 0
    let high = this.sequences.length
    while (low < high) {
      const middle = (low + high) >>> 1
      if ((this.sequences[middle] ?? 0) < sequence) low = middle + 1
      else high = middle
    }
    return low
  }

  #pruneChunk(): void {
    const count = this.#chunks.shift()?.count ?? 0
    this.sequences.splice(0, count)
    for (const entry of this.entries.splice(0, count)) this.#statistics.countInNow(entry, storedSize(entry), -1)
  }
}

/** Its place is a sequence number, so it passes over whatever was pruned or cleared and cannot tell. */
class SequenceCursor implements Cursor {
  readonly #positions: { ring: Ring; index: number }[]
  /** The lowest sequence number that it has yet to send. */
  #next: number
  #hasAdvanced = false
  #after: number

  constructor(rings: Ring[], start: number, after: number) {
    this.#positions = rings.map((ring) => ({ ring, index: 0 }))
    this.#next = start
    this.#after = after
  }

  beginPass(): void {
    this.#hasAdvanced = false
  }

  keepLast(count: number): number {
    const lasts = this.#positions.flatMap(({ ring }) => ring.sequences.slice(-count))
    const ahead = lasts.filter((sequence) => sequence >= this.#next)
    const kept = ahead.sort((a, b) => a - b).slice(-count)
    this.#next = kept[0] ?? this.#next
    return kept.length
  }

  next(): LogEntry | null {
    for (let entry = this.#advance(); entry; entry = this.#advance()) if (entry.stamp > this.#after) return entry
    // FlushTo() adds one to the reader's place even when it found nothing. A reader that was waiting for the very
    // next entry is then one ahead, misses that entry, finds nothing again, and so stays one ahead.
    if (!this.#hasAdvanced) this.#next++
    this.#after = -1
    return null
  }

  close(): void {
    // The store does not know its readers, since it never waits for them.
  }

  #advance(): LogEntry | undefined {
    let entry: LogEntry | undefined
    let lowest = Number.POSITIVE_INFINITY
    for (const position of this.#positions) {
      const { ring } = position
      const isAt = (index: number): boolean =>
        index <= ring.sequences.length &&
        (ring.sequences[index] ?? this.#next) >= this.#next &&
        (index === 0 || (ring.sequences[index - 1] ?? 0) < this.#next)
      if (!isAt(position.index))
        position.index = isAt(position.index + 1) ? position.index + 1 : ring.indexOf(this.#next)
      const sequence = ring.sequences[position.index] ?? lowest
      if (sequence >= lowest) continue
      lowest = sequence
      entry = ring.entries[position.index]
    }
    if (entry) {
      this.#next = lowest + 1
      this.#hasAdvanced = true
    }
    return entry
  }
}

export class ChunkedStore implements Store {
  readonly #statisticsOf: StatisticsOf
  readonly #rings: Ring[]
  #nextSequence = FIRST_SEQUENCE

  constructor(statisticsOf: StatisticsOf) {
    this.#statisticsOf = statisticsOf
    this.#rings = LOG_BUFFERS.map((_, buffer) => new Ring(statisticsOf(buffer)))
  }

  add(entry: LogEntry): void {
    this.#statisticsOf(entry.buffer).countInTotal(storedSize(entry))
    this.#rings[entry.buffer]?.add(entry, this.#nextSequence++)
  }

  open({ buffers, after }: ReadRequest): Cursor {
    const rings = this.#rings.filter((_, buffer) => buffers.includes(buffer))
    if (after === 0) return new SequenceCursor(rings, 1, -1)
    const firsts = rings.map((ring) => ring.sequences[ring.entries.findIndex(({ stamp }) => stamp >= after)])
    return new SequenceCursor(rings, Math.min(...firsts.map((first) => first ?? this.#nextSequence)), after)
  }

  async clear(buffer: number, uid: number | null): Promise<boolean> {
    this.#rings[buffer]?.keepOnly((entry) => uid !== null && entry.uid !== uid)
    return true
  }

  consumed(buffer: number): number {
    return this.#rings[buffer]?.consumed ?? 0
  }

  entries(): LogEntry[] {
    const cursor = new SequenceCursor(this.#rings, 1, -1)
    const entries: LogEntry[] = []
    for (let entry = cursor.next(); entry; entry = cursor.next()) entries.push(entry)
    return entries
  }
}
