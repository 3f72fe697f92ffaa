import { commands, type Setting } from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'

/** An empty string for one that is not set, and null if the device does not tell. */
export async function readSetting(device: Device, setting: Setting, signal: AbortSignal): Promise<string | null> {
  const { stdout, exitCode } = await device.requireTransport().run(commands.getSetting(setting), signal)
  // Android 7 exits with 0 after a failure too, but then prints no line.
  if (exitCode !== 0 || stdout === '') return null
  const value = stdout.trim()
  return value === 'null' ? '' : value
}
