import { setTimeout as sleep } from 'node:timers/promises'
import type { LogBuffer } from '@droiddeck/android'
import { compileQuery } from '../search/compile-query.ts'
import { LogView } from '../search/view.ts'
import type { DeviceLog } from '../sources/device-log.ts'
import type { FollowRequest, SearchResult } from '../store/searches.ts'
import { searchView } from './search.ts'

const BATCH_MS = 100
const UNTIL_CHECK_MS = 1000

export async function* follow(
  log: DeviceLog,
  request: FollowRequest,
  buffers: readonly LogBuffer[],
  signal: AbortSignal,
): AsyncGenerator<SearchResult> {
  const { where, limit } = request
  const { until = null } = where
  const filter = compileQuery(where, buffers)
  // A process's name may come after its first lines.
  const needsNames = where.package !== undefined || /package|process/.test(where.query ?? '')
  let { fromSeq } = request
  for (;;) {
    const isLast = until !== null && log.now() > until + UNTIL_CHECK_MS
    await log.settled(signal)
    if (isLast) await log.confirmed(signal)
    const seen = log.changes.version
    const { endSeq } = log.ring
    if (needsNames && log.state === 'live') await log.caughtUp(signal).catch(() => signal.throwIfAborted())
    yield await searchView(log, new LogView(log, filter, fromSeq), { endSeq, limit, take: 'newest' }, signal)
    if (isLast) return
    fromSeq = Math.max(fromSeq, endSeq)
    await log.changes.until(() => log.changes.version !== seen, signal, until === null ? undefined : UNTIL_CHECK_MS)
    await sleep(BATCH_MS, null, { signal })
  }
}
