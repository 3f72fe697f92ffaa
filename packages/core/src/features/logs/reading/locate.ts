import type { LogBlock } from '../ring/block.ts'
import { readRow } from '../ring/read-row.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { CrashStamp, LocatedRow, RowTarget } from '../store/log-store.ts'
import type { RowPosition } from '../store/rows.ts'
import { formatRow } from '../store/rows.ts'

export function positionOf(log: RingLog, block: LogBlock, row: number): RowPosition {
  const seq = block.firstSeq + row
  return { seq, cursor: log.ring.cursorAt(seq), bootId: log.bootIdAt(seq), loggedAt: block.loggedAt[row] ?? 0 }
}

/** The first row of a crash's report. */
export function seqOfCrash(log: RingLog, crash: CrashStamp, exceptBoots: readonly string[] = []): number | null {
  const { logTime, pid, bootId } = crash
  const isInBoot = (seq: number): boolean => {
    const id = log.bootIdAt(seq)
    return (bootId === null || id === bootId) && (id === null || !exceptBoots.includes(id))
  }
  let byOtherProcess: number | null = null
  for (const block of log.ring.blocks) {
    if (!logTime || logTime < block.minTime || logTime > block.maxTime) continue
    for (let row = block.crashFlags.indexOf(1); row >= 0; row = block.crashFlags.indexOf(1, row + 1)) {
      if (block.times[row] !== logTime || !isInBoot(block.firstSeq + row)) continue
      if (block.header(row).pid === pid) return block.firstSeq + row
      // An ANR is logged by another process.
      byOtherProcess ??= block.firstSeq + row
    }
  }
  return byOtherProcess
}

/** A row's number holds in one process only. Another process finds the row again by its stamp and its text. */
function seqOfLine({ ring, zone }: RingLog, stamp: number, line: string): number | null {
  for (const block of ring.blocks.filter(({ minTime, maxTime }) => stamp >= minTime && stamp <= maxTime))
    for (let row = block.times.indexOf(stamp); row >= 0; row = block.times.indexOf(stamp, row + 1))
      if (formatRow(readRow(block, row, zone)) === line) return block.firstSeq + row
  return null
}

function seqOfTarget(log: RingLog, target: RowTarget): number | null {
  if ('seq' in target) return target.seq
  if ('cursor' in target) return log.ring.ownsCursor(target.cursor) ? log.ring.seqOf(target.cursor) : null
  if ('crash' in target) return seqOfCrash(log, target.crash, target.exceptBoots)
  return seqOfLine(log, target.stamp, target.line)
}

export function locate(log: RingLog, target: RowTarget): LocatedRow | null {
  const seq = seqOfTarget(log, target)
  const block = seq === null ? null : log.ring.blockOf(seq)
  if (seq === null || !block) return null
  const row = seq - block.firstSeq
  return { ...positionOf(log, block, row), stamp: block.time(row), row: readRow(block, row, log.zone) }
}
