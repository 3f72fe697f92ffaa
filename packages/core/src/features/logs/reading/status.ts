import type { RingLog } from '../sources/ring-log.ts'
import type { LogStatus } from '../store/status.ts'

export function statusOf(log: RingLog): LogStatus {
  const { ring, problem } = log
  const earliestStamp = ring.blocks.reduce((least, { minTime }) => Math.min(least, minTime), Number.POSITIVE_INFINITY)
  return {
    version: log.changes.version,
    state: log.state,
    timesLive: log.timesLive,
    problem: problem && { code: problem.code, wording: problem.wording },
    firstSeq: ring.firstSeq,
    endSeq: ring.endSeq,
    nextCursor: ring.cursorAt(ring.endSeq - 1),
    clearedSeq: log.clearedSeq,
    bootId: log.bootIdAt(ring.endSeq),
    bootFirstSeq: Math.max(ring.firstSeq, log.bootFirstSeq),
    heldEntries: ring.entryCount,
    evictedEntries: ring.evicted.count,
    earliestStamp: Number.isFinite(earliestStamp) ? earliestStamp : null,
    now: log.now(),
  }
}
