import { TYPED_INPUT_SIGNS } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import { loadText } from '../search/kernel.ts'
import { MAX_NEEDLE_BYTES, needleOf } from '../search/needle.ts'
import { NeedleSearch } from '../search/needle-search.ts'

let signs: NeedleSearch | undefined

/** Those few of a block's rows from `from` up to, and without, `to`, which may hold a command or a URL. */
export function rowsThatMayBeCut({ bytes, starts }: LogBlock, from: number, to: number): Set<number> {
  const end = starts[to] ?? 0
  signs ??= new NeedleSearch(TYPED_INPUT_SIGNS.map((sign) => needleOf(sign.slice(0, MAX_NEEDLE_BYTES))))
  signs.prepare()
  loadText(bytes, starts[from] ?? 0, end)
  const rows = new Set<number>()
  for (let row = from; row < to; row++) {
    const hit = signs.find(starts[row] ?? 0, end)
    if (hit < 0) break
    while ((starts[row + 1] ?? end) <= hit && row < to - 1) row++
    rows.add(row)
  }
  return rows
}
