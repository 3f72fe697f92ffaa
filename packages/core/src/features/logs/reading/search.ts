import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { readRow } from '../ring/read-row.ts'
import type { LogFilter } from '../search/filter.ts'
import { type BlockRow, type MatchList, seqOf } from '../search/match-list.ts'
import { LogView } from '../search/view.ts'
import type { DeviceLog } from '../sources/device-log.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { SearchResult } from '../store/searches.ts'
import { gapBeforeCaptureSince } from './gap-lookup.ts'

const MAX_EVENTS = 200
/** 20,000 entries of the greatest length would be 80 MB of JSON. */
const MAX_RESULT_BYTES = 8 * 1024 * 1024

interface FilterSearch {
  filter: LogFilter
  fromSeq: number
  /** The first row that is left out. By default, the ring's end. */
  endSeq?: number
  limit: number
  /** Which end of the matches to give. */
  take: 'oldest' | 'newest'
}

const isGap = ({ block, row }: BlockRow): boolean => block.markers.get(row)?.kind === 'gap'

function withoutKind<Item extends { kind: string }>({ kind: _kind, ...rest }: Item): Omit<Item, 'kind'> {
  return rest
}

/** The positions of the entries to give, among the first `total`. */
function choose(entries: MatchList, total: number, { limit, take }: FilterSearch): [start: number, end: number] {
  const first = take === 'oldest' ? 0 : Math.max(0, total - limit)
  const blockRows = [...entries.between(first, Math.min(first + limit, total))]
  let count = 0
  let bytes = 0
  for (const { block, row } of take === 'oldest' ? blockRows : blockRows.reverse()) {
    bytes += (block.starts[row + 1] ?? 0) - (block.starts[row] ?? 0)
    if (bytes > MAX_RESULT_BYTES) break
    count++
  }
  return take === 'oldest' ? [0, count] : [total - count, total]
}

/** Searches the rows that the log has at the call. */
export async function searchLog(log: RingLog, request: FilterSearch, signal: AbortSignal): Promise<SearchResult> {
  const { ring, zone } = log
  const { filter, fromSeq } = request
  const endSeq = request.endSeq ?? ring.endSeq
  const openGap = log.openGap()
  const view = new LogView(log, filter, fromSeq)
  await view.advance(signal)

  const matches = view.snapshot()
  const entries = matches.withoutMarkers()
  const total = entries.countBefore(endSeq)
  const [start, end] = choose(entries, total, request)
  const afterSeq = start > 0 ? (entries.seqAt(start - 1) ?? 0) : 0
  const lastSeq = end < total ? (entries.seqAt(end - 1) ?? 0) : endSeq - 1
  const markers = matches.markers().filter((blockRow) => seqOf(blockRow) <= lastSeq)
  const events = markers.filter((blockRow) => !isGap(blockRow) && seqOf(blockRow) > afterSeq)

  const firstSeq = Math.max(fromSeq, ring.firstSeq)
  const iso = (time: number | null): string | null =>
    time === null || firstSeq >= endSeq ? null : zone.formatIso(time)
  const wholeFrom = firstSeq === 1 ? log.wholeFrom : null
  const reachesEvicted = filter.since <= ring.evicted.maxTime && Date.now() - filter.maxAge <= ring.evicted.lastLoggedAt
  // Every log starts somewhere. That is a gap only to someone who asked for a time before it.
  const beforeCapture = [
    ...(Number.isFinite(filter.since) ? [log.gapBeforeCapture(filter.since)] : []),
    ...(Number.isFinite(filter.maxAge) ? [gapBeforeCaptureSince(log, Date.now() - filter.maxAge)] : []),
  ]
  const reachesBeforeCapture = fromSeq === 1 && !beforeCapture.includes(null)
  const earlierGaps = [reachesEvicted ? log.evictedGap(fromSeq) : null, reachesBeforeCapture ? beforeCapture[0] : null]
  const result: SearchResult = {
    total,
    truncated: end - start < total,
    entries: [],
    gaps: earlierGaps.flatMap((gap) => (gap ? { ...gap, cursor: null } : [])),
    events: [],
    eventsTotal: events.length,
    nextCursor: ring.cursorAt(lastSeq),
    searched: {
      from: iso(ring.timeAt(firstSeq)),
      to: iso(ring.timeAt(endSeq - 1)),
      rows: Math.max(0, endSeq - firstSeq),
      wholeFrom: iso(wholeFrom),
    },
  }

  const pacer = new Pacer(signal)
  for (const blockRow of [...entries.between(start, end), ...markers.filter(isGap), ...events.slice(-MAX_EVENTS)]) {
    const whole = readRow(blockRow.block, blockRow.row, zone)
    const { seq, ...row } = filter.cutsTypedInput ? sharedRow(whole) : whole
    const cursor = ring.cursorAt(seq)
    if (row.kind === 'entry') result.entries.push({ ...withoutKind(row), cursor })
    else if (row.kind === 'gap') result.gaps.push({ ...withoutKind(row), cursor })
    else result.events.push({ ...row, cursor })
    if (pacer.isDue) await pacer.pause()
  }
  if (openGap) result.gaps.push({ ...openGap, cursor: null })
  return result
}

/** As `searchLog`, but it answers "none" only once the device has confirmed that nothing is on its way. */
export async function searchConfirmed(
  log: DeviceLog,
  request: FilterSearch,
  signal: AbortSignal,
): Promise<SearchResult> {
  const { endSeq } = log.ring
  const found = await searchLog(log, request, signal)
  if (found.total > 0) return found
  await log.confirmed(signal)
  const later = await searchLog(log, { ...request, fromSeq: endSeq }, signal)
  return later.total > 0 || later.gaps.length > 0 ? searchLog(log, request, signal) : found
}
