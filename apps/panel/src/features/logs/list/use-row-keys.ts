import type { Row } from '@droiddeck/core'
import { useState } from 'react'

/** A row that stays keeps its key, and a new one takes over the key of one that has left. */
function reassign(previous: ReadonlyMap<number, number>, rows: readonly Row[]): Map<number, number> {
  const staying = new Set(rows.map(({ seq }) => seq))
  const freed = [...previous].filter(([seq]) => !staying.has(seq)).map(([, key]) => key)
  let unused = Math.max(0, ...previous.values())
  return new Map(rows.map(({ seq }) => [seq, previous.get(seq) ?? freed.shift() ?? ++unused]))
}

/** React keys by row number. In a flood every row is new in every frame, and elements are cheaper to refill than to make. */
export function useRowKeys(rows: readonly Row[]): ReadonlyMap<number, number> {
  const [last] = useState({ keys: new Map<number, number>() })
  // Doing this twice for the same rows changes nothing, so a render that React discards does no harm.
  last.keys = reassign(last.keys, rows)
  return last.keys
}
