// A catch-up reads what a device has recorded by itself, for the crashes that its log no longer holds and the traces
// that it never held.
import { DroidDeckError } from '../../../kernel/error.ts'
import type { LogStore } from '../../logs/index.ts'
import type { CrashHistory } from '../history/history.ts'
import { messages } from '../messages.ts'
import type { WatchedLog } from './watched-log.ts'

export interface CatchUp extends WatchedLog {
  deviceKey: number
  logStore: LogStore
  history: CrashHistory
  /** False if `logBuffers` leaves out some crashes. */
  readsCrashBuffers: boolean
  signal: AbortSignal
  /** Runs a command under a deadline. */
  run(argv: readonly string[]): Promise<string>
  /** Is given the crashes that the catch-up has added or changed. */
  onStored(ids: number[]): void
}

/** dumpsys exits with 0 when a service is missing or too slow. */
export function checkedDump(dump: string, heading: string): string {
  if (dump.includes(heading) && !/^\*\*\* SERVICE .* DUMP TIMEOUT/m.test(dump)) return dump
  const answer = dump.trim().split('\n').at(-1)?.slice(0, 200)
  throw new DroidDeckError('APP_FAILED', answer ? messages.dumpsysAnswered({ answer }) : messages.dumpsysSilent())
}
