import type { LogEntry } from '@droiddeck/simulator'

/** A rig device's logd. Requests take effect in the order in which they are made, awaited or not. */
export interface DeviceLog extends AsyncDisposable {
  add(entries: readonly LogEntry[]): Promise<void>
  /** Writes one process's lines through liblog while logd runs on. */
  writeThroughLiblog(entries: readonly LogEntry[]): Promise<void>
  /** Writes one process's lines through liblog while logd gets no turn. Gives how many, the first ones, got through. */
  flood(entries: readonly LogEntry[]): Promise<number>
  /** Runs logcat on the device's side of adbd, and gives what it prints. */
  logcat(args: string[], uid: number): Promise<string>
  stop(): Promise<void>
  restart(): Promise<void>
}

export interface LogSetup {
  /** The device's root folder on this machine. */
  root: string
  sdk: number
  size: number
}
