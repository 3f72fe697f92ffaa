import { decodeText, type EntryBatch, RawEntry, trimMessageEnd, V1_HEADER } from '@droiddeck/android'
import { Dictionary } from './dictionary.ts'
import type { LoggedProcess, Marker } from './markers.ts'
import { internTag } from './tag-cache.ts'

export const BLOCK_BYTES = 1024 * 1024
export const BLOCK_ROWS = 8192
const COLUMN_BYTES_PER_ROW = 4 + 4 + 8 + 4 + 1 + 1 + 2 + 2
/** What one block takes from a ring's allowance. */
export const BLOCK_COST = BLOCK_BYTES + BLOCK_ROWS * COLUMN_BYTES_PER_ROW

/** The entries of a batch from `start` up to, and without, `end`. */
export interface EntryRun {
  batch: EntryBatch
  /** The process of each entry in the batch. */
  writers: readonly LoggedProcess[]
  start: number
  end: number
  isCrash: boolean
}

/**
 * Consecutive rows: the entries' bytes as the device sent them, with columns beside them.
 * Rows are only ever added, so a search may go on reading a block while it grows or after it has left the ring.
 */
export class LogBlock {
  readonly firstSeq: number
  readonly bytes: Buffer
  /** A row's bytes run from its start to the next row's. A marker has none. */
  readonly starts = new Uint32Array(BLOCK_ROWS + 1)
  readonly messageStarts = new Uint32Array(BLOCK_ROWS)
  readonly times = new Float64Array(BLOCK_ROWS)
  readonly tids = new Int32Array(BLOCK_ROWS)
  /** 0 for a marker. */
  readonly priorities = new Uint8Array(BLOCK_ROWS)
  readonly crashFlags = new Uint8Array(BLOCK_ROWS)
  readonly processes = new Dictionary<LoggedProcess>(BLOCK_ROWS)
  readonly markers = new Map<number, Marker>()
  rowCount = 0
  minTime = Number.POSITIVE_INFINITY
  maxTime = Number.NEGATIVE_INFINITY
  /** Rises when one of its processes is named, which outdates what filters made of it. */
  revision = 0
  readonly #raw: RawEntry
  readonly #tags = new Dictionary<string>(BLOCK_ROWS)
  #taggedRows = 0

  /**
   * V8 runs a full collection for every 64 MB of buffers, but does not count shared ones. That collection is needed
   * where this block replaces another. While a ring only grows it frees nothing, and took a quarter of ingest's time.
   */
  constructor(firstSeq: number, replacesAnother: boolean) {
    this.firstSeq = firstSeq
    this.bytes = replacesAnother ? Buffer.allocUnsafeSlow(BLOCK_BYTES) : Buffer.from(new SharedArrayBuffer(BLOCK_BYTES))
    this.#raw = new RawEntry(this.bytes)
  }

  get endSeq(): number {
    return this.firstSeq + this.rowCount
  }

  get entryCount(): number {
    return this.rowCount - this.markers.size
  }

  /** Takes as many of the run's entries, from `from` on, as there is room for. Gives the index of the first that is left. */
  addEntries({ batch, writers, end, isCrash }: EntryRun, from: number): number {
    const firstByte = batch.starts[from] ?? 0
    const shift = this.#usedBytes - firstByte
    let to = Math.min(end, from + BLOCK_ROWS - this.rowCount)
    while ((batch.starts[to] ?? 0) + shift > BLOCK_BYTES) to--

    const first = this.rowCount
    // Buffer's copy is a memmove, while a typed array's `set` goes byte by byte in shared memory.
    Buffer.from(batch.bytes.buffer).copy(this.bytes, this.#usedBytes, firstByte, batch.starts[to])
    this.times.set(batch.times.subarray(from, to), first)
    this.tids.set(batch.tids.subarray(from, to), first)
    this.priorities.set(batch.priorities.subarray(from, to), first)
    if (isCrash) this.crashFlags.fill(1, first, first + to - from)
    const { starts, messageStarts, processes } = this
    for (let index = from, row = first; index < to; index++, row++) {
      starts[row + 1] = (batch.starts[index + 1] ?? 0) + shift
      messageStarts[row] = (batch.messageStarts[index] ?? 0) + shift
      processes.set(row, writers[index] as LoggedProcess, batch.pids[index] ?? 0)
    }
    this.#extendTo(first + to - from)
    return to
  }

  /** Says whether there was room. */
  addMarker(time: number, marker: Marker): boolean {
    const row = this.rowCount
    if (row === BLOCK_ROWS) return false
    this.markers.set(row, marker)
    this.times[row] = time
    this.messageStarts[row] = this.#usedBytes
    this.starts[row + 1] = this.#usedBytes
    this.#extendTo(row + 1)
    return true
  }

  /** An entry's header, valid until the next call. */
  header(row: number): RawEntry {
    return this.#raw.moveTo(this.starts[row] ?? 0)
  }

  /** Where an entry's tag starts: after the header, whose size is in its third byte, and the priority. */
  tagStart(row: number): number {
    const start = this.starts[row] ?? 0
    return start + (this.bytes[start + 2] || V1_HEADER) + 1
  }

  tag(row: number): string {
    return internTag(this.bytes, this.tagStart(row), (this.messageStarts[row] ?? 0) - 1).text
  }

  /** Built when first asked for, since it would take nearly as long as all the rest of ingest. */
  tags(): Dictionary<string> {
    for (; this.#taggedRows < this.rowCount; this.#taggedRows++) {
      const row = this.#taggedRows
      if (this.priorities[row] === 0) continue
      const { text, hash } = internTag(this.bytes, this.tagStart(row), (this.messageStarts[row] ?? 0) - 1)
      this.#tags.set(row, text, hash)
    }
    return this.#tags
  }

  message(row: number): string {
    const start = this.messageStarts[row] ?? 0
    return decodeText(this.bytes, start, trimMessageEnd(this.bytes, start, this.starts[row + 1] ?? 0))
  }

  time(row: number): number {
    return this.times[row] ?? 0
  }

  get #usedBytes(): number {
    return this.starts[this.rowCount] ?? 0
  }

  #extendTo(rowCount: number): void {
    let { minTime, maxTime } = this
    for (let row = this.rowCount; row < rowCount; row++) {
      const time = this.times[row] ?? 0
      if (time < minTime) minTime = time
      if (time > maxTime) maxTime = time
    }
    this.minTime = minTime
    this.maxTime = maxTime
    this.rowCount = rowCount
  }
}
