import { decodeText, RawEntry, trimMessageEnd } from '@droiddeck/android'
import type { LoggedProcess, Marker } from './markers.ts'

export const BLOCK_BYTES = 1024 * 1024
export const BLOCK_ROWS = 8192
const COLUMN_BYTES_PER_ROW = 4 + 4 + 8 + 1 + 1 + 2 + 2
/** What one block takes from a ring's allowance. */
export const BLOCK_COST = BLOCK_BYTES + BLOCK_ROWS * COLUMN_BYTES_PER_ROW

/** What ingest has worked out about an entry. */
export interface EntryTraits {
  messageStart: number
  priority: number
  tag: string
  process: LoggedProcess
  isCrash: boolean
}

/** A column of few distinct values, so that a filter judges each value once and not once per row. */
export class Dictionary<Value> {
  readonly values: Value[] = []
  readonly slots = new Uint16Array(BLOCK_ROWS)
  readonly #slotOf = new Map<Value, number>()

  set(row: number, value: Value): void {
    let slot = this.#slotOf.get(value)
    if (slot === undefined) {
      slot = this.values.push(value) - 1
      this.#slotOf.set(value, slot)
    }
    this.slots[row] = slot
  }

  /** Only for a row that was set. */
  get(row: number): Value {
    return this.values[this.slots[row] ?? 0] as Value
  }
}

/**
 * Consecutive rows: the entries' bytes as the device sent them, with columns beside them.
 * Rows are only ever added, so a search may go on reading a block while it grows or after it has left the ring.
 */
export class LogBlock {
  readonly firstSeq: number
  readonly bytes = Buffer.allocUnsafeSlow(BLOCK_BYTES)
  /** A row's bytes run from its start to the next row's. A marker has none. */
  readonly starts = new Uint32Array(BLOCK_ROWS + 1)
  readonly messageStarts = new Uint32Array(BLOCK_ROWS)
  readonly times = new Float64Array(BLOCK_ROWS)
  /** 0 for a marker. */
  readonly priorities = new Uint8Array(BLOCK_ROWS)
  readonly crashFlags = new Uint8Array(BLOCK_ROWS)
  readonly tags = new Dictionary<string>()
  readonly processes = new Dictionary<LoggedProcess>()
  readonly markers = new Map<number, Marker>()
  rowCount = 0
  minTime = Number.POSITIVE_INFINITY
  maxTime = Number.NEGATIVE_INFINITY
  /** Rises when one of its processes is named, which outdates what filters made of it. */
  revision = 0
  readonly #raw = new RawEntry(this.bytes)
  #usedBytes = 0
  /** Neighbouring entries are copied in one go, since a copy per entry costs more than all the rest of ingest. */
  #uncopied = { source: this.bytes as Uint8Array, start: 0, end: 0 }

  constructor(firstSeq: number) {
    this.firstSeq = firstSeq
  }

  get endSeq(): number {
    return this.firstSeq + this.rowCount
  }

  get entryCount(): number {
    return this.rowCount - this.markers.size
  }

  hasRoomFor(byteCount: number): boolean {
    return this.rowCount < BLOCK_ROWS && this.#usedBytes + byteCount <= BLOCK_BYTES
  }

  /** The entry's bytes must stay as they are until `flush`. */
  addEntry(entry: RawEntry, traits: EntryTraits): void {
    const run = this.#uncopied
    if (run.source !== entry.bytes || run.end !== entry.start) {
      this.flush()
      run.source = entry.bytes
      run.start = entry.start
    }
    run.end = entry.end

    const row = this.rowCount
    this.messageStarts[row] = this.#usedBytes + traits.messageStart - entry.start
    this.priorities[row] = traits.priority
    this.crashFlags[row] = traits.isCrash ? 1 : 0
    this.tags.set(row, traits.tag)
    this.processes.set(row, traits.process)
    this.#usedBytes += entry.end - entry.start
    this.#addRow(entry.time)
  }

  addMarker(time: number, marker: Marker): void {
    this.markers.set(this.rowCount, marker)
    this.messageStarts[this.rowCount] = this.#usedBytes
    this.#addRow(time)
  }

  flush(): void {
    const run = this.#uncopied
    this.bytes.set(run.source.subarray(run.start, run.end), this.#usedBytes - (run.end - run.start))
    run.start = run.end
  }

  /** An entry's header, valid until the next call. */
  header(row: number): RawEntry {
    return this.#raw.moveTo(this.starts[row] ?? 0)
  }

  message(row: number): string {
    const start = this.messageStarts[row] ?? 0
    return decodeText(this.bytes, start, trimMessageEnd(this.bytes, start, this.starts[row + 1] ?? 0))
  }

  time(row: number): number {
    return this.times[row] ?? 0
  }

  #addRow(time: number): void {
    this.times[this.rowCount++] = time
    this.starts[this.rowCount] = this.#usedBytes
    if (time < this.minTime) this.minTime = time
    if (time > this.maxTime) this.maxTime = time
  }
}
