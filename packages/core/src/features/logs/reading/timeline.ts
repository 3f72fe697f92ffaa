// Finds times in a log, for the timeline.

import { Pacer } from '../../../kernel/async/pacer.ts'
import type { GapMarker } from '../ring/markers.ts'
import { gapOfMarker } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Axis, GapStretch, RowsWithin } from '../store/axis.ts'
import { SAME_CLOCK_MS, stretchOf, timeOnAxis } from '../store/axis.ts'
import type { Gap } from '../store/gaps.ts'
import { evictedGap, firstSeqOfGapsUntil, gapBeforeCaptureSince, gapsIn, loggedAtOfStamp } from './gap-lookup.ts'
import type { LogPart } from './log-part.ts'
import { partsOf, RECENT_ENTRIES } from './log-parts.ts'

export function partsWithin(log: RingLog, { from, to, skewMs }: Axis): LogPart[] {
  return partsOf(log).all.filter(
    ({ firstLoggedAt, lastLoggedAt }) =>
      lastLoggedAt + skewMs + SAME_CLOCK_MS >= from && firstLoggedAt + skewMs - SAME_CLOCK_MS < to,
  )
}

/** The end of the gap before the log's first whole stretch, which is at a row that its stamp finds. */
function wholeOnAxis(log: RingLog, { to }: Gap, skewMs: number): number {
  const stamp = Date.parse(to ?? '')
  return timeOnAxis(stamp, loggedAtOfStamp(log, stamp) ?? stamp - skewMs, skewMs)
}

/** Those that may touch a stretch. Left-out repeats are among them only for its last million entries. */
async function gapsNear(log: RingLog, range: Axis, signal: AbortSignal): Promise<GapMarker[]> {
  const parts = partsOf(log)
  const endedFrom = range.from - range.skewMs - SAME_CLOCK_MS
  const endSeq = partsWithin(log, { ...range, from: Number.NEGATIVE_INFINITY }).at(-1)?.endSeq ?? parts.firstSeq
  const repeatsFrom = parts.reachingBack(endSeq, RECENT_ENTRIES)[0]?.firstSeq ?? 1
  const pacer = new Pacer(signal)
  const found: GapMarker[][] = []
  // A gap that is found late stands after the lines that followed it.
  for (const part of parts.between(firstSeqOfGapsUntil(log, endedFrom), endSeq + RECENT_ENTRIES)) {
    found.push(gapsIn(part, endedFrom, part.firstSeq >= repeatsFrom && part.firstSeq <= endSeq))
    if (pacer.isDue) await pacer.pause()
  }
  return found.flat()
}

/** Where lines may be missing, the log's two ends included. */
export async function gapsWithin(log: RingLog, range: Axis, signal: AbortSignal): Promise<GapStretch[]> {
  const parts = partsOf(log)
  const { skewMs } = range
  const rows = (await gapsNear(log, range, signal)).flatMap((marker) => {
    const to = timeOnAxis(marker.to, marker.endedAt, skewMs)
    // Across a reboot the two ends are on different clocks.
    const from =
      marker.reason === 'reboot'
        ? (parts.loggedAt(marker.seq) ?? 0) + skewMs
        : to - (marker.to - (marker.from ?? marker.to))
    if (Math.min(from, to) > range.to) return []
    return { from: Math.min(from, to), to, message: gapOfMarker(marker, log.zone).message }
  })
  const before = evictedGap(log, 1) ?? gapBeforeCaptureSince(log, range.from - skewMs)
  const open = log.openGap()
  const lastOnAxis = (): number => {
    const stamp = parts.timeAt(parts.endSeq - 1)
    return stamp === null ? range.from : timeOnAxis(stamp, parts.loggedAt(parts.endSeq - 1) ?? 0, skewMs)
  }
  const ends = [
    ...(before ? [{ ...stretchOf(before, range), from: range.from, to: wholeOnAxis(log, before, skewMs) }] : []),
    ...(open ? [{ ...stretchOf(open, range), from: lastOnAxis() }] : []),
  ]
  return [...rows, ...ends].filter(({ from, to }) => to >= range.from && from <= range.to)
}

/** The first row at this time on a timeline or later, or else the number that the next row will get. */
function seqFromTime(log: RingLog, time: number, skewMs: number): number {
  for (const part of partsWithin(log, { from: time, to: Number.POSITIVE_INFINITY, skewMs })) {
    const { times, loggedAt } = part.columns()
    for (let row = 0; row < part.rowCount; row++)
      if (timeOnAxis(times[row] as number, loggedAt[row] as number, skewMs) >= time) return part.firstSeq + row
  }
  return partsOf(log).endSeq
}

export function rowsWithin(log: RingLog, { from, to, skewMs }: Axis): RowsWithin {
  const parts = partsOf(log)
  const firstSeq = seqFromTime(log, from, skewMs)
  const endSeq = seqFromTime(log, Math.floor(to) + 1, skewMs)
  const isLacking = firstSeq >= endSeq && (to > from || firstSeq === parts.firstSeq)
  const nearest = Math.max(parts.firstSeq, Math.min(firstSeq, parts.endSeq - 1))
  return { cursor: log.ring.cursorAt(nearest), firstSeq, endSeq, isLacking }
}
