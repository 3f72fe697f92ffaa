import { decodeText, type EntryBatch, RawEntry, trimMessageEnd, V1_HEADER } from '@droiddeck/android'
import type { LoggedProcess } from '../store/rows.ts'
import { blockMemory, noteGarbage } from './block-memory.ts'
import { Dictionary } from './dictionary.ts'
import type { Marker } from './markers.ts'
import { internTag } from './tag-cache.ts'

export const BLOCK_BYTES = 1024 * 1024
export const BLOCK_ROWS = 8192
const COLUMN_BYTES_PER_ROW = 8 + 8 + 4 + 4 + 4 + 2 + 1 + 1
/** What one block takes from a ring's allowance. `starts` has one more element than there are rows. */
export const BLOCK_COST = BLOCK_BYTES + BLOCK_ROWS * COLUMN_BYTES_PER_ROW + 4

interface ColumnType<Column> {
  new (memory: ArrayBufferLike, offset: number, length: number): Column
  readonly BYTES_PER_ELEMENT: number
}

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
  readonly starts: Uint32Array
  readonly messageStarts: Uint32Array
  /** The device's stamps, which are shown and searched by. */
  readonly times: Float64Array
  /** When each row was logged, on this computer's clock. An opened file has only its stamps for that. */
  readonly loggedAt: Float64Array
  readonly tids: Int32Array
  /** 0 for a marker. */
  readonly priorities: Uint8Array
  readonly crashFlags: Uint8Array
  readonly processes: Dictionary<LoggedProcess>
  readonly markers = new Map<number, Marker>()
  rowCount = 0
  minTime = Number.POSITIVE_INFINITY
  maxTime = Number.NEGATIVE_INFINITY
  /** Rises when one of its processes is named or its rows are dated, which outdates what some filters made of it. */
  revision = 0
  /** Rises when one of its gaps is amended, which outdates what every filter made of it. */
  gapRevision = 0
  readonly #raw: RawEntry

  /** A block soon becomes garbage, unless it `isLasting`. Then its owner calls `noteGarbage` as it lets go. */
  constructor(firstSeq: number, { isLasting = false } = {}) {
    if (!isLasting) noteGarbage(BLOCK_COST)
    this.firstSeq = firstSeq
    const memory = blockMemory(BLOCK_COST)
    let offset = BLOCK_BYTES
    // The widest come first, which keeps each aligned.
    const column = <Column>(Type: ColumnType<Column>, length = BLOCK_ROWS): Column => {
      const made = new Type(memory, offset, length)
      offset += length * Type.BYTES_PER_ELEMENT
      return made
    }
    this.bytes = Buffer.from(memory, 0, BLOCK_BYTES)
    this.times = column(Float64Array)
    this.loggedAt = column(Float64Array)
    this.starts = column(Uint32Array, BLOCK_ROWS + 1)
    this.messageStarts = column(Uint32Array)
    this.tids = column(Int32Array)
    this.processes = new Dictionary(column(Uint16Array))
    this.priorities = column(Uint8Array)
    this.crashFlags = column(Uint8Array)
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
    if (isCrash) this.crashFlags.fill(1, first, first + to - from)
    this.#addColumns(batch, writers, from, to, shift)
    return to
  }

  /** Says whether there was room. */
  addMarker(time: number, loggedAt: number, marker: Marker): boolean {
    const row = this.rowCount
    if (row === BLOCK_ROWS) return false
    this.markers.set(row, marker)
    this.times[row] = time
    this.loggedAt[row] = loggedAt
    this.messageStarts[row] = this.#usedBytes
    this.starts[row + 1] = this.#usedBytes
    this.minTime = Math.min(this.minTime, time)
    this.maxTime = Math.max(this.maxTime, time)
    this.rowCount++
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

  message(row: number): string {
    const start = this.messageStarts[row] ?? 0
    return decodeText(this.bytes, start, trimMessageEnd(this.bytes, start, this.starts[row + 1] ?? 0))
  }

  isWithdrawn(row: number): boolean {
    const marker = this.priorities[row] === 0 ? this.markers.get(row) : undefined
    return marker?.kind === 'gap' && marker.isWithdrawn
  }

  time(row: number): number {
    return this.times[row] ?? 0
  }

  get #usedBytes(): number {
    return this.starts[this.rowCount] ?? 0
  }

  #addColumns(batch: EntryBatch, writers: readonly LoggedProcess[], from: number, to: number, shift: number): void {
    const { starts, messageStarts, times, loggedAt, tids, priorities, processes } = this
    let { minTime, maxTime, rowCount: row } = this
    for (let index = from; index < to; index++, row++) {
      const time = batch.times[index] ?? 0
      if (time < minTime) minTime = time
      if (time > maxTime) maxTime = time
      times[row] = time
      loggedAt[row] = time
      starts[row + 1] = (batch.starts[index + 1] ?? 0) + shift
      messageStarts[row] = (batch.messageStarts[index] ?? 0) + shift
      tids[row] = batch.tids[index] ?? 0
      priorities[row] = batch.priorities[index] ?? 0
      processes.set(row, writers[index] as LoggedProcess, batch.pids[index] ?? 0)
    }
    this.minTime = minTime
    this.maxTime = maxTime
    this.rowCount = row
  }
}
