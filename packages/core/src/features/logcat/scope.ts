// Which rows of one log a request covers.
import { allTerms, parseQuery } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { type LogQuery, type LogStatus, type LogStore, type SourceId, timeRange } from '../logs/index.ts'
import { logIdOf, type Positions } from './cursors.ts'
import { clockOf, type SelectedLog } from './selection.ts'

const DAY_MS = 24 * 3_600_000
/** With no start given, a search takes no longer over a week's history than over a full ring. */
const MAX_RECENT_ROWS = 1_000_000
/** After one of these, the device had let go of the lines before it. */
const BREAKS: readonly string[] = ['paused', 'interrupted', 'reboot']

export interface LogRequest {
  filters: Omit<LogQuery, 'since' | 'until'>
  since?: string | undefined
  until?: string | undefined
  /** A cursor. */
  after: Positions | null
}

export interface Scope {
  source: SourceId
  /** What its cursors start with. */
  logId: string
  where: LogQuery
  /** What `since` and `until` were read as. */
  since: string | null
  until: string | null
  /** null where the request names no start. */
  fromSeq: number | null
  /** Why the log is in memory only, though the settings ask for a history. */
  notStored: Message | null
}

export interface Start {
  fromSeq: number
  /** Rows before it that the log holds, and that a start would have reached. */
  olderRows: number
}

/** It throws for a bad query, time or cursor. */
export async function scopeOf(
  store: LogStore,
  log: SelectedLog,
  source: SourceId,
  request: LogRequest,
): Promise<Scope> {
  const status = await store.status(source)
  const clock = clockOf(log, status)
  const range = log.file ? log.file.times.range(request) : timeRange(request, clock)
  const where = { ...request.filters, ...range }
  await store.check(source, where)
  const ownId = logIdOf(status.nextCursor)
  const logId = log.file?.logId ?? ownId
  const afterSeq = request.after?.get(logId)
  if (afterSeq !== undefined) await store.seqOf(source, { cursor: `${ownId}:${afterSeq}` })
  // A log that a cursor does not name has appeared since, so all of it is unread.
  const hasStart = request.after !== null || request.since !== undefined || request.until !== undefined
  const shown = (stamp: number | undefined): string | null => (stamp === undefined ? null : clock.zone.formatIso(stamp))
  const fromSeq = hasStart || log.file ? (afterSeq ?? 0) + 1 : null
  return {
    source,
    logId,
    where,
    since: shown(range.since),
    until: shown(range.until),
    fromSeq,
    notStored: status.notStored,
  }
}

/** When a log that is not being read ended. */
async function endOf(store: LogStore, source: SourceId, status: LogStatus, signal: AbortSignal): Promise<number> {
  const [last] = status.state === 'live' ? [] : await store.locate(source, [{ seq: status.endSeq - 1 }], signal)
  return last?.loggedAt ?? Date.now()
}

/** The last day, and before that as far as capture reaches back without a break. So the device's own buffers are in it. */
async function recentSeq(
  store: LogStore,
  source: SourceId,
  status: LogStatus,
  isAlone: boolean,
  signal: AbortSignal,
): Promise<number> {
  const { opened, firstSeq, endSeq } = status
  const floor = Math.max(1, endSeq - MAX_RECENT_ROWS)
  // What was read from the device within the day is recent, whatever its date.
  const readSeq = opened && opened.at > Date.now() - DAY_MS ? opened.endSeq : endSeq
  if (readSeq <= Math.max(floor, firstSeq)) return floor
  const endedAt = await endOf(store, source, status, signal)
  if (!isAlone && endedAt < Date.now() - DAY_MS) return readSeq
  const dayAgo = endedAt - DAY_MS
  const daySeq = Math.min(readSeq, await store.seqOf(source, { loggedFrom: dayAgo }))
  if (daySeq <= Math.max(floor, firstSeq)) return floor
  const { gaps } = await store.marked(source, { kinds: ['gaps'], fromSeq: floor })
  const lastBreak = gaps.findLast(({ gap, beganAt }) => beganAt < dayAgo && BREAKS.includes(gap.reason))
  return Math.min(daySeq, lastBreak?.seq ?? floor)
}

/** Call it once the log has caught up. Among several logs, one that ended over a day ago has no recent rows. */
export async function startOf(store: LogStore, scope: Scope, isAlone: boolean, signal: AbortSignal): Promise<Start> {
  const { source, where } = scope
  if (scope.fromSeq !== null) return { fromSeq: scope.fromSeq, olderRows: 0 }
  const status = await store.status(source)
  const hasAge = allTerms(parseQuery(where.query ?? '')).some(({ type }) => type === 'age')
  const fromSeq = Math.max(status.clearedSeq, hasAge ? 1 : await recentSeq(store, source, status, isAlone, signal))
  return { fromSeq, olderRows: Math.max(0, fromSeq - status.firstSeq) }
}
