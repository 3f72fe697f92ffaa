// What capture needs of a device. It names no class, so that another thread can stand for one with sockets of its own.

import type { Shell, ShellRequest } from '@droiddeck/adb'
import type { DeviceZone } from '@droiddeck/android'
import type { Changes } from '../../../kernel/async/changes.ts'
import type { DroidDeckError } from '../../../kernel/error.ts'
import { commandFailure } from '../../devices/index.ts'

export interface DeviceClock {
  /** The device's clock less this computer's. */
  readonly clockOffsetMs: number
  /** How far that may be off. */
  readonly clockErrorMs: number
}

/** One route to a device. */
export interface DeviceLink extends DeviceClock {
  openShell(request: ShellRequest, signal: AbortSignal): Promise<Shell>
  run(argv: readonly string[], signal: AbortSignal): Promise<{ stdout: string; stderr: string; exitCode: number }>
  /** null if the device does not tell. */
  readBootId(signal: AbortSignal): Promise<string | null>
  /** The clock's offset is new once this has resolved. */
  syncClock(signal: AbortSignal): Promise<void>
  /** Called for every piece of a stream, which shows that the device is alive. */
  heard(): void
}

export interface CapturedDevice {
  /** null while the device does not answer. It is the same object for as long as the route is. */
  readonly online: DeviceLink | null
  /** Whenever `online` may have changed. */
  readonly changes: Changes
  readonly sdk: number | null
  readonly zone: DeviceZone
  /** The time on the device's clock. */
  now(): number
  /** Why `online` is null. */
  unusable(): DroidDeckError
}

export function linkTo(device: CapturedDevice): DeviceLink {
  if (!device.online) throw device.unusable()
  return device.online
}

/** Runs a command for which a non-zero exit is a failure. */
export async function runChecked(
  device: CapturedDevice,
  argv: readonly string[],
  signal: AbortSignal,
): Promise<string> {
  const output = await linkTo(device).run(argv, signal)
  if (output.exitCode !== 0) throw commandFailure(argv, output)
  return output.stdout
}
