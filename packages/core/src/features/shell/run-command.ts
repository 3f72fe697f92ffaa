import { setTimeout as sleep } from 'node:timers/promises'
import { attempt, isTimeout, quoteCommand, type Shell, withDeadline } from '@droiddeck/adb'
import { commands, DRAIN_STDIN, READ_COMMAND, REPORT_PID } from '@droiddeck/android'
import { unlessAborted } from '../../kernel/async/task.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import { messages } from './messages.ts'

export const MAX_OUTPUT_BYTES = 32 * 1024 * 1024
/** The device's shell reads a command one byte at a time. */
const MAX_COMMAND_BYTES = 64_900
/** How long a command has to clean up after SIGTERM, and the device to take each signal. */
const TERM_GRACE_MS = 300
const SIGNAL_TIMEOUT_MS = 1000
/** Ample time to stop a command after its timeout, and to save its output. */
export const STOP_MS = 10_000

export interface CommandRequest {
  command: string
  stdin?: string
  timeoutMs: number
}

export interface CommandOutcome {
  stdout: Buffer
  stderr: Buffer
  /** null if the command was stopped. */
  exitCode: number | null
  timedOut: boolean
  mayStillRun: boolean
  truncated: boolean
}

const PID_LINE = new RegExp(`^${REPORT_PID.output}(\\d+)\\n`)
const PID_LINE_MAX_BYTES = REPORT_PID.output.length + 11

/** Keeps a command's first 32 MB, and takes the line with its pid off the front. */
class Output {
  pid: number | null = null
  truncated = false
  readonly #chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  #kept = 0
  /** The start of stdout, while it may still turn out to be the pid's line. */
  #head: Buffer | null = Buffer.alloc(0)

  add(stream: 'stdout' | 'stderr', data: Buffer): void {
    if (stream === 'stderr' || !this.#head) {
      this.#keep(stream, data)
      return
    }
    this.#head = Buffer.concat([this.#head, data])
    const [line, pid] = PID_LINE.exec(this.#head.toString('latin1', 0, PID_LINE_MAX_BYTES)) ?? []
    if (!line && this.#head.length < PID_LINE_MAX_BYTES) return
    this.pid = pid ? Number(pid) : null
    this.#keep('stdout', this.#head.subarray(line?.length))
    this.#head = null
  }

  bytes(stream: 'stdout' | 'stderr'): Buffer {
    return Buffer.concat(stream === 'stdout' && this.#head ? [this.#head] : this.#chunks[stream])
  }

  #keep(stream: 'stdout' | 'stderr', data: Buffer): void {
    const kept = data.subarray(0, MAX_OUTPUT_BYTES - this.#kept)
    if (kept.length > 0) this.#chunks[stream].push(Buffer.from(kept))
    this.#kept += kept.length
    this.truncated ||= kept.length < data.length
  }
}

/**
 * Says whether the device took the last signal. Closing the socket would only send SIGHUP to the shell, and leave its
 * background children running.
 */
async function stopGroup(device: Device, leader: number, ended: Promise<unknown>): Promise<boolean> {
  // kill fails for a group that is already gone, which is as good.
  const send = (name: 'TERM' | 'KILL'): Promise<unknown> =>
    attempt({ milliseconds: SIGNAL_TIMEOUT_MS }, async (signal) =>
      device.requireTransport().run(commands.signalGroup(name, leader), signal),
    )
  await send('TERM')
  await attempt({ milliseconds: TERM_GRACE_MS }, (signal) => unlessAborted(ended, signal))
  return (await send('KILL')) !== null
}

/** A command that cannot be sent is refused before anyone is asked to approve it. */
export function checkLength(command: string): void {
  if (Buffer.byteLength(command) <= MAX_COMMAND_BYTES) return
  throw new DroidDeckError('LIMIT_EXCEEDED', messages.commandTooLong({ bytes: MAX_COMMAND_BYTES }))
}

/** Runs a caller's command line. A timeout is a result; a cancel or a lost device throws. */
export async function runCommand(
  device: Device,
  request: CommandRequest,
  signal: AbortSignal,
): Promise<CommandOutcome> {
  const { command, stdin, timeoutMs } = request
  // The space keeps eval from taking a first word for an option, and has every command quoted.
  const line = quoteCommand([` ${command}`]).replaceAll('\n', () => READ_COMMAND.lineBreak)
  const output = new Output()
  const outcome = (exitCode: number | null, mayStillRun = false): CommandOutcome => ({
    stdout: output.bytes('stdout'),
    stderr: output.bytes('stderr'),
    exitCode,
    timedOut: exitCode === null,
    mayStillRun,
    truncated: output.truncated,
  })
  // The socket outlives the deadline, so that what the command prints as it stops is kept.
  const socket = new AbortController()
  const feed = (shell: Shell): Promise<number> => {
    void shell.write(Buffer.from(`${line}\n${stdin ?? ''}`))
    void shell.closeStdin()
    return shell.drain((stream, data) => output.add(stream, data))
  }
  signal.throwIfAborted()
  const ended = device
    .openShell({ command: REPORT_PID.script + (stdin ? DRAIN_STDIN : '') + READ_COMMAND.script }, socket.signal)
    .then(feed)
  try {
    const deadline = { milliseconds: timeoutMs, signals: [signal] }
    return outcome(await withDeadline(deadline, (limited) => unlessAborted(ended, limited)))
  } catch (error) {
    if (!signal.aborted && !isTimeout(error)) throw error
    // A cancel can come between the command's start and its first line.
    if (output.pid === null && signal.aborted) await sleep(100)
    const isStopped = output.pid !== null && (await stopGroup(device, output.pid, ended))
    signal.throwIfAborted()
    if (output.pid !== null) return outcome(null, !isStopped)
    throw new DroidDeckError('TIMEOUT', messages.noAnswer({ serial: device.serial, milliseconds: timeoutMs }))
  } finally {
    socket.abort()
  }
}
