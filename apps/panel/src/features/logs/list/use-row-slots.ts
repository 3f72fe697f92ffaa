import { useState } from 'react'
import type { ListRow } from '../log-calls.ts'
import type { RowKey } from './row-key.ts'

/** A row that stays keeps its slot, and a new one takes over the slot of one that has left. */
function reassign(previous: ReadonlyMap<RowKey, number>, rows: readonly ListRow[]): Map<RowKey, number> {
  const staying = new Set(rows.map(({ key }) => key))
  const freed = [...previous].filter(([key]) => !staying.has(key)).map(([, slot]) => slot)
  let unused = Math.max(0, ...previous.values())
  return new Map(rows.map(({ key }) => [key, previous.get(key) ?? freed.shift() ?? ++unused]))
}

/** React's keys for the rows. In a flood every row is new in every frame, and elements are cheaper to refill than to make. */
export function useRowSlots(rows: readonly ListRow[]): ReadonlyMap<RowKey, number> {
  const [last] = useState({ slots: new Map<RowKey, number>() })
  // Doing this twice for the same rows changes nothing, so a render that React discards does no harm.
  last.slots = reassign(last.slots, rows)
  return last.slots
}
