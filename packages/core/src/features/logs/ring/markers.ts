import type { LogBuffer } from '@droiddeck/android'
import type { GapReason } from '../store/gaps.ts'
import type { LoggedProcess } from '../store/rows.ts'

export interface GapFacts {
  reason: GapReason
  /** On the device's clock. */
  from: number | null
  /** It may lie after the rows that follow, if those are of a buffer that lost nothing. */
  to: number
  /** When it ended, on the clock of the rows' `loggedAt`. */
  endedAt: number
  /** Lines, or bytes for `malformed`. null where Android does not tell. */
  count: number | null
  /** False for a count that was taken while the log flowed, and may be a little off. */
  isCountExact: boolean
  /** Whose lines they were, where Android tells. */
  process: LoggedProcess | null
  buffers: readonly LogBuffer[] | null
  /** For `identical`, the row of which they were repeats. */
  repeatedSeq: number | null
  /** A suspected gap that turned out to have lost nothing. Its row stays, and no reader is shown it. */
  isWithdrawn: boolean
}

export interface GapMarker extends GapFacts {
  readonly kind: 'gap'
  readonly seq: number
}

/** A row that is not an entry. */
export type Marker =
  | GapMarker
  | { kind: 'cleared' }
  | { kind: 'process-started' | 'process-ended'; process: LoggedProcess; reason: string | null }
