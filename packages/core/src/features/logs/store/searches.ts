// What a search asks and gives.

import type { Level, LogBuffer } from '@droiddeck/android'
import type { Gap } from './gaps.ts'
import type { Entry, LogEvent, Row } from './rows.ts'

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
  /** The first row that is left out. By default, the log's end. */
  endSeq?: number
  limit: number
  /** Which end of the matches to give. */
  take: 'oldest' | 'newest'
  /** The answer is "none" only once the device has confirmed that nothing is on its way. */
  confirmsNone?: boolean
}

export interface SearchResult {
  /** Entries that match, in all that was searched. */
  total: number
  truncated: boolean
  entries: (Entry & { cursor: string; loggedAt: number })[]
  /** One that lies before the log's first row or after its last has no position. */
  gaps: (Gap & { cursor: string | null; loggedAt: number | null })[]
  /** How many of those there are. Of over a thousand, `gaps` has the latest, and left-out repeats give way first. */
  gapsTotal: number
  /** Process starts and ends among the entries. */
  events: (LogEvent & { cursor: string; loggedAt: number })[]
  /** How many of those there are. `events` has the latest. */
  eventsTotal: number
  nextCursor: string
  /** Before `wholeFrom`, some of the device's buffers may have been overwritten by the time capture began. */
  searched: { from: string | null; to: string | null; rows: number; wholeFrom: string | null }
}

export interface FollowRequest {
  where: LogQuery
  fromSeq: number
  /** Of the matches in one batch. The newest are given. */
  limit: number
}

export type RowsRequest = Pick<SearchRequest, 'where' | 'fromSeq' | 'endSeq'>

export interface RowPage {
  rows: Row[]
  /** One for each row. */
  loggedAts: number[]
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

export interface LogWait {
  entry: SearchResult['entries'][number] | null
  /** Where lines may be missing from what was watched. */
  gaps: SearchResult['gaps']
  nextCursor: string
}
