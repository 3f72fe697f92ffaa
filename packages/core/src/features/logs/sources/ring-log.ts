import type { Message } from '@droiddeck/messages'
import type { Changes } from '../../../kernel/async/changes.ts'
import type { DroidDeckError } from '../../../kernel/error.ts'
import type { LogHistory } from '../history/log-history.ts'
import type { SearchedLog } from '../search/view.ts'
import type { Gap } from '../store/gaps.ts'
import type { CaptureState, LogStatus } from '../store/status.ts'

/** A ring, with what is known about its rows. A device's log is one, and so is an opened file. */
export interface RingLog extends SearchedLog {
  /** The rows on disk. null for a log that is in memory only. */
  readonly history: LogHistory | null
  /** Why rows are not being stored, though the settings ask for that. */
  readonly notStored: Message | null
  /** The first row of the boot in which this process began to capture. */
  readonly sessionFirstSeq: number
  readonly opened?: LogStatus['opened']
  readonly changes: Changes
  readonly state: CaptureState
  readonly problem: DroidDeckError | null
  readonly timesLive: number
  readonly clearedSeq: number
  readonly bootFirstSeq: number
  /** The stamp before which the device may have overwritten lines by the time capture began. */
  readonly wholeFrom: number | null
  readonly isClosed: boolean
  /** null if the device does not tell. */
  bootIdAt(seq: number): string | null
  /** The stretch since capture stopped, while it is stopped. */
  openGap(): Gap | null
  /** The stretch from a stamp to `wholeFrom`, or to `firstStamp` if the device's buffers were whole. */
  gapBeforeCapture(since: number, firstStamp?: number | null): Gap | null
}
