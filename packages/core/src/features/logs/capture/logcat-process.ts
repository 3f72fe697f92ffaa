import { setImmediate as nextTurn } from 'node:timers/promises'
import { quoteCommand } from '@droiddeck/adb'
import { commandFailure } from '../../devices/index.ts'
import type { DeviceLink } from './captured-device.ts'

const MAX_STDERR_CHARS = 2000
/** Node reads 8 MB from one socket before it turns to the next, so a flood or a backlog would hold up all else. */
const BYTES_PER_TURN = 512 * 1024

/** The output of a `logcat` that sends little. */
export async function readLogcat(link: DeviceLink, argv: readonly string[], signal: AbortSignal): Promise<Buffer> {
  const pieces: Buffer[] = []
  await runLogcat(link, argv, (data) => void pieces.push(Buffer.from(data)), signal)
  return Buffer.concat(pieces)
}

/** Runs a `logcat` to its end. It always drains, since logd skips a slow reader forward. `consume` must not keep the bytes, and may give a short wait. */
export async function runLogcat(
  link: DeviceLink,
  argv: readonly string[],
  consume: (data: Buffer) => Promise<void> | void,
  signal: AbortSignal,
): Promise<void> {
  // With exec, adbd's SIGHUP reaches logcat itself when the socket closes.
  const shell = await link.openShell({ command: `exec ${quoteCommand(argv)}` }, signal)
  let stderr = ''
  let bytesInTurn = 0
  const exitCode = await shell.drain((stream, data) => {
    link.heard()
    if (stream === 'stderr') {
      stderr = (stderr + data.toString()).slice(0, MAX_STDERR_CHARS)
      return
    }
    const wait = consume(data)
    if (wait) return wait
    bytesInTurn += data.length
    if (bytesInTurn < BYTES_PER_TURN) return
    bytesInTurn = 0
    return nextTurn()
  })
  if (exitCode !== 0) throw commandFailure(argv, { stdout: '', stderr, exitCode })
}
