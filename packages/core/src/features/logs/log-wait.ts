import { setTimeout as sleep } from 'node:timers/promises'
import { parseQuery, QueryError } from '@droiddeck/android'
import type { Config } from '../../kernel/config.ts'
import type { DeviceLog } from './device-log.ts'
import { type SearchResult, searchLog } from './log-search.ts'
import { naming } from './naming.ts'
import { LogFilter, threadtimeMatches } from './search/filter.ts'
import { byColumn, type Narrow, some } from './search/selection.ts'
import { LogView } from './search/view.ts'

/** A busy log changes thousands of times a second. */
const BATCH_MS = 10

export interface LogWaitRequest {
  pattern?: string
  query?: string
  /** Look after this row. */
  cursor?: string
  /** Without a cursor, look from this time on the device's clock; null for now. */
  since: number | null
}

export interface LogWait {
  entry: SearchResult['entries'][number] | null
  /** Where lines may be missing from what was watched. */
  gaps: SearchResult['gaps']
  nextCursor: string
}

/** A pattern matches as plain text and, if it is one, as a regular expression: `onCreate()` and `pid=\d+` both work. */
function patternMatches(pattern: string): Narrow {
  const asText = naming('pattern', () => threadtimeMatches(pattern.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')))
  try {
    return some([asText, threadtimeMatches(pattern)])
  } catch (error) {
    if (error instanceof QueryError) return asText
    throw error
  }
}

/** Follows the log until an entry matches or `timeUp` aborts. What is there already is searched in full, however late. */
export function waitForEntry(
  log: DeviceLog,
  request: LogWaitRequest,
  config: Config,
  { signal, timeUp }: { signal: AbortSignal; timeUp: AbortSignal },
): Promise<LogWait> {
  const { ring, changes } = log
  const seqAtCall = ring.endSeq
  // Rows from here on count whatever their time. Until the backlog is in, a row's number does not tell old from new.
  let newSeq = request.cursor ? ring.seqOf(request.cursor) + 1 : log.state === 'live' ? seqAtCall : Infinity
  const since = request.cursor ? null : (request.since ?? (newSeq === Infinity ? Math.floor(log.now()) : null))
  const fromSeq = since === null ? newSeq : 1

  const isWatched = byColumn((block, row) => block.firstSeq + row >= newSeq || block.time(row) >= (since ?? Infinity))
  const also = request.pattern === undefined ? [isWatched] : [isWatched, patternMatches(request.pattern)]
  const options = { matchCase: false, app: null, capturedBuffers: config.logBuffers, also }
  const filter = naming('query', () => new LogFilter(parseQuery(request.query ?? ''), options))
  // One view for the whole wait: it scans only what is new, and again what a late process name changes.
  const view = new LogView(log, filter, fromSeq)
  const either = AbortSignal.any([signal, timeUp])

  return log.holding(async () => {
    // A device that is down now may be back in time, and its gap is reported if it is not.
    await log.caughtUp(signal).catch(() => signal.throwIfAborted())
    while (!timeUp.aborted) {
      const seen = changes.version
      if (log.state === 'live') newSeq = Math.min(newSeq, ring.endSeq)
      await view.advance(signal)
      if (view.snapshot().entryCount > 0) break
      await changes.until(() => changes.version !== seen, either).catch(() => signal.throwIfAborted())
      await sleep(BATCH_MS)
    }
    const { entries, gaps, nextCursor } = await searchLog(log, { filter, fromSeq, limit: 1, take: 'oldest' }, signal)
    const [entry = null] = entries
    const isWithin = ({ to }: SearchResult['gaps'][number]): boolean =>
      since === null || to === null || Date.parse(to) >= since
    const beforeCapture = request.since !== null && since !== null ? log.gapBeforeCapture(since) : null
    return {
      entry,
      gaps: [...(beforeCapture ? [{ ...beforeCapture, cursor: null }] : []), ...gaps.filter(isWithin)],
      nextCursor: entry?.cursor ?? nextCursor,
    }
  })
}
