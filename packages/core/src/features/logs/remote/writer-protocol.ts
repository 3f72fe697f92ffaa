// What the writer of a log and a client in another process say to each other.
import type { Config } from '../../../settings/settings.ts'
import type { CaptureState } from '../store/status.ts'
import type { LogAnswers } from './methods.ts'

export interface WriterReport {
  state: CaptureState
  buffers: Config['logBuffers']
  /** Whether the device answers the writer, and with which boot. */
  isOnline: boolean
  bootId: string | null
}

export interface WriterApi extends LogAnswers {
  want(isWanted: boolean): void
}

export interface ClientApi {
  /** At once, after every change, and as a heartbeat. */
  report(report: WriterReport): void
}
