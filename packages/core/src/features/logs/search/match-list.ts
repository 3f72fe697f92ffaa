import type { LogPart } from '../reading/log-part.ts'
import { countWhile } from '../reading/log-parts.ts'
import type { PartRow } from '../reading/part-rows.ts'
import { type BlockMatches, entriesOf, rowsOf } from './block-matches.ts'

/** Some of a block's matching rows, in order. */
export interface MatchRun {
  part: LogPart
  rows: Uint16Array
}

/** Matching rows by their position among the matches. Only the blocks whose rows are asked for are unpacked. */
export class MatchList {
  readonly length: number
  readonly entryCount: number
  readonly #blocks: readonly BlockMatches[]
  readonly #hasMarkers: boolean
  /** The position of each block's first match. */
  readonly #offsets: Float64Array

  constructor(blocks: readonly BlockMatches[], hasMarkers = true) {
    this.#blocks = blocks
    this.#hasMarkers = hasMarkers
    this.#offsets = new Float64Array(blocks.length)
    let length = 0
    let entryCount = 0
    for (const [index, block] of blocks.entries()) {
      this.#offsets[index] = length
      entryCount += block.entryCount
      length += block.entryCount + (hasMarkers ? block.markers.length : 0)
    }
    this.length = length
    this.entryCount = entryCount
  }

  /** How many matches come before the row with this number. */
  countBefore(seq: number): number {
    const index = countWhile(this.#blocks, ({ part, endRow }) => part.firstSeq + endRow <= seq)
    const block = this.#blocks[index]
    if (!block) return this.length
    const row = seq - block.part.firstSeq
    return (this.#offsets[index] ?? 0) + (row <= 0 ? 0 : countWhile(this.#rowsOf(block), (match) => match < row))
  }

  /** The matches from position `start` up to, and without, `end`. */
  *between(start: number, end: number): Generator<PartRow> {
    const first = Math.max(0, countWhile(this.#offsets, (offset) => offset <= start) - 1)
    for (let index = first; index < this.#blocks.length; index++) {
      const block = this.#blocks[index] as BlockMatches
      const offset = this.#offsets[index] ?? 0
      if (offset >= end || start >= end) return
      for (const row of this.#rowsOf(block).subarray(Math.max(0, start - offset), end - offset))
        yield { part: block.part, row }
    }
  }

  /** The matches among some rows, a block at a time, with that block loaded. A block that is lost gives its gap. */
  *runs(fromSeq: number, endSeq: number, order: 'oldest' | 'newest' = 'oldest'): Generator<MatchRun> {
    for (const block of this.#blocksAmong(fromSeq, endSeq, order)) {
      const { part } = block
      part.content()
      if (!part.isLost) yield this.#runOf(block, fromSeq, endSeq)
      else if (this.#hasMarkers && part.mayHaveGaps) yield { part, rows: Uint16Array.of(part.rowCount - 1) }
    }
  }

  /** The same without loading, so a block may yet turn out to be lost. */
  *unloadedRuns(fromSeq: number, endSeq: number, order: 'oldest' | 'newest'): Generator<MatchRun> {
    for (const block of this.#blocksAmong(fromSeq, endSeq, order)) yield this.#runOf(block, fromSeq, endSeq)
  }

  seqAt(position: number): number | null {
    const [match] = this.between(position, position + 1)
    return match ? match.part.firstSeq + match.row : null
  }

  /** The blocks that have matching markers, the oldest first. */
  get marked(): Pick<BlockMatches, 'part' | 'markers' | 'gaps'>[] {
    return this.#blocks.filter(({ markers }) => markers.length > 0)
  }

  withoutMarkers(): MatchList {
    return new MatchList(
      this.#blocks.filter(({ entryCount }) => entryCount > 0),
      false,
    )
  }

  #blocksAmong(fromSeq: number, endSeq: number, order: 'oldest' | 'newest'): BlockMatches[] {
    const blocks = this.#blocks.slice(
      countWhile(this.#blocks, ({ part }) => part.endSeq <= fromSeq),
      countWhile(this.#blocks, ({ part }) => part.firstSeq < endSeq),
    )
    return order === 'oldest' ? blocks : blocks.reverse()
  }

  #runOf(block: BlockMatches, fromSeq: number, endSeq: number): MatchRun {
    const { part } = block
    const rows = this.#rowsOf(block)
    const before = (seq: number): number => countWhile(rows, (row) => part.firstSeq + row < seq)
    return { part, rows: rows.subarray(before(fromSeq), before(endSeq)) }
  }

  #rowsOf(block: BlockMatches): Uint16Array {
    return this.#hasMarkers ? rowsOf(block) : entriesOf(block)
  }
}
