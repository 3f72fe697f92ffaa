// What the crash history needs of a log.
import {
  appOf,
  type Crash,
  CrashAssembler,
  type CrashLine,
  crashOf,
  levelOf,
  parseQuery,
  UNKNOWN_UID,
} from '@droiddeck/android'
import type { DeviceLog } from './device-log.ts'
import { type SearchResult, searchLog } from './log-search.ts'
import { type Gap, gapRows } from './ring/gaps.ts'
import type { LoggedProcess } from './ring/markers.ts'
import type { LogRing } from './ring/ring.ts'
import { LogFilter } from './search/filter.ts'
import { byColumn } from './search/selection.ts'

export interface CrashLineRow extends CrashLine {
  seq: number
  time: number
  process: LoggedProcess
}

/** `cursor` is its first line in the log. */
export type LoggedCrash = Crash & { cursor: string }

/** The entries that ingest has marked as part of a crash's report. It costs next to nothing where there are none. */
export function crashLinesFrom({ blocks }: LogRing, fromSeq: number): CrashLineRow[] {
  const lines: CrashLineRow[] = []
  for (const block of blocks.slice(
    Math.max(
      0,
      blocks.findLastIndex(({ firstSeq }) => firstSeq <= fromSeq),
    ),
  )) {
    const flags = Buffer.from(block.crashFlags.buffer, block.crashFlags.byteOffset, block.rowCount)
    for (let row = flags.indexOf(1, Math.max(0, fromSeq - block.firstSeq)); row >= 0; row = flags.indexOf(1, row + 1)) {
      const { pid, tid, uid } = block.header(row)
      lines.push({
        ...{ pid, tid, uid: uid === UNKNOWN_UID ? null : uid, seq: block.firstSeq + row, time: block.time(row) },
        ...{
          level: levelOf(block.priorities[row] ?? 0),
          tag: block.tag(row),
          message: block.message(row),
          process: block.processes.get(row),
        },
      })
    }
  }
  return lines
}

/** The row at which the report of this time starts, if the ring has it. A row's number holds in one process only, so none is stored. */
export function seqOfCrash(
  { blocks }: LogRing,
  { logTime: time, pid }: { logTime: number | null; pid: number | null },
): number | null {
  let byOther: number | null = null
  for (const block of blocks) {
    if (!time || time < block.minTime || time > block.maxTime) continue
    for (let row = block.crashFlags.indexOf(1); row >= 0; row = block.crashFlags.indexOf(1, row + 1)) {
      if (block.times[row] !== time) continue
      if (block.header(row).pid === pid) return block.firstSeq + row
      // An ANR is logged by another process.
      byOther ??= block.firstSeq + row
    }
  }
  return byOther
}

/** The first crash of a package in the rows from `fromSeq` on. */
export function crashSince({ ring, zone }: DeviceLog, name: string, fromSeq: number): LoggedCrash | null {
  const assembler = new CrashAssembler<CrashLineRow>()
  for (const line of crashLinesFrom(ring, fromSeq)) assembler.add(line)
  const report = assembler
    .takeClosed(true)
    .find(({ process, first }) => appOf(process) === name || first.process.package === name)
  return report
    ? { ...crashOf(report, zone.formatIso(report.first.time)), cursor: ring.cursorAt(report.first.seq) }
    : null
}

/** Where lines may be missing from a time on, or from a row on. With neither, in all that the ring holds. */
export function gapsSince(log: DeviceLog, since: number | null, fromSeq: number | null): Gap[] {
  const rows = gapRows(log, fromSeq ?? 1)
    .filter(({ marker }) => fromSeq !== null || marker.to >= (since ?? 0))
    .map(({ gap }) => gap)
  const before = since === null || fromSeq !== null ? null : log.gapBeforeCapture(since)
  return [before, ...rows, log.openGap()].filter((gap) => gap !== null)
}

export async function crashBufferTail(
  log: DeviceLog,
  since: number,
  limit: number,
  signal: AbortSignal,
): Promise<SearchResult['entries']> {
  const also = [byColumn((block, row) => block.time(row) >= since)]
  const filter = new LogFilter(parseQuery('buffer:crash'), {
    matchCase: false,
    app: null,
    capturedBuffers: ['crash'],
    also,
  })
  return (await searchLog(log, { filter, fromSeq: 1, limit, take: 'newest' }, signal)).entries
}
