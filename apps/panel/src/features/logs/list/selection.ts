/** Rows by number, both ends included. Numbers stay true while the log moves on and the query changes. */
type SeqRange = [number, number]

export interface Selection {
  ranges: readonly SeqRange[]
  /** Where a range made with Shift starts. */
  pivot: number
  /** The row that the keyboard is on. */
  active: number
}

export const isSelected = (selection: Selection | null, seq: number): boolean =>
  selection?.ranges.some(([first, last]) => first <= seq && seq <= last) ?? false

export const selectOnly = (seq: number): Selection => ({ ranges: [[seq, seq]], pivot: seq, active: seq })

export function extendTo(selection: Selection | null, seq: number): Selection {
  const pivot = selection?.pivot ?? seq
  return { ranges: [[Math.min(pivot, seq), Math.max(pivot, seq)]], pivot, active: seq }
}

export function toggle(selection: Selection | null, seq: number): Selection | null {
  const around = (selection?.ranges ?? []).flatMap(([first, last]): SeqRange[] => [
    [first, Math.min(last, seq - 1)],
    [Math.max(first, seq + 1), last],
  ])
  const ranges = [...around, ...(isSelected(selection, seq) ? [] : selectOnly(seq).ranges)]
    .filter(([first, last]) => first <= last)
    .sort(([a], [b]) => a - b)
  return ranges.length > 0 ? { ranges, pivot: seq, active: seq } : null
}
