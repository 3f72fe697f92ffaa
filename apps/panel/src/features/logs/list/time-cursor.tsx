import type { Row } from '@droiddeck/core'
import { type RefObject, useEffect } from 'react'
import { useChosenTime, useSharedCursor } from '../../../shared/time/shared-time.ts'

/**
 * Marks the row at the shared cursor, and those of the stretch that is chosen on the timeline.
 * It is apart from the list, which would otherwise render at each move of a pointer.
 */
export function TimeCursor({ rows, list }: { rows: readonly Row[]; list: RefObject<HTMLElement | null> }): null {
  const time = useSharedCursor()
  useEffect(() => {
    if (time === null || !rows[0] || time < Date.parse(rows[0].time)) return
    const seq = rows.find((row) => Date.parse(row.time) >= time)?.seq
    const element = list.current?.querySelector(`[data-seq="${seq}"]`)
    element?.setAttribute('data-at-cursor', '')
    return () => element?.removeAttribute('data-at-cursor')
  }, [time, rows, list])
  const chosenTime = useChosenTime()
  useEffect(() => {
    if (!chosenTime) return
    const within = rows.filter(
      (row) => Date.parse(row.time) >= chosenTime.from && Date.parse(row.time) <= chosenTime.to,
    )
    const elements = within.flatMap(({ seq }) => list.current?.querySelector(`[data-seq="${seq}"]`) ?? [])
    for (const element of elements) element.setAttribute('data-in-focus', '')
    return () => {
      for (const element of elements) element.removeAttribute('data-in-focus')
    }
  }, [chosenTime, rows, list])
  return null
}
