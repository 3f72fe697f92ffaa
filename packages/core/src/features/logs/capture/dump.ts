import { commands, type LogBuffer } from '@droiddeck/android'
import type { LogRing } from '../ring/ring.ts'
import type { CapturedDevice, DeviceLink } from './captured-device.ts'
import { runLogcat } from './logcat-process.ts'

/** A backlog from before the clock was set back may pass through the present, but does not stay in it for so long. */
const PRESENT_FOR_MS = 1000

export interface Dump {
  device: CapturedDevice
  link: DeviceLink
  ring: LogRing
  buffers: readonly LogBuffer[]
  consume(data: Buffer): void
}

/**
 * Reads what the device holds. `logcat -d` ends only when it has caught up, which on a link that is slower than the log
 * is never. So it is cut off once it brings lines that were logged after it began. Says whether it ended by itself.
 */
export async function dumpLog({ device, link, ring, buffers, consume }: Dump, signal: AbortSignal): Promise<boolean> {
  const firstSeq = ring.endSeq
  const startStamp = device.now()
  const endless = new AbortController()
  let presentSince: number | null = null
  const watch = (data: Buffer): Promise<void> | undefined => {
    if (endless.signal.aborted) return
    consume(data)
    const stamp = ring.lastStamp(firstSeq)
    const isPresent = stamp !== null && stamp > startStamp && stamp <= device.now() + link.clockErrorMs
    presentSince = isPresent ? (presentSince ?? performance.now()) : null
    if (presentSince !== null && performance.now() - presentSince >= PRESENT_FOR_MS) endless.abort()
    return ring.backPressure()
  }
  try {
    await runLogcat(link, commands.dumpLog(buffers), watch, AbortSignal.any([signal, endless.signal]))
  } catch (error) {
    if (!endless.signal.aborted || signal.aborted) throw error
  }
  return !endless.signal.aborted
}
