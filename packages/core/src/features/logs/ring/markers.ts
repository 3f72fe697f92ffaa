/** One life of one pid. Its name may be learnt after its first entries, which then all gain it. */
export interface LoggedProcess {
  readonly pid: number
  uid: number
  name: string | null
  package: string | null
}

/**
 * - `interrupted`: reading stopped, and the device no longer had the entries at which it stopped.
 * - `paused`: nobody was reading, under `capture: on-demand`.
 * - `reboot`: what the device logged last before it went down may be missing.
 * - `malformed`: the device sent bytes that are no entry.
 */
export type GapReason = 'interrupted' | 'paused' | 'reboot' | 'malformed'

export interface GapMarker {
  kind: 'gap'
  reason: GapReason
  from: number | null
  /** It may lie after the rows that follow, if those are of a buffer that lost nothing. */
  to: number
  skippedBytes: number | null
}

/** A row that is not an entry. */
export type Marker =
  | GapMarker
  | { kind: 'cleared' }
  | { kind: 'process-started' | 'process-ended'; process: LoggedProcess; reason: string | null }
