// Reads crash lines, gaps and process starts. It costs next to nothing in a block that has none.
import { levelOf, UNKNOWN_UID } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { GapMarker } from '../ring/markers.ts'
import { gapOfMarker } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Gap } from '../store/gaps.ts'
import type { CrashLineRow, GapRow, MarkedBatch, MarkedRequest, MarkedRows } from '../store/marked-rows.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { evictedGap } from './gap-lookup.ts'
import { positionOf } from './locate.ts'
import type { LogPart } from './log-part.ts'
import { partsOf } from './log-parts.ts'
import { recentFirstSeq, statusOf } from './status.ts'

export const noMarkedRows = (): MarkedRows => ({ crashLines: [], gaps: [], processStarts: [] })

function crashLineAt(log: RingLog, part: LogPart, row: number): CrashLineRow {
  const block = part.content()
  const { pid, tid, uid } = block.header(row)
  return {
    ...positionOf(log, { part, row }),
    time: block.time(row),
    pid,
    tid,
    uid: uid === UNKNOWN_UID ? null : uid,
    level: levelOf(block.priorities[row] ?? 0),
    tag: block.tag(row),
    message: block.message(row),
    process: copyOf(block.processes.get(row)),
  }
}

const copyOf = ({ pid, uid, name, package: app }: LoggedProcess): LoggedProcess => ({ pid, uid, name, package: app })

function gapRowOf(log: RingLog, marker: GapMarker): GapRow {
  const { seq, from, to, endedAt } = marker
  const rowBeforeAt = partsOf(log).loggedAt(seq - 1) ?? 0
  // A gap that is found late stands after the lines that followed it, so its own length says when it began.
  const hasLength = from !== null && log.bootIdAt(seq) === log.bootIdAt(seq + 1)
  const beganAt = hasLength ? Math.min(rowBeforeAt, endedAt - (to - from)) : rowBeforeAt
  return { seq, cursor: log.ring.cursorAt(seq), gap: gapOfMarker(marker, log.zone), beganAt, endedAt }
}

/** Adds to `found` the marked rows of one block, from a row of the log on. Gives the gap if its crash lines are lost. */
export function collectMarked(
  log: RingLog,
  part: LogPart,
  { kinds, fromSeq }: Required<MarkedRequest>,
  found: MarkedRows,
): Gap | null {
  const firstRow = Math.max(0, fromSeq - part.firstSeq)
  const readsCrashes = kinds.includes('crashLines') && part.mayHaveCrashes
  if (readsCrashes) {
    const { crashFlags, rowCount } = part.content()
    const flags = Buffer.from(crashFlags.buffer, crashFlags.byteOffset, rowCount)
    for (let row = flags.indexOf(1, firstRow); row >= 0; row = flags.indexOf(1, row + 1))
      found.crashLines.push(crashLineAt(log, part, row))
  }
  const readsGaps = kinds.includes('gaps') && part.mayHaveGaps
  const readsStarts = kinds.includes('processStarts') && part.stored?.processEventCount !== 0
  for (const [row, marker] of readsGaps || readsStarts ? part.details().markers : []) {
    if (row < firstRow) continue
    if (marker.kind === 'gap' && !marker.isWithdrawn && readsGaps) found.gaps.push(gapRowOf(log, marker))
    if (marker.kind === 'process-started' && readsStarts)
      found.processStarts.push({ ...positionOf(log, { part, row }), process: copyOf(marker.process) })
  }
  const remains = readsCrashes && part.isLost ? part.details().markers.get(part.rowCount - 1) : null
  return remains?.kind === 'gap' ? gapOfMarker(remains, log.zone) : null
}

export async function readMarked(log: RingLog, request: MarkedRequest): Promise<MarkedBatch> {
  const { kinds, fromSeq = recentFirstSeq(log) } = request
  const found = noMarkedRows()
  const pacer = new Pacer(new AbortController().signal)
  let missed = evictedGap(log, fromSeq)
  let endSeq = fromSeq
  for (const part of partsOf(log).between(fromSeq)) {
    if (part.stored && pacer.isDue) await pacer.pause()
    missed = collectMarked(log, part, { kinds, fromSeq }, found) ?? missed
    endSeq = part.endSeq
  }
  return { ...found, missed, endSeq: Math.min(endSeq, partsOf(log).endSeq), status: statusOf(log) }
}
