// The one way to read a log. Requests and answers are plain data, so what answers may be in another thread or on disk.
// A `Message` among them crosses a thread as it does to the panel, through `encodeMessages`.

import type { KnownValues, Level } from '@droiddeck/android'
import type { Axis, Histogram, Life, LivesRequest, RowsWithin } from './axis.ts'
import type { Gap } from './gaps.ts'
import type { MarkedBatch, MarkedRequest } from './marked-rows.ts'
import type { PatternRequest, PatternSummary } from './patterns.ts'
import type { Row, RowPosition } from './rows.ts'
import type {
  FollowRequest,
  LogQuery,
  LogWait,
  RowPage,
  RowsRequest,
  SearchRequest,
  SearchResult,
  WaitRequest,
} from './searches.ts'
import type { Completeness, LogStatus } from './status.ts'
import type {
  ExportChunk,
  ExportRequest,
  FindRequest,
  Hits,
  LogWindow,
  ShownRow,
  View,
  WindowRequest,
} from './views.ts'

/**
 * Names a device's log or an opened file. Its rows are numbered from 1 by `seq`, which orders them. A `stamp` is the
 * device's time, which is only shown or searched by. A `loggedAt` is on this computer's clock, and never decreases.
 */
export type SourceId = string & { readonly brand: 'SourceId' }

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

export interface LocatedRow extends RowPosition {
  stamp: number
  row: Row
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

export interface Excerpt {
  rows: Row[]
  /** The row at which the crash's report starts. */
  crashSeq: number
  /** Entries of the stretch that did not fit. The ones nearest to the crash are kept. */
  leftOut: number
  /** Those that lie before the first row. The others are rows. */
  gaps: Gap[]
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

  /** Throws what a search would throw for a faulty query. */
  check(source: SourceId, where: LogQuery): Promise<void>
  /** Some of the matches among the rows that the log has at the call, with their count and the gaps. */
  search(source: SourceId, request: SearchRequest, signal: AbortSignal): Promise<SearchResult>
  /** All matches among the rows that the log has at the call, the oldest first. Gaps and events are among them. */
  rows(source: SourceId, request: RowsRequest, signal: AbortSignal): AsyncIterable<RowPage>
  /** The matches among the rows that the log has at the call, grouped by their messages. */
  patterns(source: SourceId, request: PatternRequest, signal: AbortSignal): Promise<PatternSummary>
  /**
   * Gives each match of a device's log once, in batches with their gaps, until `where.until` has passed. Call it while
   * the log is held.
   */
  follow(source: SourceId, request: FollowRequest, signal: AbortSignal): AsyncIterable<SearchResult>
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
   * backlog is given when all of it is in, since only then is it dated. A subscriber that lags reads the history.
   * Without one, evicted rows are kept for it, up to a limit beyond which they are reported as missed. It starts no
   * capture.
   * With `kinds`, a batch that has no rows and no new state may come late, unless `status` is called.
   */
  subscribe(source: SourceId, request: MarkedRequest, signal: AbortSignal): AsyncIterable<MarkedBatch>

  histogram(
    source: SourceId,
    request: Axis & { buckets: number; app: string | null },
    signal: AbortSignal,
  ): Promise<Histogram>
  /**
   * These apps' processes on a stretch of a timeline. One whose end is not logged lasts until its successor, a reboot,
   * or `now`. One that is silent from a million entries before the stretch on is left out.
   */
  lives(source: SourceId, request: LivesRequest): Promise<Life[]>
  /** The rows of a stretch or a moment of a timeline. */
  rowsWithin(source: SourceId, axis: Axis): Promise<RowsWithin>
  /** Entries of a level and above, in groups. The largest group comes first. */
  summary(
    source: SourceId,
    request: { by: 'tag' | 'buffer'; level?: Level; fromSeq?: number },
    signal: AbortSignal,
  ): Promise<EntryGroup[]>
  /** The values that a query's keys can take in this log's recent rows, for completion. */
  vocabulary(source: SourceId, signal: AbortSignal): Promise<KnownValues>

  /** The rows around one of a view. A slow query gives what it has found so far, and goes on at the next request. */
  window(source: SourceId, request: WindowRequest, signal: AbortSignal): Promise<LogWindow>
  /** A view's entries that hold a text. */
  find(source: SourceId, request: FindRequest, signal: AbortSignal): Promise<Hits>
  /** A view's gaps and events after a row. */
  markers(
    source: SourceId,
    request: { view: View; after: number },
    signal: AbortSignal,
  ): Promise<{ rows: ShownRow[]; hasMore: boolean }>
  /** A view as it stands at the call, as text, gaps included. */
  export(source: SourceId, request: ExportRequest, signal: AbortSignal): AsyncIterable<ExportChunk>
}
