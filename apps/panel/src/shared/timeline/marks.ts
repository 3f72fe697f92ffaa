import type { TimelineEvent } from '@droiddeck/core'
import type { TimeRange } from '../../ui/time-axis/time-axis.ts'

const MARK_PIXELS = 20

export interface Mark {
  /** The events are of one kind, the latest first. */
  events: [TimelineEvent, ...TimelineEvent[]]
  x: number
}

/** Marks keep their order and never overlap. Close events of one kind share a mark, which stands at the latest of them. */
export function layOut(events: readonly TimelineEvent[], { from, to }: TimeRange, width: number): Mark[] {
  const xOf = ({ time }: TimelineEvent): number => (width * (time - from)) / (to - from)
  const grouped = (reach: number): Mark['events'][] => {
    const groups: Mark['events'][] = []
    const open = new Map<string, Mark['events']>()
    for (const event of events.toReversed()) {
      const group = open.get(event.kind)
      // Zooming in could not part events of one moment, such as two notes on a row.
      if (group && xOf(group[0]) - xOf(event) < reach && (event.time !== group[0].time || reach > MARK_PIXELS))
        group.push(event)
      else {
        groups.push([event])
        open.set(event.kind, groups.at(-1) ?? [event])
      }
    }
    return groups.reverse()
  }
  let reach = MARK_PIXELS
  let groups = grouped(MARK_PIXELS)
  while (groups.length * MARK_PIXELS > width / 2 && reach < width) {
    reach *= 2
    groups = grouped(reach)
  }
  const marks = groups.map((group) => ({ events: group, x: xOf(group[0]) }))
  let edge = -MARK_PIXELS / 2
  for (const mark of marks) edge = mark.x = Math.max(mark.x, edge + MARK_PIXELS)
  edge = width + MARK_PIXELS / 2
  for (const mark of marks.toReversed()) edge = mark.x = Math.min(mark.x, edge - MARK_PIXELS)
  return marks
}
