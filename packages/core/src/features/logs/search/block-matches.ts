// What a view keeps of one block: a kilobyte at most, however many of its 8,192 rows match.

import type { LogPart } from '../reading/log-part.ts'
import { BLOCK_ROWS } from '../ring/block.ts'

/** More rows than this take less room as a bit for each row of the block. */
const MAX_LISTED_ROWS = BLOCK_ROWS / 16

export const NO_ROWS = new Uint16Array(0)

export type PackedRows = Uint16Array | { bits: Uint8Array } | { leastPriority: number }

export interface BlockMatches {
  readonly part: LogPart
  /** The first row that has not been looked at. */
  readonly endRow: number
  readonly entryCount: number
  readonly entries: PackedRows
  /** The rows of the gaps and events that are shown. */
  readonly markers: readonly number[]
  /** The gaps among those. */
  readonly gaps: readonly number[]
}

export function packRows(rows: Uint16Array): PackedRows {
  // A copy, since the rows may be a small part of a large buffer.
  if (rows.length <= MAX_LISTED_ROWS) return rows.length === 0 ? NO_ROWS : rows.slice()
  const bits = new Uint8Array(BLOCK_ROWS / 8)
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number
    bits[row >>> 3] = (bits[row >>> 3] as number) | (1 << (row & 7))
  }
  return { bits }
}

export function entriesOf({ part, entries, endRow, entryCount }: BlockMatches): Uint16Array {
  if (entries instanceof Uint16Array) return entries
  const rows = new Uint16Array(entryCount)
  let count = 0
  if ('bits' in entries) {
    const { bits } = entries
    for (let row = 0; row < endRow; row++) if (((bits[row >>> 3] as number) >>> (row & 7)) & 1) rows[count++] = row
    return rows
  }
  const { priorities } = part.columns()
  for (let row = 0; row < endRow; row++) if ((priorities[row] as number) >= entries.leastPriority) rows[count++] = row
  return rows
}

export function joinRows(first: ArrayLike<number>, second: ArrayLike<number>): Uint16Array {
  const rows = new Uint16Array(first.length + second.length)
  rows.set(first)
  rows.set(second, first.length)
  return rows
}

export function rowsOf(matches: BlockMatches): Uint16Array {
  const entries = entriesOf(matches)
  return matches.markers.length === 0 ? entries : joinRows(entries, matches.markers).sort()
}
