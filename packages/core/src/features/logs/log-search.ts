import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../kernel/async/pacer.ts'
import type { DeviceLog, ShownLog } from './device-log.ts'
import type { Gap } from './ring/gaps.ts'
import { type Entry, type LogEvent, readRow } from './ring/rows.ts'
import type { LogFilter } from './search/filter.ts'
import { type MatchList, type RowPlace, seqOf } from './search/match-list.ts'
import { LogView } from './search/view.ts'
import { gapBeforeCaptureSince } from './time-lookup.ts'

const MAX_EVENTS = 200
/** 20,000 entries of the greatest length would be 80 MB of JSON. */
const MAX_RESULT_BYTES = 8 * 1024 * 1024

export interface SearchRequest {
  filter: LogFilter
  fromSeq: number
  /** The first row that is left out. By default, the ring's end. */
  endSeq?: number
  limit: number
  /** Which end of the matches to give. */
  take: 'oldest' | 'newest'
}

export interface SearchResult {
  /** Entries that match, in all that was searched. */
  total: number
  truncated: boolean
  entries: (Entry & { cursor: string })[]
  gaps: (Gap & { cursor: string | null })[]
  /** Process starts and ends among the entries. */
  events: (LogEvent & { cursor: string })[]
  /** How many of those there are. `events` has the latest. */
  eventsTotal: number
  nextCursor: string
  /** Before `wholeFrom`, some of the device's buffers may have been overwritten by the time capture began. */
  searched: { from: string | null; to: string | null; rows: number; wholeFrom: string | null }
}

const isGap = ({ block, row }: RowPlace): boolean => block.markers.get(row)?.kind === 'gap'

function withoutKind<Item extends { kind: string }>({ kind: _kind, ...rest }: Item): Omit<Item, 'kind'> {
  return rest
}

/** The positions of the entries to give, among the first `total`. */
function choose(entries: MatchList, total: number, { limit, take }: SearchRequest): [start: number, end: number] {
  const first = take === 'oldest' ? 0 : Math.max(0, total - limit)
  const places = [...entries.between(first, Math.min(first + limit, total))]
  let [count, bytes] = [0, 0]
  for (const { block, row } of take === 'oldest' ? places : places.reverse()) {
    bytes += (block.starts[row + 1] ?? 0) - (block.starts[row] ?? 0)
    if (bytes > MAX_RESULT_BYTES) break
    count++
  }
  return take === 'oldest' ? [0, count] : [total - count, total]
}

/** Searches the rows that the log has at the call. */
export async function searchLog(log: ShownLog, request: SearchRequest, signal: AbortSignal): Promise<SearchResult> {
  const { ring, zone } = log
  const { filter, fromSeq } = request
  const [endSeq, openGap] = [request.endSeq ?? ring.endSeq, log.openGap()]
  const view = new LogView(log, filter, fromSeq)
  await view.advance(signal)

  const matches = view.snapshot()
  const entries = matches.withoutMarkers()
  const total = entries.countBefore(endSeq)
  const [start, end] = choose(entries, total, request)
  const afterSeq = start > 0 ? (entries.seqAt(start - 1) ?? 0) : 0
  const lastSeq = end < total ? (entries.seqAt(end - 1) ?? 0) : endSeq - 1
  const markers = matches.markers().filter((place) => seqOf(place) <= lastSeq)
  const events = markers.filter((place) => !isGap(place) && seqOf(place) > afterSeq)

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
  for (const place of [...entries.between(start, end), ...markers.filter(isGap), ...events.slice(-MAX_EVENTS)]) {
    const whole = readRow(place.block, place.row, zone)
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
  request: SearchRequest,
  signal: AbortSignal,
): Promise<SearchResult> {
  const { endSeq } = log.ring
  const found = await searchLog(log, request, signal)
  if (found.total > 0) return found
  await log.confirmed(signal)
  const later = await searchLog(log, { ...request, fromSeq: endSeq }, signal)
  return later.total > 0 || later.gaps.length > 0 ? searchLog(log, request, signal) : found
}
