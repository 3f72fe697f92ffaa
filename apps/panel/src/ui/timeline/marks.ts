import type { TimelineEvent } from '@droiddeck/core'
import type { TimeRange } from '../charts/time-axis.ts'

export const MARK_PIXELS = 20

export interface Mark {
  /** Of one kind, the oldest first. */
  events: [TimelineEvent, ...TimelineEvent[]]
  x: number
}

/** Marks keep their order and never overlap. Where there is no room for all, those of a kind that lie close are one. */
export function layOut(events: readonly TimelineEvent[], { from, to }: TimeRange, width: number): Mark[] {
  const xOf = ({ time }: TimelineEvent): number => (width * (time - from)) / (to - from)
  const grouped = (slot: number): Mark['events'][] =>
    [
      ...Map.groupBy(events, (event) => (slot ? `${event.kind} ${Math.floor(xOf(event) / slot)}` : event.key)).values(),
    ] as Mark['events'][]
  let [slot, groups] = [0, grouped(0)]
  while (groups.length * MARK_PIXELS > width / 2 && slot < width) {
    slot = Math.max(MARK_PIXELS, 2 * slot)
    groups = grouped(slot)
  }
  const marks = groups.map((group) => ({ events: group, x: xOf(group[0]) }))
  let edge = -MARK_PIXELS / 2
  for (const mark of marks) edge = mark.x = Math.max(mark.x, edge + MARK_PIXELS)
  edge = width + MARK_PIXELS / 2
  for (const mark of marks.toReversed()) edge = mark.x = Math.min(mark.x, edge - MARK_PIXELS)
  return marks
}
