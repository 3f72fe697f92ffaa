import { commands, parseFocusedDisplay, parseRotation, parseWindows } from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'
import type { Surroundings } from './outline.ts'

/** The window manager answers at once, however the screen moves. `rotation` is that of display 0. */
export async function readWindows(
  device: Device,
  signal: AbortSignal,
): Promise<{ surroundings: Surroundings; rotation: number | null }> {
  const dump = await device.runUnchecked(commands.windows, signal)
  const { focus = null, dialog = null } = parseWindows(dump) ?? {}
  return { surroundings: { display: parseFocusedDisplay(dump), window: focus, dialog }, rotation: parseRotation(dump) }
}
