// Makes one page of the pages of several logs.
import { inMergedOrder, type MergedPosition, type SearchResult } from '../logs/index.ts'
import { cursorBefore, logIdOf, type Positions, parseCursor, seqOf } from './cursors.ts'
import type { Answers } from './read-each.ts'
import { type LogcatResult, labelled, resultOf, sum } from './result.ts'

const MAX_EVENTS = 200
/** As much as one log gives. */
const MAX_CHARS = 8 * 1024 * 1024

interface Placed {
  loggedAt: number
  cursor: string
}

const positionOf = ({ loggedAt, cursor }: Placed): MergedPosition => ({
  loggedAt,
  logId: logIdOf(cursor),
  seq: seqOf(cursor),
})

export const inOrder = (a: Placed, b: Placed): number =>
  a.loggedAt - b.loggedAt || inMergedOrder(positionOf(a), positionOf(b))

/** With a cursor the page has the oldest entries, and otherwise the newest. */
export function mergeSearches(all: Answers<SearchResult>, after: Positions | null, limit: number): LogcatResult {
  const whole = resultOf(all, after)
  const pages = all.answers.map(({ log, found }) => ({
    entries: found.entries.map((entry) => labelled(log, entry)),
    events: found.events.map((event) => labelled(log, event)),
    found,
  }))
  const candidates = pages.flatMap(({ entries }) => entries)
  if (pages.length > 1) candidates.sort(inOrder)
  if (!after) candidates.reverse()

  // Beyond the edge of a page that was cut, its log has entries that would lie between the others'.
  const edges = new Set(pages.map(({ entries, found }) => found.truncated && entries.at(after ? -1 : 0)))
  let count = 0
  let chars = 0
  for (const entry of candidates) {
    chars += entry.message.length
    if (count === limit || chars > MAX_CHARS) break
    count++
    if (edges.has(entry)) break
  }
  const entries = after ? candidates.slice(0, count) : candidates.slice(0, count).reverse()
  const unread = candidates.slice(count)

  const nextCursor = after ? cursorBefore(whole.nextCursor, unread) : whole.nextCursor
  const read = parseCursor(nextCursor)
  const isRead = ({ cursor }: { cursor: string | null }): boolean =>
    cursor === null || seqOf(cursor) <= (read.get(logIdOf(cursor)) ?? 0)
  const [newestUnread] = after ? [] : unread
  const allEvents = pages.flatMap(({ events }) => events).sort(inOrder)
  const events = allEvents.filter((event) => isRead(event) && !(newestUnread && inOrder(event, newestUnread) < 0))
  const gaps = whole.gaps.filter(isRead)
  return {
    ...whole,
    truncated: count < whole.total,
    entries,
    gaps,
    gapsTotal: whole.gapsTotal - (whole.gaps.length - gaps.length),
    events: events.slice(-MAX_EVENTS),
    eventsTotal: sum(pages, ({ found }) => found.eventsTotal) - (allEvents.length - events.length),
    nextCursor,
  }
}
