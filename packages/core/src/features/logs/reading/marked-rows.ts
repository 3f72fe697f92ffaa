// Reads crash lines, gaps and process starts. It costs next to nothing in a block that has none.
import { levelOf, UNKNOWN_UID } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { GapMarker } from '../ring/markers.ts'
import { gapOfMarker } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { CrashLineRow, GapRow, MarkedBatch, MarkedRequest, MarkedRows } from '../store/marked-rows.ts'
import { positionOf } from './locate.ts'
import { statusOf } from './status.ts'

export const noMarkedRows = (): MarkedRows => ({ crashLines: [], gaps: [], processStarts: [] })

function crashLineAt(log: RingLog, block: LogBlock, row: number): CrashLineRow {
  const { pid, tid, uid } = block.header(row)
  return {
    ...positionOf(log, block, row),
    time: block.time(row),
    pid,
    tid,
    uid: uid === UNKNOWN_UID ? null : uid,
    level: levelOf(block.priorities[row] ?? 0),
    tag: block.tag(row),
    message: block.message(row),
    process: { ...block.processes.get(row) },
  }
}

function gapRowOf(log: RingLog, marker: GapMarker): GapRow {
  const { seq, from, to, endedAt } = marker
  const rowBeforeAt = log.ring.loggedAt(seq - 1) ?? 0
  // A gap that is found late stands after the lines that followed it, so its own length says when it began.
  const hasLength = from !== null && log.bootIdAt(seq) === log.bootIdAt(seq + 1)
  const beganAt = hasLength ? Math.min(rowBeforeAt, endedAt - (to - from)) : rowBeforeAt
  return { seq, cursor: log.ring.cursorAt(seq), gap: gapOfMarker(marker, log.zone), beganAt, endedAt }
}

/** Adds to `found` the marked rows of one block, from a row of the log on. */
export function collectMarked(
  log: RingLog,
  block: LogBlock,
  request: Required<MarkedRequest>,
  found: MarkedRows,
): void {
  const { kinds, fromSeq } = request
  const firstRow = Math.max(0, fromSeq - block.firstSeq)
  if (kinds.includes('crashLines')) {
    const flags = Buffer.from(block.crashFlags.buffer, block.crashFlags.byteOffset, block.rowCount)
    for (let row = flags.indexOf(1, firstRow); row >= 0; row = flags.indexOf(1, row + 1))
      found.crashLines.push(crashLineAt(log, block, row))
  }
  for (const [row, marker] of block.markers) {
    if (row < firstRow) continue
    if (marker.kind === 'gap' && !marker.isWithdrawn && kinds.includes('gaps')) found.gaps.push(gapRowOf(log, marker))
    if (marker.kind === 'process-started' && kinds.includes('processStarts'))
      found.processStarts.push({ ...positionOf(log, block, row), process: { ...marker.process } })
  }
}

export function readMarked(log: RingLog, { kinds, fromSeq = 1 }: MarkedRequest): MarkedBatch {
  const found = noMarkedRows()
  for (const { block } of log.ring.blocksFrom(fromSeq)) collectMarked(log, block, { kinds, fromSeq }, found)
  return { ...found, missed: log.evictedGap(fromSeq), endSeq: log.ring.endSeq, status: statusOf(log) }
}
