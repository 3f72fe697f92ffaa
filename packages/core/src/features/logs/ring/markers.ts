import type { LogBuffer } from '@droiddeck/android'

/** One life of one pid. Its name may be learnt after its first entries, which then all gain it. */
export interface LoggedProcess {
  readonly pid: number
  uid: number
  name: string | null
  package: string | null
}

/**
 * - `interrupted`: logd overwrote or cleared lines before they were read.
 * - `dropped`: liblog dropped a process's lines, since logd did not take them in time.
 * - `pruned`: up to Android 11, logd removed a noisy process's lines from the middle of a buffer.
 * - `identical`: up to Android 11, logd left out repeats of the line before.
 * - `paused`: nobody was reading, under `capture: on-demand`.
 * - `reboot`: what the device logged last before it went down may be missing.
 * - `malformed`: the device sent bytes that are no entry.
 */
export type GapReason = 'interrupted' | 'dropped' | 'pruned' | 'identical' | 'paused' | 'reboot' | 'malformed'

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
