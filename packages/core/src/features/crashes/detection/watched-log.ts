import type { Device } from '../../devices/index.ts'
import type { SourceId } from '../../logs/index.ts'
import type { CrashReport, CrashRow } from '../history/crash-row.ts'

export interface WatchedLog {
  device: Device
  source: SourceId
}

/** Is told of the crashes that one watcher finds. Its signal aborts when that watcher closes. */
export interface CrashListener {
  /** Called as soon as the log's crashes are stored, for what cannot wait. */
  onLogged(rows: readonly CrashRow[], signal: AbortSignal): void
  /**
   * Called with one batch at a time of the crashes that any source has added or changed. `caughtUp` waits for it, and
   * its failure is among the watcher's problems. A batch that finds the store locked comes again.
   */
  onStored(ids: readonly number[], signal: AbortSignal): Promise<void>
}

/** Where and when a report's crash happened. `time` is the device's stamp. */
export function originOf(
  { device, deviceKey }: { device: Device; deviceKey: number },
  time: number,
): Pick<CrashReport, 'deviceKey' | 'serial' | 'simulated' | 'time'> & { timeText: string } {
  return { deviceKey, serial: device.serial, simulated: device.simulated, time, timeText: device.zone.formatIso(time) }
}
