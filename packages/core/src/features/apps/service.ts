import {
  commands,
  firstErrorLine,
  isUserClosed,
  PACKAGE_NAME,
  type PackageDetails,
  parsePackageDump,
  parsePackageVerdict,
} from '@droiddeck/android'
import { z } from 'zod'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from '../devices/index.ts'

export const packageParameter = z.string().regex(PACKAGE_NAME, 'expected a package name such as com.example.app')
export const userParameter = z.int().min(0).max(21_474).optional().describe('Default: the current Android user.')

/** Several of Android's commands would fail in words that read as "no such app". */
async function requireOpenUser(device: Device, user: number, signal: AbortSignal): Promise<number> {
  if (!isUserClosed(await device.runUnchecked(commands.apkPaths('android', user), signal))) return user
  throw new DroidDeckError(
    'APP_FAILED',
    `Android keeps user ${user} closed to adb, as it does Secure Folder and managed work profiles.`,
    { changedNothing: true },
  )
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

export function userName(user: number | null): string {
  return user === null ? 'the current user' : `user ${user}`
}

export function versionText({ versionName, versionCode }: Pick<PackageDetails, 'versionName' | 'versionCode'>): string {
  return versionName === null ? `version code ${versionCode ?? 'unknown'}` : `${versionName} (${versionCode ?? '?'})`
}

/** null if no user has the package. */
export async function readPackage(
  device: Device,
  name: string,
  user: number | null,
  signal: AbortSignal,
): Promise<PackageDetails | null> {
  const dump = await device.runUnchecked(commands.packageDump(name), signal)
  const details = parsePackageDump(dump, name, user ?? 0)
  // dumpsys exits with 0 for these too, and they are not "no such package".
  if (dump.includes('DUMP TIMEOUT')) {
    throw new DroidDeckError('TIMEOUT', "Android's package service is too busy to answer. Try again.", {
      changedNothing: true,
    })
  }
  const failure = details ? null : /^.*Can't find service.*$/m.exec(dump)?.[0]
  if (!failure) return details
  throw new DroidDeckError(
    'APP_FAILED',
    `Android's package service does not answer (${firstErrorLine(failure)}). Wait for the boot to end.`,
  )
}

export async function uninstall(
  device: Device,
  name: string,
  user: number | null | 'all',
  signal: AbortSignal,
): Promise<void> {
  const verdict = parsePackageVerdict(await device.runUnchecked(commands.uninstall(name, user), signal))
  if (verdict.isSuccess) return
  const advice =
    verdict.code === 'DELETE_FAILED_DEVICE_POLICY_MANAGER'
      ? ' It is a device admin: deactivate that in Settings first.'
      : ''
  throw new DroidDeckError('APP_FAILED', `Android did not uninstall ${name}: ${verdict.reason}.${advice}`)
}
