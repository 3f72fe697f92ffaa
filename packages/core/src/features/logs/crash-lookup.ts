// What the crash history needs of a log.

import type { LogBuffer } from '@droiddeck/android'
import { levelOf, parseQuery, UNKNOWN_UID } from '@droiddeck/android'
import { gapBeforeCaptureSince } from './reading/gap-lookup.ts'
import { searchLog } from './reading/search.ts'
import { waitForEntry } from './reading/wait.ts'
import { readRow } from './ring/read-row.ts'
import type { LogRing } from './ring/ring.ts'
import { gapRows } from './ring/ring-gaps.ts'
import { LogFilter } from './search/filter.ts'
import { byColumn } from './search/selection.ts'
import type { DeviceLog } from './sources/device-log.ts'
import type { RingLog } from './sources/ring-log.ts'
import { type Gap, mayHideCrash } from './store/gaps.ts'
import type { LoggedCrash } from './store/logged-crash.ts'
import { firstCrashAmong } from './store/logged-crash.ts'
import type { CrashLineRow } from './store/marked-rows.ts'
import type { Row } from './store/rows.ts'
import { formatRow } from './store/rows.ts'
import type { LogQuery, LogWait, SearchResult } from './store/searches.ts'

interface CrashStamp {
  logTime: number | null
  pid: number | null
}

type BootedLog = Pick<DeviceLog, 'ring'> & Partial<Pick<DeviceLog, 'bootIdAt'>>

/** The entries that ingest has marked as part of a crash's report. It costs next to nothing where there are none. */
export function crashLinesFrom(ring: LogRing, fromSeq: number): CrashLineRow[] {
  const { blocks } = ring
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
        pid,
        tid,
        uid: uid === UNKNOWN_UID ? null : uid,
        seq: block.firstSeq + row,
        time: block.time(row),
        level: levelOf(block.priorities[row] ?? 0),
        cursor: ring.cursorAt(block.firstSeq + row),
        bootId: null,
        loggedAt: block.loggedAt[row] ?? 0,
        tag: block.tag(row),
        message: block.message(row),
        process: block.processes.get(row),
      })
    }
  }
  return lines
}

/** The first row from which a report with this stamp starts, among those that `accepts` takes. */
export function seqOfCrash(
  { blocks }: LogRing,
  { logTime: time, pid }: CrashStamp,
  accepts: (seq: number) => boolean = () => true,
): number | null {
  let byOther: number | null = null
  for (const block of blocks) {
    if (!time || time < block.minTime || time > block.maxTime) continue
    for (let row = block.crashFlags.indexOf(1); row >= 0; row = block.crashFlags.indexOf(1, row + 1)) {
      if (block.times[row] !== time || !accepts(block.firstSeq + row)) continue
      if (block.header(row).pid === pid) return block.firstSeq + row
      // An ANR is logged by another process.
      byOther ??= block.firstSeq + row
    }
  }
  return byOther
}

const rebootsIn = (ring: LogRing): number[] =>
  ring.gapsFrom(1).flatMap(({ reason, seq }) => (reason === 'reboot' ? seq : []))

/** Gives a row's boot. A file names no boots, so they are numbered by its marks of a reboot. */
export function bootLookup(log: BootedLog): (seq: number) => string | null {
  if (log.bootIdAt) return log.bootIdAt.bind(log)
  const reboots = rebootsIn(log.ring)
  return (seq) => String(reboots.findLastIndex((reboot) => reboot < seq) + 1)
}

/** The first row of the present boot that the ring still has, or will have. */
export function firstSeqOfBoot({ ring }: DeviceLog): number {
  return Math.max(ring.firstSeq, (rebootsIn(ring).at(-1) ?? 0) + 1)
}

/** The row at which a stored crash's report starts, if the ring has it. A row's number holds in one process only. */
export function seqOfStoredCrash(log: BootedLog, crash: CrashStamp & { bootId: string | null }): number | null {
  if (crash.bootId === null) return seqOfCrash(log.ring, crash)
  const bootAt = bootLookup(log)
  return seqOfCrash(log.ring, crash, (seq) => bootAt(seq) === crash.bootId)
}

/** The first crash of a package in the rows from `fromSeq` on. */
export function crashSince({ ring, zone }: DeviceLog, name: string, fromSeq: number): LoggedCrash | null {
  return firstCrashAmong(crashLinesFrom(ring, fromSeq), name, zone)
}

/**
 * Where lines may be missing from a time on this computer's clock on, or from a row on. With neither, in all that the
 * ring holds.
 */
export function gapsSince(log: DeviceLog, since: number | null, fromSeq: number | null): Gap[] {
  const rows = gapRows(log, fromSeq ?? 1)
    .filter(({ marker }) => fromSeq !== null || marker.endedAt >= (since ?? 0))
    .map(({ gap }) => gap)
  const before = since === null || fromSeq !== null ? null : gapBeforeCaptureSince(log, since)
  return [before, ...rows, log.openGap()].filter((gap) => gap !== null)
}

/** Those of `gapsSince` in which a crash may have gone unseen. */
export function crashGapsSince(log: DeviceLog, since: number | null, fromSeq: number | null): Gap[] {
  return gapsSince(log, since, fromSeq).filter(mayHideCrash)
}

/** `since` is a stamp of the device's. */
export async function crashBufferTail(
  log: DeviceLog,
  { since = 0, fromSeq = 1, limit }: { since?: number | undefined; fromSeq?: number; limit: number },
  signal: AbortSignal,
): Promise<SearchResult['entries']> {
  const also = [byColumn((block, row) => block.time(row) >= since)]
  const filter = new LogFilter(parseQuery('buffer:crash'), {
    matchCase: false,
    app: null,
    capturedBuffers: ['crash'],
    also,
  })
  return (await searchLog(log, { filter, fromSeq, limit, take: 'newest' }, signal)).entries
}

export function rowAt({ ring, zone }: RingLog, seq: number): { row: Row; time: number } | null {
  const block = ring.blocks.find(({ firstSeq, endSeq }) => seq >= firstSeq && seq < endSeq)
  return block ? { row: readRow(block, seq - block.firstSeq, zone), time: block.time(seq - block.firstSeq) } : null
}

/** A row's number holds in one process only. Another finds it again by its time and its text. */
export function seqOfLine({ ring, zone }: RingLog, time: number, line: string): number | null {
  for (const block of ring.blocks.filter(({ minTime, maxTime }) => time >= minTime && time <= maxTime))
    for (let row = block.times.indexOf(time); row >= 0; row = block.times.indexOf(time, row + 1))
      if (formatRow(readRow(block, row, zone)) === line) return block.firstSeq + row
  return null
}

export function waitForLogEntry(
  log: DeviceLog,
  { since, cursor, ...where }: Omit<LogQuery, 'since'> & { cursor?: string; since: number | null },
  config: { logBuffers: readonly LogBuffer[] },
  signals: { signal: AbortSignal; timeUp: AbortSignal },
): Promise<LogWait> {
  return waitForEntry(log, { where, cursor, loggedFrom: since }, config.logBuffers, signals)
}
