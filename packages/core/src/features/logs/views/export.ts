import { setImmediate as nextTurn } from 'node:timers/promises'
import { sharedRow } from '@droiddeck/android'
import { rowsThatMayBeCut } from '../reading/cut-rows.ts'
import { evictedGap } from '../reading/gap-lookup.ts'
import { partsOf } from '../reading/log-parts.ts'
import { matchRuns } from '../reading/match-runs.ts'
import { readRow } from '../ring/read-row.ts'
import type { MatchRun } from '../search/match-list.ts'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Gap, gapOf } from '../store/gaps.ts'
import type { ExportChunk, ExportRequest } from '../store/views.ts'
import { EntryWriter } from './entry-writer.ts'
import { exportedText } from './export-formats.ts'

/** tRPC's client searches all of an unfinished chunk whenever a piece of it arrives, so larger ones are slower. */
const CHUNK_CHARS = 60 * 1024
/** An export with few matches in a long history tells of its progress this often. */
const MAX_CHUNK_MS = 200

/** The rows that were asked for, and that the log has let go. */
function evictedAmong(log: RingLog, { range }: LogView, { ranges }: ExportRequest): Gap | null {
  const first = Math.max(ranges?.[0]?.[0] ?? 0, range.fromSeq)
  const last = ranges?.at(-1)?.[1] ?? Number.POSITIVE_INFINITY
  const gap = first <= last ? evictedGap(log, first) : null
  return gap && last + 1 < partsOf(log).firstSeq ? gapOf({ ...gap, to: null, count: last + 1 - first }) : gap
}

/** Yields the number of the next row whenever a chunk is full. */
function* writeRun(
  log: RingLog,
  { part, rows }: MatchRun,
  request: ExportRequest,
  writer: EntryWriter,
): Generator<number> {
  if (rows.length === 0) return
  const { format, isCopy } = request
  // It is kept, so the block cannot be lost halfway.
  const block = part.content()
  const cutRows = isCopy ? new Set() : rowsThatMayBeCut(block, rows[0] ?? 0, (rows.at(-1) ?? 0) + 1)
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index] as number
    const isOrdinary = !log.forms && block.priorities[row] !== 0 && !cutRows.has(row)
    if (!isOrdinary || !writer.addEntry(block, row)) {
      const whole = readRow(block, row, log.zone)
      writer.addText(exportedText(log, isCopy ? whole : sharedRow(whole), format))
    }
    if (writer.size >= CHUNK_CHARS) yield block.firstSeq + row + 1
  }
}

async function* chunksOf(
  log: RingLog,
  view: LogView,
  request: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<ExportChunk> {
  const { format, ranges } = request
  const all = partsOf(log)
  const stretches = (ranges ?? [[1, Number.POSITIVE_INFINITY]]).map(([first, last]) => {
    const fromSeq = Math.max(first, view.range.fromSeq, all.firstSeq)
    const endSeq = Math.min(last + 1, all.endSeq)
    return { fromSeq, endSeq, parts: all.between(fromSeq, endSeq) }
  })
  const rowsInAll = stretches.reduce((sum, { fromSeq, endSeq }) => sum + Math.max(0, endSeq - fromSeq), 0)
  const gapText = (gap: Gap | null): string => (gap ? exportedText(log, { kind: 'gap', ...gap }, format) : '')
  const ending = ranges ? '' : gapText(log.openGap())

  const writer = new EntryWriter(log.zone, format)
  writer.addText(gapText(evictedAmong(log, view, request)))
  let rowsBefore = 0
  let dueAt = performance.now() + MAX_CHUNK_MS
  for (const stretch of stretches) {
    const chunkUpTo = (seq: number): ExportChunk => {
      dueAt = performance.now() + MAX_CHUNK_MS
      return { text: writer.take(), progress: (rowsBefore + seq - stretch.fromSeq) / (rowsInAll + 1) }
    }
    for await (const run of matchRuns(view, stretch.parts, stretch, signal)) {
      for (const seq of writeRun(log, run, request, writer)) yield chunkUpTo(seq)
      if (performance.now() > dueAt) yield chunkUpTo(Math.min(run.part.endSeq, stretch.endSeq))
    }
    rowsBefore += Math.max(0, stretch.endSeq - stretch.fromSeq)
  }
  yield { text: writer.take() + ending, progress: 1 }
}

/** Writes a view as it stands at the call, gaps included, in chunks that each say how far the export has come. */
export async function* exportView(
  log: RingLog,
  view: LogView,
  request: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<ExportChunk> {
  const chunks = chunksOf(log, view, request, signal)
  for (let step = await chunks.next(); !step.done; ) {
    // The next chunk is written while the reader, in another thread, passes this one on.
    const next = nextTurn().then(() => chunks.next())
    // Its failure is of no interest to a reader who has left.
    next.catch(() => undefined)
    yield step.value
    step = await next
  }
}
