import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { MatchList } from '../search/match-list.ts'
import { type FoundRow, readStoredEntries } from '../search/stored-entries.ts'
import type { LogView } from '../search/view.ts'
import type { DeviceLog } from '../sources/device-log.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { SearchResult } from '../store/searches.ts'
import type { LogPart } from './log-part.ts'
import { partsOf } from './log-parts.ts'
import { loggedAtOf, markerRowAt, type PartRow, rowAt, seqOf } from './part-rows.ts'
import { coverageOf, openGapOf } from './search-coverage.ts'

const MAX_EVENTS = 200
/** More of a stored block's are read by loading it, since the next page is likely to need it too. */
const FEW_ROWS = 256
/** 20,000 entries of the greatest length would be 80 MB of JSON. */
const MAX_RESULT_BYTES = 8 * 1024 * 1024

interface ViewSearch {
  /** The first row that is left out. By default, the log's end. */
  endSeq?: number | undefined
  limit: number
  /** Which end of the matches to give. */
  take: 'oldest' | 'newest'
}

function* loadedRows(part: LogPart, rows: Iterable<number>, { zone }: RingLog): Generator<FoundRow> {
  const { starts } = part.content()
  for (const row of rows) {
    const bytes = (starts[row + 1] ?? 0) - (starts[row] ?? 0)
    yield { whole: rowAt({ part, row }, zone), loggedAt: loggedAtOf({ part, row }), bytes }
  }
}

/** Reads entries from one end until there are enough. Each block is loaded once. */
async function readEntries(
  log: RingLog,
  view: LogView,
  matches: MatchList,
  { endSeq, limit, take, pacer }: ViewSearch & { endSeq: number; pacer: Pacer },
): Promise<SearchResult['entries']> {
  const entries: SearchResult['entries'] = []
  let bytes = 0
  for (const { part, rows } of limit > 0 ? matches.unloadedRuns(0, endSeq, take) : []) {
    const wanted = (take === 'oldest' ? rows : rows.toReversed()).slice(0, limit - entries.length)
    if (wanted.length === 0) continue
    const few = part.stored && wanted.length <= FEW_ROWS && readStoredEntries(part.stored, wanted, log.zone)
    for (const { whole, loggedAt, bytes: rowBytes } of few || loadedRows(part, wanted, log)) {
      bytes += rowBytes
      if (bytes > MAX_RESULT_BYTES) break
      if (whole.kind !== 'entry') continue
      const { kind: _kind, seq, ...entry } = view.filter.cutsTypedInput ? sharedRow(whole) : whole
      entries.push({ ...entry, cursor: log.ring.cursorAt(seq), loggedAt })
      if (pacer.isDue) await pacer.pause()
    }
    if (bytes > MAX_RESULT_BYTES || entries.length === limit) break
  }
  return take === 'oldest' ? entries : entries.reverse()
}

/** The starts and ends of processes after one row, and up to another. */
async function readEvents(
  log: RingLog,
  matches: MatchList,
  { afterSeq, lastSeq, pacer }: { afterSeq: number; lastSeq: number; pacer: Pacer },
): Promise<Pick<SearchResult, 'events' | 'eventsTotal'>> {
  const latest: PartRow[] = []
  let eventsTotal = 0
  for (const { part, markers, gaps } of matches.marked.reverse()) {
    if (part.endSeq <= afterSeq) break
    const isGap = new Set(gaps)
    for (const row of markers.toReversed()) {
      const seq = seqOf({ part, row })
      if (seq > afterSeq && seq <= lastSeq && !isGap.has(row) && ++eventsTotal <= MAX_EVENTS) latest.push({ part, row })
    }
  }
  const events: SearchResult['events'] = []
  for (const at of latest.reverse()) {
    const { seq, ...row } = markerRowAt(at, log.zone)
    if (row.kind !== 'entry' && row.kind !== 'gap') events.push({ ...row, cursor: log.ring.cursorAt(seq) })
    if (pacer.isDue) await pacer.pause()
  }
  return { events, eventsTotal }
}

/** Searches the rows that the log has at the call. */
export function searchView(
  log: RingLog,
  view: LogView,
  request: ViewSearch,
  signal: AbortSignal,
): Promise<SearchResult> {
  const endSeq = Math.min(request.endSeq ?? Number.POSITIVE_INFINITY, partsOf(log).endSeq)
  const openGap = openGapOf(log, view)
  return view.read(signal, async (matches) => {
    const pacer = new Pacer(signal)
    const hits = matches.withoutMarkers()
    const total = hits.countBefore(endSeq)
    const entries = await readEntries(log, view, hits, { ...request, endSeq, pacer })
    const start = request.take === 'oldest' ? 0 : total - entries.length
    const end = start + entries.length
    const afterSeq = start > 0 ? (hits.seqAt(start - 1) ?? 0) : 0
    const lastSeq = end < total ? (hits.seqAt(end - 1) ?? 0) : endSeq - 1
    const { gaps, gapsTotal, searched } = await coverageOf(log, view, matches, { endSeq, lastSeq, openGap, pacer })
    return {
      total,
      truncated: entries.length < total,
      entries,
      gaps,
      gapsTotal,
      ...(await readEvents(log, matches, { afterSeq, lastSeq, pacer })),
      nextCursor: log.ring.cursorAt(lastSeq),
      searched,
    }
  })
}

/** As `searchView`, but it answers "none" only once the device has confirmed that nothing is on its way. */
export async function searchConfirmed(
  log: DeviceLog,
  view: LogView,
  request: ViewSearch,
  signal: AbortSignal,
): Promise<SearchResult> {
  const found = await searchView(log, view, request, signal)
  if (found.total > 0) return found
  await log.confirmed(signal)
  // The view scans only what has come since.
  return searchView(log, view, request, signal)
}
