import { TYPED_INPUT_SIGNS } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'

/** Those few of a block's rows from `from` up to, and without, `to`, which may hold a command or a URL. */
export function rowsThatMayBeCut({ bytes, starts }: LogBlock, from: number, to: number): Set<number> {
  const searched = bytes.subarray(0, starts[to])
  const rows = new Set<number>()
  for (const sign of TYPED_INPUT_SIGNS) {
    let row = from
    for (let hit = searched.indexOf(sign, starts[row]); hit >= 0; hit = searched.indexOf(sign, starts[++row])) {
      while ((starts[row + 1] ?? 0) <= hit) row++
      rows.add(row)
    }
  }
  return rows
}
