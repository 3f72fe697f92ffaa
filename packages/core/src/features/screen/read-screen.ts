import { withDeadline } from '@droiddeck/adb'
import { commands, firstErrorLine, parseFocusedDisplay, parseWindows } from '@droiddeck/android'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/service.ts'
import type { Surroundings } from './outline.ts'
import { parseUiDump, type UiDump } from './ui-dump.ts'

/** uiautomator gives a moving screen 10 s, after its own start. */
export const READ_SCREEN_MS = 15_000
const MAX_DUMP_BYTES = 8 * 1024 * 1024

const BY_COORDINATES = 'Screenshots and taps by x and y still work (adb_screenshot, adb_input).'
/** It exits with 0 after the first two. */
const CAUSES: readonly [RegExp, string][] = [
  [
    /could not get idle state/,
    'The screen keeps changing, so uiautomator gave up. Pause the video or animation, and call again.',
  ],
  [/null root node/, 'No window can be read. Wake and unlock the device, and call again.'],
  [
    /already registered|^Killed/m,
    'uiautomator was stopped, as when a UI test or another inspector is running. End that first.',
  ],
]

const unavailable = (why: string): DroidDeckError => new DroidDeckError('UI_UNAVAILABLE', `${why} ${BY_COORDINATES}`)

export async function dumpUi(device: Device, signal: AbortSignal): Promise<UiDump> {
  const limit = { milliseconds: READ_SCREEN_MS, message: 'uiautomator is late.', signals: [signal] }
  const { stdout } = await withDeadline(limit, (limited) =>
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
  const [, cause] = CAUSES.find(([pattern]) => pattern.test(output)) ?? []
  throw unavailable(cause ?? `uiautomator gave no hierarchy: ${firstErrorLine(output).replace(/\.$/, '')}.`)
}

export async function readSurroundings(device: Device, signal: AbortSignal): Promise<Surroundings> {
  const dump = await device.said(commands.windows, signal)
  const { focus = null, dialog = null } = parseWindows(dump) ?? {}
  return { display: parseFocusedDisplay(dump), window: focus, dialog }
}
