import type { Changes } from '../../../kernel/async/changes.ts'
import type { DeviceFacts } from '../history/records.ts'
import type { CaptureState } from '../store/status.ts'
import type { LogAnswers } from './methods.ts'

/** Where a device's log is for now: captured in this thread, read from disk, or in another process. */
export interface LogSite extends LogAnswers {
  readonly state: CaptureState
  /** Whenever `state` or `isReady` may have changed. */
  readonly changes: Changes
  /** Aborts once nothing more is answered here. */
  readonly left: AbortSignal
  /** Asked before each call, which waits while it is false. */
  isReady(): boolean
  setWanted(isWanted: boolean): void
  /** For a site that stores them. */
  noteFacts?(facts: DeviceFacts): void
  /** Calls that are under way, and later ones, end with a `Redirect`. */
  leave(): void
  /** Without `leave`, subscriptions get what is left, and end. */
  close(): Promise<void>
}
