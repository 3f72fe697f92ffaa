import { type RefObject, useEffect } from 'react'
import { useSource } from '../../../shared/source.ts'
import { useChosenTime, useSharedCursor } from '../../../shared/time/shared-time.ts'
import type { ListRow } from '../log-calls.ts'

/**
 * Marks the row at the shared cursor, and those of the stretch that is chosen on the timeline.
 * It is apart from the list, which would otherwise render at each move of a pointer.
 */
export function TimeCursor({ rows, list }: { rows: readonly ListRow[]; list: RefObject<HTMLElement | null> }): null {
  const time = useSharedCursor()
  useEffect(() => {
    if (time === null || !rows[0] || time < Date.parse(rows[0].time)) return
    const key = rows.find((row) => Date.parse(row.time) >= time)?.key
    const element = list.current?.querySelector(`[data-key="${key}"]`)
    element?.setAttribute('data-at-cursor', '')
    return () => element?.removeAttribute('data-at-cursor')
  }, [time, rows, list])
  const chosenTime = useChosenTime()
  const { id } = useSource()
  useEffect(() => {
    if (chosenTime?.device !== id) return
    const within = rows.filter(
      (row) => Date.parse(row.time) >= chosenTime.from && Date.parse(row.time) <= chosenTime.to,
    )
    const elements = within.flatMap(({ key }) => list.current?.querySelector(`[data-key="${key}"]`) ?? [])
    for (const element of elements) element.setAttribute('data-in-focus', '')
    return () => {
      for (const element of elements) element.removeAttribute('data-in-focus')
    }
  }, [chosenTime, id, rows, list])
  return null
}
