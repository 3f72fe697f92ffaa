import { setTimeout as sleep } from 'node:timers/promises'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { evictedGap } from '../reading/gap-lookup.ts'
import type { LogPart } from '../reading/log-part.ts'
import { countWhile, partsOf } from '../reading/log-parts.ts'
import { loggedAtOf, markerRowAt, type PartRow, rowAt } from '../reading/part-rows.ts'
import type { MatchList } from '../search/match-list.ts'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Row } from '../store/rows.ts'
import type { FindRequest, Hits, LogWindow, ShownRow, WindowRequest } from '../store/views.ts'
import type { OpenView } from './open-view.ts'

/** The newest page waits so long for the summaries of a history that has just been opened. */
const LISTING_MS = 10
const POLL_MS = 15_000
const MAX_MARKER_ROWS = 2000

/** A row of an opened file says how much of it the file gave. */
function shownRow({ forms }: RingLog, row: Row, at: PartRow): ShownRow {
  const loggedAt = loggedAtOf(at)
  return forms ? { ...row, loggedAt, written: forms.at(row.seq) } : { ...row, loggedAt }
}

/** The row from which the window is counted. It need not match. */
function seqOfPlace(log: RingLog, view: LogView, { at, frozenAt }: WindowRequest): number {
  const parts = partsOf(log)
  const endSeq = frozenAt === null ? parts.endSeq : frozenAt + 1
  if (at === 'end') return endSeq
  if ('seq' in at) return at.seq
  if ('loggedAt' in at) return parts.seqLoggedFrom(at.loggedAt)
  if ('stamp' in at) return parts.seqStampedFrom(at.stamp)
  const matches = view.snapshot()
  return matches.seqAt(Math.floor(at.share * matches.countBefore(endSeq))) ?? endSeq
}

interface ScannedStretch {
  fromSeq: number
  endSeq: number
  /** The nearest blocks that have not been scanned. */
  before: LogPart | undefined
  after: LogPart | undefined
}

function scannedAround(view: LogView, parts: readonly LogPart[], seq: number): ScannedStretch {
  const isUnscanned = (part: LogPart): boolean => view.scannedEnd(part) === null
  const index = Math.min(
    parts.length - 1,
    countWhile(parts, ({ endSeq }) => endSeq <= seq),
  )
  const before = parts.slice(0, index + 1).findLast(isUnscanned)
  const after = parts.slice(index).find(isUnscanned)
  return { fromSeq: before?.endSeq ?? 0, endSeq: after?.firstSeq ?? Number.POSITIVE_INFINITY, before, after }
}

/** The part of a window that follows from the matches so far. `parts` are the blocks that were to be scanned. */
function placeWindow(view: LogView, parts: readonly LogPart[], request: WindowRequest, seq: number) {
  const { at, before, after, frozenAt } = request
  const matches = view.snapshot()
  const total = frozenAt === null ? matches.length : matches.countBefore(frozenAt + 1)
  // Under a slow query a new block may not be scanned in time, which must not empty a list that follows the log.
  const lastScanned = parts.findLast((part) => part.firstSeq < seq && view.scannedEnd(part) !== null)
  const stretch = scannedAround(view, parts, at === 'end' ? (lastScanned?.firstSeq ?? seq - 1) : seq)
  const first = matches.countBefore(stretch.fromSeq)
  const end = Math.min(total, matches.countBefore(stretch.endSeq))
  const wanted = at === 'end' ? total : 'share' in at ? Math.floor(at.share * total) : matches.countBefore(seq)
  const anchorIndex = Math.max(0, Math.min(wanted, total - 1))
  const firstIndex = Math.max(first, anchorIndex - before)
  const endIndex = Math.min(end, anchorIndex + after + 1)
  const reachesEnd = stretch.endSeq > (frozenAt ?? Number.MAX_SAFE_INTEGER)
  const hasAllAfter = reachesEnd || (at !== 'end' && endIndex > anchorIndex + after)
  const isFull = (firstIndex === anchorIndex - before || !stretch.before) && hasAllAfter
  return { matches, total, anchorIndex, firstIndex, endIndex, stretch, isFull }
}

export async function readWindow(
  log: RingLog,
  open: OpenView,
  request: WindowRequest,
  signal: AbortSignal,
): Promise<LogWindow> {
  const { frozenAt, seen, isCancelled = false } = request
  const { view } = open
  const patience = view.filter.dependsOnTime ? 1000 : POLL_MS
  if (isCancelled) open.stop()
  await log.changes.until(() => log.changes.version !== seen, signal, patience)

  const all = partsOf(log)
  const needsAll = request.at !== 'end' || frozenAt !== null
  if (!all.isWhole) await (needsAll ? all.ready() : Promise.race([all.ready(), sleep(LISTING_MS)]))
  for (;;) {
    const { version } = log.changes
    const { losses, isWhole: isListed } = all
    const { parts } = view
    const scannedTo = all.endSeq - 1
    const aroundSeq = seqOfPlace(log, view, request)
    const isEnough = (): boolean => Boolean(parts[0]?.stored) && placeWindow(view, parts, request, aroundSeq).isFull
    const isDone = await open.advance({ aroundSeq, isCancelled, isEnough }, signal)
    const { matches, total, anchorIndex, firstIndex, endIndex, stretch } = placeWindow(view, parts, request, aroundSeq)
    const rows = [...matches.between(firstIndex, endIndex)].map((at) => shownRow(log, rowAt(at, log.zone), at))
    if (all.losses !== losses) continue

    const scannedCount = parts.filter((part) => view.scannedEnd(part) !== null).length
    const share = isListed ? Math.min(scannedCount, parts.length - 1) / parts.length : 0
    const unlistedUntil = isListed ? null : (parts[0]?.firstLoggedAt ?? null)
    return {
      logId: log.ring.id,
      version: isListed && isDone ? version : null,
      progress: isListed && isDone && scannedCount === parts.length ? null : share,
      rows,
      scanned: { from: stretch.before?.lastLoggedAt ?? unlistedUntil, to: stretch.after?.firstLoggedAt ?? null },
      firstIndex,
      anchorIndex,
      total,
      heldBack: matches.length - total,
      matchingEntries: matches.entryCount,
      heldEntries: all.entryCount,
      evictedEntries: evictedGap(log, view.range.fromSeq)?.count ?? 0,
      firstSeq: all.firstSeq,
      oldestLoggedAt: isListed ? (all.all[0]?.firstLoggedAt ?? null) : null,
      lastSeq: frozenAt ?? Math.max(scannedTo, matches.seqAt(total - 1) ?? 0),
      zone: log.zone.name,
      state: log.state,
      problem: log.problem?.wording ?? null,
      notStored: log.notStored,
    }
  }
}

/** `view` is narrowed to the text already. */
export function findHits(
  log: RingLog,
  view: LogView,
  { boundary, frozenAt }: FindRequest,
  signal: AbortSignal,
): Promise<Hits> {
  return view.read(signal, (matches) => {
    const hits = matches.withoutMarkers()
    const count = frozenAt === null ? hits.length : hits.countBefore(frozenAt + 1)
    const before = Math.min(count, hits.countBefore(boundary))
    const positions = [0, before - 1, before, count - 1].filter((position) => position >= 0 && position < count)
    const nearest = positions.flatMap((position) => hits.seqAt(position) ?? [])
    return { count, before, nearest, firstSeq: partsOf(log).firstSeq }
  })
}

export function readMarkers(
  log: RingLog,
  view: LogView,
  afterSeq: number,
  signal: AbortSignal,
): Promise<{ rows: ShownRow[]; hasMore: boolean }> {
  const read = async (matches: MatchList): Promise<{ rows: ShownRow[]; hasMore: boolean }> => {
    const pacer = new Pacer(signal)
    const rows: ShownRow[] = []
    for (const { part, markers } of matches.marked) {
      for (const row of markers) {
        if (part.firstSeq + row <= afterSeq) continue
        if (rows.length === MAX_MARKER_ROWS) return { rows, hasMore: true }
        rows.push(markerRowAt({ part, row }, log.zone))
      }
      if (pacer.isDue) await pacer.pause()
    }
    return { rows, hasMore: false }
  }
  return view.read(signal, read, afterSeq + 1)
}
