import { withDeadline } from '@droiddeck/adb'
import { commands, firstErrorLine, parseFocusedDisplay, parseRotation, parseWindows } from '@droiddeck/android'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import type { Surroundings } from './outline.ts'
import { parseUiDump, type UiDump } from './ui-dump.ts'

/** uiautomator gives a moving screen 10 s, after its own start. */
export const READ_SCREEN_MS = 15_000
const MAX_DUMP_BYTES = 8 * 1024 * 1024
const KILLED = 128 + 9

const BY_COORDINATES = 'Screenshots and taps by x and y still work (adb_screenshot, adb_input).'
/** It exits with 0 after these. */
const CAUSES: readonly [RegExp, string][] = [
  [
    /could not get idle state/,
    'The screen keeps changing, so uiautomator gave up. Pause the video or animation, and call again.',
  ],
  [/null root node/, 'No window can be read. Wake and unlock the device, and call again.'],
]

const unavailable = (why: string): DroidDeckError => new DroidDeckError('UI_UNAVAILABLE', `${why} ${BY_COORDINATES}`)

/** Android takes one UI automation at a time (UiAutomationManager.java). */
export class AutomationBusyError extends DroidDeckError {
  constructor() {
    const why = 'Android ended uiautomator, as it does while Appium, Maestro or a UI test is running. End that first.'
    super('UI_UNAVAILABLE', `${why} ${BY_COORDINATES}`)
  }
}

export async function dumpUi(device: Device, signal: AbortSignal): Promise<UiDump> {
  const limit = { milliseconds: READ_SCREEN_MS, message: 'uiautomator is late.', signals: [signal] }
  const { stdout, exitCode } = await withDeadline(limit, (limited) =>
    device.requireTransport().runForBytes(commands.uiDump, MAX_DUMP_BYTES, limited),
  ).catch((cause: unknown) => {
    signal.throwIfAborted()
    if (toDroidDeckError(cause).code !== 'TIMEOUT') throw cause
    throw unavailable(
      `uiautomator gave no answer in ${READ_SCREEN_MS / 1000} s. The screen may keep changing, or the app may hang.`,
    )
  })
  const output = stdout.toString()
  const dump = await parseUiDump(output)
  if (dump) return dump
  // What it printed of a hierarchy may hold a field's text.
  if (output.includes('<hierarchy')) throw unavailable("uiautomator's output was cut short. Call again.")
  // The refusal is an uncaught exception, which goes to the log alone. The runtime then kills its own process.
  if (exitCode === KILLED || /already registered|^Killed/m.test(output)) throw new AutomationBusyError()
  const [, cause] = CAUSES.find(([pattern]) => pattern.test(output)) ?? []
  throw unavailable(cause ?? `uiautomator gave no hierarchy: ${String(firstErrorLine(output)).replace(/\.$/, '')}.`)
}

/** What the window manager knows, which it tells at once however the screen moves. `rotation` is that of display 0. */
export async function readWindows(
  device: Device,
  signal: AbortSignal,
): Promise<{ surroundings: Surroundings; rotation: number | null }> {
  const dump = await device.runUnchecked(commands.windows, signal)
  const { focus = null, dialog = null } = parseWindows(dump) ?? {}
  return { surroundings: { display: parseFocusedDisplay(dump), window: focus, dialog }, rotation: parseRotation(dump) }
}
