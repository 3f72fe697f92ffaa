import { isTimeout, quoteCommand, withDeadline } from '@droiddeck/adb'
import { commands, dumpFailure, isBefore, type ShellLine } from '@droiddeck/android'
import type { Device } from '../devices/index.ts'
import { type Check, type KnownFacts, missingFields, NotChecked } from './check.ts'
import type { Cause, CommandResult } from './report.ts'
import { shapeOf } from './shape.ts'

const MAX_OUTPUT_BYTES = 64 * 1024 * 1024
const NOT_FOUND = 127

interface Output {
  stdout: Buffer
  stderr: string
  /** null if it was closed before its end. */
  exitCode: number | null
  isLate: boolean
}

function lineOf({ command }: Check, args: readonly unknown[]): string {
  const entry: unknown = commands[command]
  // `check` has matched the arguments to this command's parameters.
  const made: readonly string[] | ShellLine = typeof entry === 'function' ? entry(...args) : entry
  return 'line' in made ? made.line : quoteCommand(made)
}

/** It keeps what came before a deadline, since that shows where a command hangs. A lost link is thrown. */
async function collect(
  device: Device,
  line: string,
  { stopAfter }: Check,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<Output> {
  const chunks = { stdout: [] as Buffer[], stderr: [] as Buffer[] }
  const enough = new AbortController()
  let byteCount = 0
  let isLate = false
  const milliseconds = Math.min(deadlineMs, stopAfter?.milliseconds ?? deadlineMs)
  const exitCode = await withDeadline({ milliseconds, signals: [signal, enough.signal] }, async (limited) => {
    const shell = await device.openShell({ command: line }, limited)
    return shell.drain((stream, data) => {
      chunks[stream].push(Buffer.from(data))
      byteCount += data.length
      if (byteCount > (stopAfter?.bytes ?? MAX_OUTPUT_BYTES)) enough.abort()
    })
  }).catch((cause: unknown) => {
    signal.throwIfAborted()
    if (!enough.signal.aborted && !isTimeout(cause)) throw cause
    isLate = !enough.signal.aborted && stopAfter?.milliseconds === undefined
    return null
  })
  return { stdout: Buffer.concat(chunks.stdout), stderr: Buffer.concat(chunks.stderr).toString(), exitCode, isLate }
}

/** null if the command ran as it should, whatever it printed. */
function causeOf(check: Check, text: string, { stdout, stderr, exitCode, isLate }: Output): Cause | null {
  const refusal = dumpFailure(`${text}\n${stderr}`) ?? ''
  if (isLate || refusal.includes('DUMP TIMEOUT')) return 'no-answer'
  if (stdout.length > MAX_OUTPUT_BYTES) return 'too-much-output'
  if (exitCode === NOT_FOUND) return 'no-program'
  if (/Can't find service/.test(refusal + stderr)) return 'no-service'
  if (refusal !== '' || /Permission denied|SecurityException/.test(stderr)) return 'denied'
  return exitCode && !check.mayExitWithFailure ? 'exit-code' : null
}

function isOnRelease({ releases: { from, until } = {} }: Check, sdk: number | null): boolean {
  return (from === undefined || !isBefore(from, sdk)) && (until === undefined || isBefore(until, sdk))
}

export async function runCheck(
  device: Device,
  check: Check,
  known: KnownFacts,
  deadlineMs: number,
  signal: AbortSignal,
): Promise<CommandResult> {
  const subject = { command: check.command, feature: check.feature }
  if (!isOnRelease(check, known.sdk)) return { ...subject, verdict: 'not-on-this-release' }
  const args = check.arguments(known)
  if (args instanceof NotChecked) return { ...subject, verdict: 'not-checked', reason: args.reason }

  const startedAt = performance.now()
  const output = await collect(device, lineOf(check, args), check, deadlineMs, signal)
  const { stdout, stderr, exitCode } = output
  const run = { exitCode, durationMs: Math.round(performance.now() - startedAt), outputBytes: stdout.length }
  const text = check.isOutputWithheld ? '' : stdout.toString()
  const cause = causeOf(check, text, output)
  const fields = cause ? {} : check.read({ text, bytes: stdout }, known)
  if (fields instanceof NotChecked) return { ...subject, verdict: 'not-checked', reason: fields.reason, ...run }
  const missing = missingFields(fields)
  if (!cause && missing.length === 0) return { ...subject, verdict: 'works', ...run }
  const shape = { stdout: check.isOutputWithheld ? null : shapeOf(text, check.relevantLines), stderr: shapeOf(stderr) }
  return { ...subject, verdict: 'fails', cause: cause ?? 'not-understood', ...run, missing, shape }
}
