// Android's users, each of which has apps of its own.
import { commands, isUserClosed } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import { z } from 'zod'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'
import { messages } from './messages.ts'

export const userParameter = z.int().min(0).max(21_474).optional().describe('Default: the current Android user.')

/** For a closed user, several of Android's commands would fail in words that read as "no such app". */
async function requireOpenUser(device: Device, user: number, signal: AbortSignal): Promise<number> {
  if (!isUserClosed(await device.runUnchecked(commands.apkPaths('android', user), signal))) return user
  throw new DroidDeckError('APP_FAILED', messages.userClosed({ user }), { changedNothing: true })
}

/** The user that was asked for, else the one in front. null if the device does not tell, and then picks it itself. */
export async function resolveUser(
  device: Device,
  given: number | undefined,
  signal: AbortSignal,
): Promise<number | null> {
  if (given !== undefined) return requireOpenUser(device, given, signal)
  const digits = /^\d+$/m.exec(await device.runUnchecked(commands.currentUser, signal))?.[0]
  return digits === undefined ? null : Number(digits)
}

export function userName(user: number | null): Message {
  return user === null ? messages.currentUser() : messages.user({ user })
}
