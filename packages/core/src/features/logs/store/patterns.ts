// A stretch of a log, with its messages grouped by what they have in common.

import type { Level } from '@droiddeck/android'
import type { LogQuery, SearchResult } from './searches.ts'

export interface PatternRequest {
  where: LogQuery
  fromSeq?: number
  /** The first row that is left out. By default, the log's end. */
  endSeq?: number
  /** Of the patterns to give. */
  limit: number
}

export interface Occurrence {
  time: string
  loggedAt: number
  cursor: string
}

export interface MessagePattern {
  level: Level
  tag: string
  /** The start of the message's first line, with `#` for each number and id. */
  pattern: string
  count: number
  /** Whether `comparedWith` lacks it. null where there was nothing to compare with. */
  isNew: boolean | null
  first: Occurrence
  last: Occurrence
  /** The start of the message at `last`. */
  example: string
}

export interface PatternSummary extends Pick<SearchResult, 'total' | 'gaps' | 'gapsTotal' | 'searched' | 'nextCursor'> {
  /** The new ones come first, and then the most frequent. */
  patterns: MessagePattern[]
  /** How many were found, of which `patterns` has the first. */
  patternCount: number
  /** Matches that no pattern counts, since there were too many matches or patterns. The newest are grouped first. */
  ungrouped: number
  /** The stretch just before the one that was asked for. */
  comparedWith: { from: string; to: string; entries: number } | null
}
