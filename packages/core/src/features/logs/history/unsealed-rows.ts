import type { LogBlock } from '../ring/block.ts'
import type { Edge } from './log-files.ts'
import type { UnsealedBlock } from './recovery.ts'
import type { RowFrameRequest } from './row-frame.ts'
import type { PackedRows } from './row-packing.ts'

/** Rows that will be one sealed block. */
export interface FullRows extends RowFrameRequest {
  isPacking: boolean
  packed: PackedRows | null
}

export function entriesAmong(block: LogBlock, from: number, to: number): number {
  let entries = to - from
  for (const row of block.markers.keys()) if (row >= from && row < to) entries--
  return entries
}

export function edgeBeforeBlock({ block, entriesBefore }: UnsealedBlock): Edge {
  return { seq: block.firstSeq, entries: entriesBefore, time: block.time(0), loggedAt: block.loggedAt[0] ?? 0 }
}

export function edgeAfterRows({ block, from, to, entriesBefore }: RowFrameRequest): Edge {
  const entries = entriesBefore + entriesAmong(block, from, to)
  return { seq: block.firstSeq + to, entries, time: block.time(to - 1), loggedAt: block.loggedAt[to - 1] ?? 0 }
}

/** The rows of a log that are in no segment: those that wait to be sealed, and those of the block that still grows. */
export class UnsealedRows {
  readonly full: FullRows[] = []
  #open: UnsealedBlock | null = null
  /** The open block's rows before this one are full. */
  #openFrom = 0
  /** Where the log ends while the open block has no row. */
  #end: Edge

  constructor(end: Edge) {
    this.#end = end
  }

  get openBlock(): LogBlock | null {
    return this.#open?.block ?? null
  }

  get endSeq(): number {
    return this.#open?.block.endSeq ?? this.#end.seq
  }

  get hasOpenRows(): boolean {
    return (this.#open?.block.rowCount ?? 0) > this.#openFrom
  }

  get end(): Edge {
    if (!this.#open?.block.rowCount) return this.#end
    const { block, entriesBefore } = this.#open
    const last = block.rowCount - 1
    const entries = entriesBefore + block.entryCount
    return { seq: block.endSeq, entries, time: block.time(last), loggedAt: block.loggedAt[last] ?? 0 }
  }

  /** The open block gets no more rows. The log goes on at the edge, with this block if there is one. */
  goOnAt(edge: Edge, block: LogBlock | null, capturedAt: number): void {
    this.#cut(capturedAt, false)
    this.#end = edge
    this.#open = block && { block, entriesBefore: edge.entries }
    this.#openFrom = 0
  }

  /** Makes the open block's rows so far full, though it may get more. */
  cutEarly(capturedAt: number): void {
    this.#cut(capturedAt, true)
  }

  #cut(capturedAt: number, isEarly: boolean): void {
    const rows = this.#openRows(capturedAt)
    if (!rows) return
    this.full.push({ ...rows, isEarly, isPacking: false, packed: null })
    this.#openFrom = rows.to
  }

  /** All from the row `seq` on. */
  from(seq: number, capturedAt: number): RowFrameRequest[] {
    const open = this.#openRows(capturedAt)
    return [...this.full, ...(open ? [open] : [])]
      .filter(({ block, to }) => block.firstSeq + to > seq)
      .map((rows) => {
        const { block } = rows
        const from = Math.max(rows.from, seq - block.firstSeq)
        return { ...rows, from, entriesBefore: rows.entriesBefore + entriesAmong(block, rows.from, from) }
      })
  }

  #openRows(capturedAt: number): RowFrameRequest | null {
    if (!this.#open || !this.hasOpenRows) return null
    const { block, entriesBefore } = this.#open
    const from = this.#openFrom
    return { block, from, to: block.rowCount, entriesBefore: entriesBefore + entriesAmong(block, 0, from), capturedAt }
  }
}
