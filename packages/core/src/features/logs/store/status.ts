import type { Message } from '@droiddeck/messages'
import type { ErrorCode } from '../../../error-codes.ts'

/** `loading` while the device's backlog is read, and `live` from then on. */
export type CaptureState = 'loading' | 'live' | 'interrupted' | 'paused'

export interface LogStatus {
  /** Rises with every change. */
  version: number
  state: CaptureState
  /** How often capture has become live. A rise tells of an outage that was too short to be seen in `state`. */
  timesLive: number
  /** Why capture is interrupted. */
  problem: { code: ErrorCode; wording: Message } | null
  /** Why rows are not being stored, though the settings ask for that. */
  notStored: Message | null
  /** The oldest row that is still held. */
  firstSeq: number
  /** The number that the next row will get. */
  endSeq: number
  /** Reading from it gives only rows that are yet to come. */
  nextCursor: string
  /** The first row after the device's log was last cleared. */
  clearedSeq: number
  /** The present boot. null if the device does not tell. A file's boots are numbered. */
  bootId: string | null
  /** The first row of the present boot that is held, or will be. */
  bootFirstSeq: number
  /**
   * Where a read without bounds starts, if it is to stay cheap: in the boot in which this capture began, and at most a
   * million entries back. For a log that is not stored it is 1.
   */
  recentFirstSeq: number
  /** When its present writer began, and with which row. null for a log that nobody writes. */
  opened: { at: number; endSeq: number } | null
  heldEntries: number
  evictedEntries: number
  /** The lowest stamp in the blocks from `recentFirstSeq` on. */
  earliestRecentStamp: number | null
  /** The time on the device's clock. For a file, its last stamp. */
  now: number
  /** The device's, with its offset at `now`. */
  zone: { name: string | null; offsetMinutes: number }
}

/**
 * - `caught-up`: the log has the device's backlog, and its processes are named. While capture is interrupted, this
 *   settles for what is held, and throws if that is nothing.
 * - `settled`: no backlog is being read, and every feared loss has its count.
 * - `flushed`: the lines that logcat holds back are in, and every feared loss has its count.
 * - `confirmed`: the log has all that the device logged until now, or a gap. An answer of "none" needs this.
 */
export type Completeness = 'caught-up' | 'settled' | 'flushed' | 'confirmed'

/** The first part of the log's cursors. A source may become another log, whose rows have other numbers. */
export const logIdOf = ({ nextCursor }: LogStatus): string => nextCursor.slice(0, nextCursor.indexOf(':'))
