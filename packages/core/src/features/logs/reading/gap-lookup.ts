import type { LogRing } from '../ring/ring.ts'
import { gapRows } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Gap, mayHideCrash } from '../store/gaps.ts'
import type { GapRequest } from '../store/log-store.ts'

/** When the first row with this stamp was logged. */
export function loggedAtOfStamp({ blocks }: LogRing, stamp: number): number | null {
  for (const { times, loggedAt, rowCount, minTime, maxTime } of blocks) {
    const row = stamp >= minTime && stamp <= maxTime ? times.subarray(0, rowCount).indexOf(stamp) : -1
    if (row >= 0) return loggedAt[row] ?? null
  }
  return null
}

/** The gap before capture began, if that reaches past a time on this computer's clock. */
export function gapBeforeCaptureSince(log: RingLog, since: number): Gap | null {
  const wholeFrom = Date.parse(log.gapBeforeCapture(0)?.to ?? '')
  const wholeSince = loggedAtOfStamp(log.ring, wholeFrom)
  return wholeSince === null ? null : log.gapBeforeCapture(wholeFrom - (wholeSince - since))
}

export function findGaps(log: RingLog, request: GapRequest): Gap[] {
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
