import { withDeadline } from '@droiddeck/adb'
import { commands, firstErrorLine } from '@droiddeck/android'
import { type Message, mapStrings, sentences } from '@droiddeck/messages'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { parseUiDump, type UiDump } from './ui-dump.ts'

/** uiautomator gives a moving screen 10 s, after its own start. */
export const READ_SCREEN_MS = 15_000
const MAX_DUMP_BYTES = 8 * 1024 * 1024
const KILLED = 128 + 9

/** uiautomator exits with 0 after these. */
const KNOWN_FAILURES: readonly [RegExp, Message][] = [
  [/could not get idle state/, messages.neverIdle()],
  [/null root node/, messages.noWindow()],
]

const unavailable = (why: Message): DroidDeckError =>
  new DroidDeckError('UI_UNAVAILABLE', sentences(why, messages.coordinatesStillWork()))

/** Android takes one UI automation at a time (UiAutomationManager.java). */
export class AutomationBusyError extends DroidDeckError {
  constructor() {
    super('UI_UNAVAILABLE', sentences(messages.automationBusy(), messages.coordinatesStillWork()))
  }
}

export async function dumpUi(device: Device, signal: AbortSignal): Promise<UiDump> {
  const limit = { milliseconds: READ_SCREEN_MS, signals: [signal] }
  const { stdout, exitCode } = await withDeadline(limit, (limited) =>
    device.requireTransport().runForBytes(commands.uiDump, MAX_DUMP_BYTES, limited),
  ).catch((cause: unknown) => {
    signal.throwIfAborted()
    if (toDroidDeckError(cause).code !== 'TIMEOUT') throw cause
    throw unavailable(messages.dumpTimedOut({ seconds: READ_SCREEN_MS / 1000 }))
  })
  const output = stdout.toString()
  const dump = await parseUiDump(output)
  if (dump) return dump
  // A partial hierarchy is not quoted, since it may hold a field's text.
  if (output.includes('<hierarchy')) throw unavailable(messages.dumpCutShort())
  // The refusal is an uncaught exception, which goes to the log alone. The runtime then kills its own process.
  if (exitCode === KILLED || /already registered|^Killed/m.test(output)) throw new AutomationBusyError()
  const [, cause] = KNOWN_FAILURES.find(([pattern]) => pattern.test(output)) ?? []
  throw unavailable(
    cause ?? messages.noHierarchy({ reason: mapStrings(firstErrorLine(output), (line) => line.replace(/\.$/, '')) }),
  )
}
