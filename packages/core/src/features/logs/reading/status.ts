import { parseUtcOffset } from '@droiddeck/android'
import type { RingLog } from '../sources/ring-log.ts'
import type { LogStatus } from '../store/status.ts'
import { partsOf, RECENT_ENTRIES } from './log-parts.ts'

export function recentFirstSeq(log: RingLog): number {
  if (!log.history) return 1
  const parts = partsOf(log)
  const fromSeq = parts.reachingBack(parts.endSeq, RECENT_ENTRIES)[0]?.firstSeq ?? parts.firstSeq
  return Math.max(fromSeq, log.sessionFirstSeq)
}

export function statusOf(log: RingLog): LogStatus {
  const { ring, problem } = log
  const { firstSeq, entryCount, evicted } = partsOf(log)
  const recentSeq = recentFirstSeq(log)
  const recent = partsOf(log).between(recentSeq)
  const minTime = recent.reduce((least, part) => Math.min(least, part.minTime), Number.POSITIVE_INFINITY)
  const now = log.now()
  return {
    version: log.changes.version,
    state: log.state,
    timesLive: log.timesLive,
    problem: problem && { code: problem.code, wording: problem.wording },
    notStored: log.notStored,
    firstSeq,
    endSeq: ring.endSeq,
    nextCursor: ring.cursorAt(ring.endSeq - 1),
    clearedSeq: log.clearedSeq,
    bootId: log.bootIdAt(ring.endSeq),
    bootFirstSeq: Math.max(firstSeq, log.bootFirstSeq),
    recentFirstSeq: recentSeq,
    opened: log.opened ?? null,
    heldEntries: entryCount,
    evictedEntries: evicted.count,
    earliestRecentStamp: Number.isFinite(minTime) ? minTime : null,
    now,
    zone: { name: log.zone.name, offsetMinutes: parseUtcOffset(log.zone.formatIso(now)) },
  }
}
