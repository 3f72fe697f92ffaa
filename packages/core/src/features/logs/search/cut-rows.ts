import { TYPED_INPUT_SIGNS } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'

const scans = new WeakMap<LogBlock, { rowCount: number; rows: number[] }>()

/** The few rows of a block that a cut may change. They are found when a search first asks, so ingest pays nothing. */
export function rowsThatMayBeCut(block: LogBlock): readonly number[] {
  const { starts, rowCount } = block
  const scan = scans.get(block) ?? { rowCount: 0, rows: [] }
  const bytes = block.bytes.subarray(0, starts[rowCount])
  for (const sign of TYPED_INPUT_SIGNS) {
    let row = scan.rowCount
    for (let hit = bytes.indexOf(sign, starts[row]); hit >= 0; hit = bytes.indexOf(sign, starts[++row])) {
      while ((starts[row + 1] ?? 0) <= hit) row++
      scan.rows.push(row)
    }
  }
  scans.set(block, { rowCount, rows: scan.rows })
  return scan.rows
}
