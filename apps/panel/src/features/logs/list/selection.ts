import { earlierKey, keyBeside, laterKey, type RowKey } from './row-key.ts'

/** Both ends are included. Keys stay true while the log moves on and the query changes. */
export type KeyRange = [first: RowKey, last: RowKey]

export interface Selection {
  ranges: readonly KeyRange[]
  /** Where a range made with Shift starts. */
  pivot: RowKey
  /** The row that the keyboard is on. */
  active: RowKey
}

export const isSelected = (selection: Selection | null, key: RowKey): boolean =>
  selection?.ranges.some(([first, last]) => first <= key && key <= last) ?? false

export const selectOnly = (key: RowKey): Selection => ({ ranges: [[key, key]], pivot: key, active: key })

export function extendTo(selection: Selection | null, key: RowKey): Selection {
  const pivot = selection?.pivot ?? key
  return { ranges: [[earlierKey(pivot, key), laterKey(pivot, key)]], pivot, active: key }
}

export function clipped(ranges: readonly KeyRange[], from: RowKey | null, to: RowKey | null): KeyRange[] {
  return ranges
    .map(([first, last]): KeyRange => [laterKey(first, from ?? first), earlierKey(last, to ?? last)])
    .filter(([first, last]) => first <= last)
}

export function toggle(selection: Selection | null, key: RowKey): Selection | null {
  const before = clipped(selection?.ranges ?? [], null, keyBeside(key, -1))
  const after = clipped(selection?.ranges ?? [], keyBeside(key, 1), null)
  const ranges = [...before, ...(isSelected(selection, key) ? [] : selectOnly(key).ranges), ...after]
  return ranges.length > 0 ? { ranges, pivot: key, active: key } : null
}
