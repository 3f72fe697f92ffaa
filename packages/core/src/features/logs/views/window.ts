import { readRow } from '../ring/read-row.ts'
import { seqOf } from '../search/match-list.ts'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Row } from '../store/rows.ts'
import type { FindRequest, Hits, LogWindow, ShownRow, WindowRequest } from '../store/views.ts'
import { firstSeqOf } from './open-views.ts'

/** A slow query shows what it has found after this long, and goes on at the next request. */
const SCAN_BUDGET_MS = 100
const POLL_MS = 15_000
const MAX_MARKER_ROWS = 2000

/** A row of an opened file says how much of it the file gave. */
function shownRow({ forms }: RingLog, row: Row): ShownRow {
  return forms ? { ...row, written: forms.at(row.seq) } : row
}

export async function readWindow(
  log: RingLog,
  view: LogView,
  request: WindowRequest,
  signal: AbortSignal,
): Promise<LogWindow> {
  const { at, before, after, frozenAt, seen } = request
  const patience = view.filter.dependsOnTime ? 1000 : POLL_MS
  await log.changes.until(() => log.changes.version !== seen, signal, patience)

  const { version } = log.changes
  const scannedTo = log.ring.endSeq - 1
  const progress = await view.advance(signal, SCAN_BUDGET_MS)
  const matches = view.snapshot()
  const total = frozenAt === null ? matches.length : matches.countBefore(frozenAt + 1)
  const wanted = at === 'end' ? total : 'seq' in at ? matches.countBefore(at.seq) : Math.floor(at.share * total)
  const anchorIndex = Math.max(0, Math.min(wanted, total - 1))
  const firstIndex = Math.max(0, anchorIndex - before)
  const { ring, zone, state, problem } = log
  return {
    logId: ring.id,
    version: progress === null ? version : null,
    progress,
    rows: [...matches.between(firstIndex, Math.min(total, anchorIndex + after + 1))].map(({ block, row }) =>
      shownRow(log, readRow(block, row, zone)),
    ),
    firstIndex,
    anchorIndex,
    total,
    heldBack: matches.length - total,
    matchingEntries: matches.entryCount,
    heldEntries: ring.entryCount,
    evictedEntries: log.evictedGap(firstSeqOf(log, request.view))?.count ?? 0,
    firstSeq: ring.firstSeq,
    lastSeq: frozenAt ?? Math.max(scannedTo, matches.seqAt(total - 1) ?? 0),
    zone: zone.name,
    state,
    problem: problem?.wording ?? null,
  }
}

/** `view` is narrowed to the text already. */
export async function findHits(
  log: RingLog,
  view: LogView,
  { boundary, frozenAt }: FindRequest,
  signal: AbortSignal,
): Promise<Hits> {
  await view.advance(signal)
  const hits = view.snapshot().withoutMarkers()
  const count = frozenAt === null ? hits.length : hits.countBefore(frozenAt + 1)
  const before = Math.min(count, hits.countBefore(boundary))
  const positions = [0, before - 1, before, count - 1].filter((position) => position >= 0 && position < count)
  const nearest = positions.flatMap((position) => hits.seqAt(position) ?? [])
  return { count, before, nearest, firstSeq: log.ring.firstSeq }
}

export async function readMarkers(
  log: RingLog,
  view: LogView,
  afterSeq: number,
  signal: AbortSignal,
): Promise<{ rows: Row[]; hasMore: boolean }> {
  await view.advance(signal)
  const later = view
    .snapshot()
    .markers()
    .filter((marker) => seqOf(marker) > afterSeq)
  const rows = later.slice(0, MAX_MARKER_ROWS).map(({ block, row }) => readRow(block, row, log.zone))
  return { rows, hasMore: later.length > rows.length }
}
