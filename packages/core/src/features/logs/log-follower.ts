import { setTimeout as sleep } from 'node:timers/promises'
import type { JobOutput } from '../../kernel/jobs.ts'
import type { DeviceLog } from './device-log.ts'
import { searchLog } from './log-search.ts'
import { foldedLines } from './logcat-text.ts'
import type { LogFilter } from './search/filter.ts'

const BATCH_MS = 100
/** More than this would be dropped from the job's output at once. */
const MAX_BATCH_ENTRIES = 10_000
const UNTIL_CHECK_MS = 1000

export interface Following {
  filter: LogFilter
  fromSeq: number
  /** A time on the device's clock, after which nothing can match. */
  until: number | null
  /** Whether the filter asks about processes, whose names may come after their first lines. */
  needsNames: boolean
}

/** Writes each matching row once, with the gaps among them. */
export async function followLog(
  log: DeviceLog,
  following: Following,
  output: JobOutput,
  signal: AbortSignal,
): Promise<string> {
  const { filter, until, needsNames } = following
  let { fromSeq } = following
  let isOutageTold = false
  for (;;) {
    const isLast = until !== null && log.now() > until + UNTIL_CHECK_MS
    await log.settled(signal)
    if (isLast) await log.confirmed(signal)
    const seen = log.changes.version
    const { endSeq } = log.ring
    if (needsNames && log.state === 'live') await log.caughtUp(signal).catch(() => signal.throwIfAborted())
    const found = await searchLog(log, { filter, fromSeq, endSeq, limit: MAX_BATCH_ENTRIES, take: 'newest' }, signal)
    const gaps = found.gaps.filter(({ reason }) => reason !== 'disconnected' || !isOutageTold)
    const isDown = found.gaps.some(({ reason }) => reason === 'disconnected')
    if (isOutageTold && !isDown)
      output.write([{ text: '--------- the log is being read again', entries: 0, isGap: true }])
    isOutageTold = isDown
    output.write(foldedLines({ ...found, gaps }), found.total - found.entries.length)
    if (isLast) return 'until has passed'
    fromSeq = Math.max(fromSeq, endSeq)
    await log.changes.until(() => log.changes.version !== seen, signal, until === null ? undefined : UNTIL_CHECK_MS)
    await sleep(BATCH_MS, null, { signal })
  }
}
