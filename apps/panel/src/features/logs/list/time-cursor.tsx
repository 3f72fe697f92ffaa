import type { Row } from '@droiddeck/core'
import { type RefObject, useEffect } from 'react'
import { useSharedCursor } from '../../../ui/shared-time.ts'

/** Marks the row at the shared cursor. It is apart from the list, which would otherwise render at each move of a pointer. */
export function TimeCursor({ rows, list }: { rows: readonly Row[]; list: RefObject<HTMLElement | null> }): null {
  const time = useSharedCursor()
  useEffect(() => {
    if (time === null || !rows[0] || time < Date.parse(rows[0].time)) return
    const seq = rows.find((row) => Date.parse(row.time) >= time)?.seq
    const element = list.current?.querySelector(`[data-seq="${seq}"]`)
    element?.setAttribute('data-at-cursor', '')
    return () => element?.removeAttribute('data-at-cursor')
  }, [time, rows, list])
  return null
}
