// With auto-rotate off, a dump stores the display's present rotation as the user's choice (UiAutomationConnection.java).
// After one dump of a landscape game, every app would be sideways.

import { commands, SETTINGS } from '@droiddeck/android'

import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device, DeviceService } from '../../devices/index.ts'
import { messages } from '../messages.ts'
import { readSetting } from './settings.ts'

async function readUserRotation(device: Device, signal: AbortSignal): Promise<number | null> {
  const value = await readSetting(device, SETTINGS.userRotation, signal)
  return value !== null && /^[0-3]?$/.test(value) ? Number(value) : null
}

/** In quarter turns. null if auto-rotate is on, or the device does not tell. */
async function readLockedRotation(device: Device, signal: AbortSignal): Promise<number | null> {
  const [autoRotate, rotation] = await Promise.all([
    readSetting(device, SETTINGS.autoRotate, signal),
    readUserRotation(device, signal),
  ])
  return autoRotate === '1' ? null : rotation
}

/** Guards the lock whatever the display's rotation is now, since an app may turn the display before the dump connects. */
export async function keepingRotationLock<Result>(
  { leftovers }: DeviceService,
  device: Device,
  signal: AbortSignal,
  dump: () => Promise<Result>,
): Promise<Result> {
  // A rotation that a dead process left would otherwise pass for the user's.
  await leftovers.sweep(device, signal)
  const locked = await readLockedRotation(device, signal)
  if (locked === null) return dump()
  const restore = commands.putSetting(SETTINGS.userRotation, String(locked))
  const isIntact = async (): Promise<boolean> => (await readUserRotation(device, signal)) === locked
  return leftovers.guard(device, restore, async () => {
    const result = await dump()
    if (await isIntact()) return result
    await device.runUnchecked(restore, signal)
    if (await isIntact()) return result
    throw new DroidDeckError('UI_UNAVAILABLE', messages.rotationNotRestored())
  })
}
