import type { LogBlock } from '../ring/block.ts'

/** A block's matching rows, in order: all of them, and the markers among them. */
export interface Matches {
  readonly block: LogBlock
  readonly rows: Uint16Array
  readonly markers: readonly number[]
}

export interface BlockRow {
  block: LogBlock
  row: number
}

export const seqOf = ({ block, row }: BlockRow): number => block.firstSeq + row

const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0)

/** Matching rows by their position among the matches. */
export class MatchList {
  readonly length: number
  readonly entryCount: number
  readonly #matches: readonly Matches[]

  constructor(matches: readonly Matches[]) {
    this.#matches = matches
    this.length = sum(matches.map(({ rows }) => rows.length))
    this.entryCount = this.length - sum(matches.map(({ markers }) => markers.length))
  }

  /** How many matches come before the row with this number. */
  countBefore(seq: number): number {
    return sum(
      this.#matches.map(({ block, rows }) => {
        if (seq <= block.firstSeq) return 0
        const index = seq >= block.endSeq ? -1 : rows.findIndex((row) => block.firstSeq + row >= seq)
        return index < 0 ? rows.length : index
      }),
    )
  }

  /** The matches from position `start` up to, and without, `end`. */
  *between(start: number, end: number): Generator<BlockRow> {
    let offset = 0
    for (const { block, rows } of this.#matches) {
      if (offset >= end) return
      for (const row of rows.subarray(Math.max(0, start - offset), end - offset)) yield { block, row }
      offset += rows.length
    }
  }

  seqAt(position: number): number | null {
    const [blockRow] = this.between(position, position + 1)
    return blockRow ? seqOf(blockRow) : null
  }

  markers(): BlockRow[] {
    return this.#matches.flatMap(({ block, markers }) => markers.map((row) => ({ block, row })))
  }

  withoutMarkers(): MatchList {
    return new MatchList(
      this.#matches.map(({ block, rows, markers }) => ({
        block,
        rows: markers.length === 0 ? rows : rows.filter((row) => block.priorities[row] !== 0),
        markers: [],
      })),
    )
  }
}
