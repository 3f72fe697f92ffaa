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

/** A row that is not an entry. A gap's row has the time of its end, and `from` is that of its start. */
export type Marker =
  | { kind: 'gap'; reason: GapReason; from: number | null; skippedBytes: number | null }
  | { kind: 'cleared' }
  | { kind: 'process-started' | 'process-ended'; process: LoggedProcess; reason: string | null }
