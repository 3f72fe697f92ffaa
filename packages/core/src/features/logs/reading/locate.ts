import type { RingLog } from '../sources/ring-log.ts'
import type { CrashStamp, LocatedRow, RowTarget } from '../store/log-store.ts'
import { formatRow, type RowPosition } from '../store/rows.ts'
import type { LogPart } from './log-part.ts'
import { partsOf } from './log-parts.ts'
import { loggedAtOf, type PartRow, rowAt, seqOf } from './part-rows.ts'

const MAX_REMEMBERED = 2000

/** Rows that were found in stored blocks. A timeline asks for the same crashes and notes every second. */
const remembered = new WeakMap<RingLog, Map<string, { state: string; found: LocatedRow }>>()

export function positionOf(log: RingLog, at: PartRow): RowPosition {
  const seq = seqOf(at)
  return { seq, cursor: log.ring.cursorAt(seq), bootId: log.bootIdAt(seq), loggedAt: loggedAtOf(at) }
}

/** The rows with a stamp. A block's text is not read for that. */
function* stamped(parts: readonly LogPart[], stamp: number): Generator<PartRow> {
  for (const part of parts) {
    if (stamp < part.minTime || stamp > part.maxTime) continue
    const times = part.columns().times.subarray(0, part.rowCount)
    for (let row = times.indexOf(stamp); row >= 0; row = times.indexOf(stamp, row + 1)) yield { part, row }
  }
}

/** The first row of a crash's report. */
export function seqOfCrash(log: RingLog, crash: CrashStamp, exceptBoots: readonly string[] = []): number | null {
  const { logTime, pid, bootId } = crash
  if (!logTime) return null
  const isInBoot = (seq: number): boolean => {
    const id = log.bootIdAt(seq)
    return (bootId === null || id === bootId) && (id === null || !exceptBoots.includes(id))
  }
  const parts = partsOf(log).all.filter(({ mayHaveCrashes }) => mayHaveCrashes)
  let byOtherProcess: number | null = null
  for (const at of stamped(parts, logTime)) {
    const block = isInBoot(seqOf(at)) ? at.part.content() : null
    if (block?.crashFlags[at.row] !== 1) continue
    if (block.header(at.row).pid === pid) return seqOf(at)
    // An ANR is logged by another process.
    byOtherProcess ??= seqOf(at)
  }
  return byOtherProcess
}

/** A row's number holds in one log only. In another of the same device, the row is found by its stamp and its text. */
function seqOfLine(log: RingLog, stamp: number, line: string): number | null {
  for (const at of stamped(partsOf(log).all, stamp)) if (formatRow(rowAt(at, log.zone)) === line) return seqOf(at)
  return null
}

function seqOfTarget(log: RingLog, target: RowTarget): number | null {
  if ('seq' in target) return target.seq
  if ('cursor' in target) return log.ring.ownsCursor(target.cursor) ? log.ring.seqOf(target.cursor) : null
  if ('crash' in target) return seqOfCrash(log, target.crash, target.exceptBoots)
  return seqOfLine(log, target.stamp, target.line)
}

function findRow(log: RingLog, target: RowTarget): LocatedRow | null {
  const seq = seqOfTarget(log, target)
  const part = seq === null ? null : partsOf(log).partOf(seq)
  if (seq === null || !part) return null
  const at = { part, row: seq - part.firstSeq }
  const row = rowAt(at, log.zone)
  return part.isLost && row.seq !== seq ? null : { ...positionOf(log, at), stamp: part.content().time(at.row), row }
}

/** Changes with whatever could change a stored row. null for a row that is not stored. */
function stateAt(log: RingLog, seq: number): string | null {
  const part = partsOf(log).partOf(seq)
  return part?.stored ? JSON.stringify([part.firstSeq, part.revision, log.zone.name, log.zone.offsetMinutes]) : null
}

export function locate(log: RingLog, target: RowTarget): LocatedRow | null {
  const rows = remembered.get(log) ?? new Map<string, { state: string; found: LocatedRow }>()
  remembered.set(log, rows)
  const key = JSON.stringify(target)
  const known = rows.get(key)
  if (known && known.state === stateAt(log, known.found.seq)) return known.found
  const found = findRow(log, target)
  const state = found && stateAt(log, found.seq)
  if (rows.size >= MAX_REMEMBERED) rows.clear()
  if (found && state) rows.set(key, { state, found })
  return found
}
