import type { ShownLog } from '../device-log.ts'
import { type Gap, gapRows, mayHideCrash } from '../ring/gaps.ts'
import type { GapRequest } from '../store/log-store.ts'
import { gapBeforeCaptureSince } from '../time-lookup.ts'

export function findGaps(log: ShownLog, request: GapRequest): Gap[] {
  const fromSeq = request.fromSeq ?? null
  const loggedFrom = fromSeq === null ? (request.loggedFrom ?? null) : null
  const rows = gapRows(log, fromSeq ?? 1).filter(({ marker }) => marker.endedAt >= (loggedFrom ?? 0))
  const reachesEvicted = request.withEvicted && (loggedFrom ?? 0) <= log.ring.evicted.lastLoggedAt
  const gaps = [
    reachesEvicted ? log.evictedGap(fromSeq ?? 1) : null,
    loggedFrom === null ? null : gapBeforeCaptureSince(log, loggedFrom),
    ...rows.map(({ gap }) => gap),
    log.openGap(),
  ].filter((gap) => gap !== null)
  return request.mayHideCrash ? gaps.filter(mayHideCrash) : gaps
}
