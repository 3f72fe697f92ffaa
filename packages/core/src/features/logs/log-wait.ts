import { setTimeout as sleep } from 'node:timers/promises'
import type { LogBuffer } from '@droiddeck/android'
import type { DeviceLog } from './device-log.ts'
import { type SearchResult, searchLog } from './log-search.ts'
import { compileQuery } from './reading/compile-query.ts'
import { gapRows } from './ring/gaps.ts'
import { byColumn } from './search/selection.ts'
import { LogView } from './search/view.ts'
import type { LogQuery } from './store/log-store.ts'
import { gapBeforeCaptureSince } from './time-lookup.ts'

/** A busy log changes thousands of times a second. */
const BATCH_MS = 10

export interface LogWaitRequest extends Omit<LogQuery, 'since'> {
  /** Look after this row. */
  cursor?: string
  /** Without a cursor, look from this time on this computer's clock; null for now. */
  since: number | null
}

export interface LogWait {
  entry: SearchResult['entries'][number] | null
  /** Where lines may be missing from what was watched. */
  gaps: SearchResult['gaps']
  nextCursor: string
}

/** Follows the log until an entry matches or `timeUp` aborts. What is there already is searched in full, however late. */
export function waitForEntry(
  log: DeviceLog,
  request: LogWaitRequest,
  config: { logBuffers: readonly LogBuffer[] },
  { signal, timeUp }: { signal: AbortSignal; timeUp: AbortSignal },
): Promise<LogWait> {
  const { ring, changes } = log
  const since = request.since ?? Date.now()
  const afterCursor = request.cursor ? ring.seqOf(request.cursor) + 1 : null
  // The rows that come while the wait goes on count whatever their stamps.
  let newSeq = afterCursor ?? Number.POSITIVE_INFINITY
  const isWatched = byColumn((block, row) => block.firstSeq + row >= newSeq || (block.loggedAt[row] ?? 0) >= since)
  const filter = compileQuery({ ...request, since: undefined }, config.logBuffers, [isWatched])
  const either = AbortSignal.any([signal, timeUp])

  return log.holding(async () => {
    // A device that is down now may be back in time, and its gap is reported if it is not.
    await log.caughtUp(signal).catch(() => signal.throwIfAborted())
    if (log.state === 'live') newSeq = Math.min(newSeq, ring.endSeq)
    const fromSeq = afterCursor ?? ring.seqLoggedFrom(since)
    // One view for the whole wait: it scans only what is new, and again what a late process name changes.
    const view = new LogView(log, filter, fromSeq)
    let datedEnd = ring.endSeq
    while (!timeUp.aborted) {
      const seen = changes.version
      // A backlog's rows are not dated until all of it is in.
      if (log.state !== 'loading') {
        datedEnd = ring.endSeq
        await view.advance(signal)
      }
      if (view.snapshot().entryCount > 0) break
      await changes.until(() => changes.version !== seen, either).catch(() => signal.throwIfAborted())
      await sleep(BATCH_MS)
    }
    if (timeUp.aborted) await log.confirmed(signal)
    const endSeq = log.state === 'loading' ? datedEnd : ring.endSeq
    const found = await searchLog(log, { filter, fromSeq, endSeq, limit: 1, take: 'oldest' }, signal)
    const [entry = null] = found.entries
    const gaps = afterCursor === null ? [...gapsReachingInto(log, since, fromSeq), ...found.gaps] : found.gaps
    return { entry, gaps, nextCursor: entry?.cursor ?? found.nextCursor }
  })
}

/** The gaps that lie before the first row that is watched, and had not ended when watching began. */
function gapsReachingInto(log: DeviceLog, since: number, fromSeq: number): SearchResult['gaps'] {
  const beforeCapture = gapBeforeCaptureSince(log, since)
  const rows = gapRows(log, 1).filter(({ marker }) => marker.seq < fromSeq && marker.endedAt >= since)
  return [
    ...(beforeCapture ? [{ ...beforeCapture, cursor: null }] : []),
    ...rows.map(({ gap, marker }) => ({ ...gap, cursor: log.ring.cursorAt(marker.seq) })),
  ]
}
