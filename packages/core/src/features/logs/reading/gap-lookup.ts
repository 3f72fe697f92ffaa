import type { GapMarker } from '../ring/markers.ts'
import { gapOfMarker } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Gap, gapOf, mayHideCrash } from '../store/gaps.ts'
import type { GapRequest } from '../store/log-store.ts'
import type { LogPart } from './log-part.ts'
import { partsOf, RECENT_ENTRIES } from './log-parts.ts'

interface KnownGaps {
  gapRevision: number
  lastEnd: number
  /** All but those for left-out repeats, of which up to Android 11 a day has thousands. */
  losses: readonly GapMarker[]
}

const knownGaps = new WeakMap<LogPart, KnownGaps>()

/** A block's gaps that ended at a time on this computer's clock, or later. A stored block is read once, if that can do. */
export function gapsIn(part: LogPart, endedFrom: number, withRepeats = true): GapMarker[] {
  if (!part.mayHaveGaps) return []
  const isLateEnough = ({ endedAt }: GapMarker): boolean => endedAt >= endedFrom
  const known = knownGaps.get(part)
  if (known?.gapRevision === part.gapRevision && (!withRepeats || known.lastEnd < endedFrom))
    return known.losses.filter(isLateEnough)
  const markers = [...part.details().markers.values()]
  const gaps = markers.filter((marker): marker is GapMarker => marker.kind === 'gap' && !marker.isWithdrawn)
  const losses = gaps.filter(({ reason }) => reason !== 'identical')
  const lastEnd = gaps.reduce((latest, gap) => Math.max(latest, gap.endedAt), Number.NEGATIVE_INFINITY)
  if (part.stored) knownGaps.set(part, { gapRevision: part.gapRevision, lastEnd, losses })
  return (withRepeats ? gaps : losses).filter(isLateEnough)
}

/** The first row at which a gap can stand that lasted until this time. Only the rest of one backlog lies between. */
export function firstSeqOfGapsUntil(log: RingLog, time: number): number {
  const parts = partsOf(log)
  const reached = parts.all.findLast(({ firstLoggedAt }) => firstLoggedAt < time)?.firstSeq ?? 1
  return parts.reachingBack(reached, RECENT_ENTRIES)[0]?.firstSeq ?? reached
}

/** The gaps among some rows that ended at a time on this computer's clock, or later. */
export function gapMarkers(
  log: RingLog,
  { fromSeq = 1, endSeq = Number.POSITIVE_INFINITY, endedFrom = 0 },
): GapMarker[] {
  const parts = partsOf(log).between(Math.max(fromSeq, firstSeqOfGapsUntil(log, endedFrom)), endSeq)
  return parts.flatMap((part) => gapsIn(part, endedFrom)).filter(({ seq }) => seq >= fromSeq && seq < endSeq)
}

/** The rows from `seq` on that the log has let go. */
export function evictedGap(log: RingLog, seq: number): Gap | null {
  const parts = partsOf(log)
  const { firstSeq, evicted } = parts
  if (seq >= firstSeq) return null
  // Where markers stood among the rows that have gone is not kept, so only the whole is counted without them.
  const count = Math.min(firstSeq - seq, evicted.count)
  const to = parts.timeAt(firstSeq) ?? evicted.maxTime
  return gapOf({ reason: 'evicted', from: null, to: Number.isFinite(to) ? log.zone.formatIso(to) : null, count })
}

/** When the first row with this stamp was logged. */
export function loggedAtOfStamp(log: RingLog, stamp: number): number | null {
  for (const part of partsOf(log).all) {
    if (!(stamp >= part.minTime && stamp <= part.maxTime)) continue
    const { times, loggedAt } = part.columns()
    const row = times.subarray(0, part.rowCount).indexOf(stamp)
    if (row >= 0) return loggedAt[row] ?? null
  }
  return null
}

/** The gap before capture began, if that reaches past a time on this computer's clock. */
export function gapBeforeCaptureSince(log: RingLog, since: number): Gap | null {
  const wholeFrom = Date.parse(log.gapBeforeCapture(0)?.to ?? '')
  const wholeSince = loggedAtOfStamp(log, wholeFrom)
  return wholeSince === null ? null : log.gapBeforeCapture(wholeFrom - (wholeSince - since))
}

export function findGaps(log: RingLog, request: GapRequest): Gap[] {
  const fromSeq = request.fromSeq ?? null
  const loggedFrom = fromSeq === null ? (request.loggedFrom ?? null) : null
  const markers = gapMarkers(log, { fromSeq: fromSeq ?? 1, endedFrom: loggedFrom ?? 0 })
  const reachesEvicted = request.withEvicted && (loggedFrom ?? 0) <= partsOf(log).evicted.lastLoggedAt
  const gaps = [
    reachesEvicted ? evictedGap(log, fromSeq ?? 1) : null,
    loggedFrom === null ? null : gapBeforeCaptureSince(log, loggedFrom),
    ...markers.map((marker) => gapOfMarker(marker, log.zone)),
    log.openGap(),
  ].filter((gap) => gap !== null)
  return request.mayHideCrash ? gaps.filter(mayHideCrash) : gaps
}
