// The one way to read a log. Requests and answers are plain data, so what answers may be in another thread or on disk.
import type { CrashLine, Level, LogBuffer } from '@droiddeck/android'
import type { ErrorCode } from '../../../kernel/error.ts'
import type { CaptureState } from '../capture/reader.ts'
import type { Excerpt } from '../excerpt.ts'
import type { SearchResult } from '../log-search.ts'
import type { LogWait } from '../log-wait.ts'
import type { Gap } from '../ring/gaps.ts'
import type { LoggedProcess } from '../ring/markers.ts'
import type { Row } from '../ring/rows.ts'
import type { Life } from '../time-lookup.ts'

/**
 * Names a device's log or an opened file. Its rows are numbered from 1 by `seq`, which orders them. A `stamp` is the
 * device's time, which is only shown or searched by. A `loggedAt` is on this computer's clock, and never decreases.
 */
export type SourceId = string & { readonly brand: 'SourceId' }

export interface LogStatus {
  /** Rises with every change. */
  version: number
  state: CaptureState
  /** How often capture has become live. A rise tells of an outage that was too short to be seen in `state`. */
  timesLive: number
  /** Why capture is interrupted. */
  problem: { code: ErrorCode; message: string } | null
  /** The oldest row that is still held. */
  firstSeq: number
  /** The number that the next row will get. */
  endSeq: number
  /** Reading from it gives only rows that are yet to come. */
  nextCursor: string
  /** The first row after the device's log was last cleared. */
  clearedSeq: number
  /** The present boot. null if the device does not tell. A file's boots are numbered. */
  bootId: string | null
  /** The first row of the present boot that is held, or will be. */
  bootFirstSeq: number
  heldEntries: number
  evictedEntries: number
  /** The lowest stamp of any row that is held. */
  earliestStamp: number | null
  /** The time on the device's clock. For a file, its last stamp. */
  now: number
}

/**
 * - `caught-up`: the log has the device's backlog, and its processes are named. While capture is interrupted, this
 *   settles for what is held, and throws if that is nothing.
 * - `settled`: no backlog is being read, and every feared loss has its count.
 * - `flushed`: the lines that logcat holds back are in, and every feared loss has its count.
 * - `confirmed`: the log has all that the device logged until now, or a gap. An answer of "none" needs this.
 */
export type Completeness = 'caught-up' | 'settled' | 'flushed' | 'confirmed'

/** Entries that meet every condition that is given. A fault in one is an ARGS_INVALID that names its field. */
export interface LogQuery {
  /** In Android Studio's language. */
  query?: string | undefined
  /** Exact. It is also what `package:mine` means. */
  package?: string | undefined
  /** Exact. */
  tag?: string | undefined
  /** This level and above. */
  level?: Level | undefined
  /** One that is not captured has no entries. */
  buffer?: LogBuffer | undefined
  /** Text in the tag or the message, in the same case. */
  keyword?: string | undefined
  /** As `grep -E` on the threadtime line or the message. */
  filter?: string | undefined
  /** As plain text and, if it is one, as a regular expression. */
  pattern?: string | undefined
  /** Stamps, both included. */
  since?: number | undefined
  until?: number | undefined
  /** For an agent, which neither reads nor finds the commands and URLs that the device logged. */
  cutsTypedInput?: boolean
}

export interface SearchRequest {
  where: LogQuery
  fromSeq?: number
  limit: number
  /** Which end of the matches to give. */
  take: 'oldest' | 'newest'
  /** The answer is "none" only once the device has confirmed that nothing is on its way. */
  confirmsNone?: boolean
}

export interface RowPage {
  rows: Row[]
  /** Rows before these that were asked for, and are no longer held. */
  missed: Gap | null
  /** Where to read on from. */
  endSeq: number
}

export interface WaitRequest {
  where: LogQuery
  /** Look after this row. */
  cursor?: string | undefined
  /** Without a cursor, look from this time on this computer's clock. null for now. */
  loggedFrom: number | null
}

export interface CrashStamp {
  logTime: number | null
  pid: number | null
  /** null for any boot. */
  bootId: string | null
}

/** A row by its number, by a cursor of any log, by the crash whose report it opens, or by its stamp and its text. */
export type RowTarget =
  | { seq: number }
  | { cursor: string }
  | { crash: CrashStamp; exceptBoots?: readonly string[] }
  | { stamp: number; line: string }

export interface RowPosition {
  seq: number
  cursor: string
  bootId: string | null
  loggedAt: number
}

export interface LocatedRow extends RowPosition {
  stamp: number
  row: Row
}

export interface CrashLineRow extends CrashLine, RowPosition {
  /** The stamp. */
  time: number
  /** As it was known when the line was read. `locate` gives a name or a package that has come since. */
  process: LoggedProcess
}

export interface GapRow extends Pick<RowPosition, 'seq' | 'cursor'> {
  gap: Gap
  /** On this computer's clock. */
  beganAt: number
  endedAt: number
}

/** The few rows that ingest marks, and that are found without a search. */
export interface MarkedRows {
  crashLines: CrashLineRow[]
  gaps: GapRow[]
  processStarts: (RowPosition & { process: LoggedProcess })[]
}

export interface MarkedRequest {
  /** The lists that are not named stay empty. */
  kinds: readonly (keyof MarkedRows)[]
  fromSeq?: number
}

export interface MarkedBatch extends MarkedRows {
  /** Rows that were evicted unread. Any of them may have been of the kinds that were asked for. */
  missed: Gap | null
  /** Every row before this one has now been given, or been reported as missed. */
  endSeq: number
  status: LogStatus
}

/** With neither `loggedFrom` nor `fromSeq`, all gaps in what is held. */
export interface GapRequest {
  /** On this computer's clock. `fromSeq` overrides it. */
  loggedFrom?: number | null
  fromSeq?: number | null
  /** Only those in which a crash may have gone unseen. */
  mayHideCrash?: boolean
  /** Evicted rows count as a gap too, which comes first. */
  withEvicted?: boolean
}

/** A stretch of a timeline, which has one setting of the device's clock throughout. */
export interface Axis {
  from: number
  to: number
  /** That clock less this computer's. */
  skewMs: number
}

export interface Histogram {
  /** Each entry is counted at its bucket times `PRIORITIES`, plus its priority. */
  counts: Uint32Array
  /** Where lines may be missing, the log's two ends included. */
  gaps: { from: number; to: number; message: Gap['message'] }[]
}

export interface EntryGroup {
  /** The tag or the buffer. */
  name: string
  count: number
  /** The highest. */
  level: Level
  /** Of the oldest. */
  firstLoggedAt: number
  /** The first line of the latest, without any command or URL. */
  example: string
}

export interface ExcerptRequest {
  crash: CrashStamp & { package: string | null }
  beforeMs: number
  afterMs: number
}

/** Every method fails with DEVICE_NOT_FOUND once its source is closed. */
export interface LogStore {
  status(source: SourceId): Promise<LogStatus>
  /** Call it while the log is held. */
  waitUntil(source: SourceId, completeness: Completeness, signal: AbortSignal): Promise<LogStatus>

  /**
   * The number of a cursor's row, or of the first row that was logged at a time or later. That row may have been
   * evicted, or be yet to come. It refuses a cursor that is malformed or of another log.
   */
  seqOf(source: SourceId, at: { cursor: string } | { loggedFrom: number }): Promise<number>
  /** One answer for each target: null where the log does not hold such a row. */
  locate(source: SourceId, targets: readonly RowTarget[], signal: AbortSignal): Promise<(LocatedRow | null)[]>

  /** Some of the matches among the rows that the log has at the call, with their count and the gaps. */
  search(source: SourceId, request: SearchRequest, signal: AbortSignal): Promise<SearchResult>
  /** All matches among the rows that the log has at the call, the oldest first. Gaps and events are among them. */
  rows(source: SourceId, request: { where: LogQuery; fromSeq?: number }, signal: AbortSignal): AsyncIterable<RowPage>
  /**
   * Holds a device's log, and follows it until an entry matches or `timeUp` aborts. What is there already is searched
   * in full, however long that takes.
   */
  waitForEntry(source: SourceId, request: WaitRequest, signal: AbortSignal, timeUp: AbortSignal): Promise<LogWait>
  /** The rows around a crash, cut down to a size that can be stored. null if the log does not hold the crash. */
  excerpt(source: SourceId, request: ExcerptRequest, signal: AbortSignal): Promise<Excerpt | null>

  /** Where lines may be missing. The time before capture began, and since it stopped, are among these. */
  gaps(source: SourceId, request: GapRequest): Promise<Gap[]>
  /** Those that the log holds now. */
  marked(source: SourceId, request: MarkedRequest): Promise<MarkedBatch>
  /**
   * Gives each marked row once: a batch at once, and another after every change, until the source is closed. A
   * backlog is given when all of it is in, since only then is it dated. Rows that are evicted while the subscriber
   * lags are kept for it, up to a limit beyond which they are reported as missed. It starts no capture.
   */
  subscribe(source: SourceId, request: MarkedRequest, signal: AbortSignal): AsyncIterable<MarkedBatch>

  histogram(
    source: SourceId,
    request: Axis & { buckets: number; app: string | null },
    signal: AbortSignal,
  ): Promise<Histogram>
  /** These apps' processes on a timeline. One whose end is not logged lasts until its successor, a reboot, or `now`. */
  lives(source: SourceId, request: { apps: readonly string[]; now: number; skewMs: number }): Promise<Life[]>
  /** Entries of a level and above, in groups. The largest group comes first. */
  summary(
    source: SourceId,
    request: { by: 'tag' | 'buffer'; level?: Level; fromSeq?: number },
    signal: AbortSignal,
  ): Promise<EntryGroup[]>
}
