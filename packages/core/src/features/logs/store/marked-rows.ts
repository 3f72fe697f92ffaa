// Rows that ingest marks, and that are found without a search.

import type { CrashLine } from '@droiddeck/android'
import type { Gap } from './gaps.ts'
import type { LoggedProcess, RowPosition } from './rows.ts'
import type { LogStatus } from './status.ts'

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

export interface MarkedRows {
  crashLines: CrashLineRow[]
  gaps: GapRow[]
  processStarts: (RowPosition & { process: LoggedProcess })[]
}

export interface MarkedRequest {
  /** The lists that are not named stay empty. */
  kinds: readonly (keyof MarkedRows)[]
  /** By default, the status's `recentFirstSeq`. */
  fromSeq?: number
}

export interface MarkedBatch extends MarkedRows {
  /** Rows that were evicted or damaged before they were read. Any of them may have been of the kinds that were asked for. */
  missed: Gap | null
  /** Every row before this one has now been given, or been reported as missed. */
  endSeq: number
  status: LogStatus
}
