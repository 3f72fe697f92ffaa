// What the package manager knows of one app.
import { commands, firstErrorLine, PACKAGE_NAME, type PackageDetails, parsePackageDump } from '@droiddeck/android'
import { sentences, type Text } from '@droiddeck/messages'
import { z } from 'zod'
import { DroidDeckError } from '../../kernel/error.ts'
import { refusedWith } from '../../kernel/input/schema-message.ts'
import type { Device } from '../devices/index.ts'
import { messages } from './messages.ts'
import { userName } from './users.ts'

export const packageParameter = z.string().regex(PACKAGE_NAME, refusedWith(messages.notAPackageName()))

/** A device as one of its Android users has it. */
export interface DeviceUser {
  device: Device
  /** null leaves the choice to the device. */
  user: number | null
}

export interface App extends DeviceUser {
  package: string
}

export function versionText({ versionName, versionCode }: Pick<PackageDetails, 'versionName' | 'versionCode'>): Text {
  if (versionName !== null) return `${versionName} (${versionCode ?? '?'})`
  return versionCode === null ? messages.unknownVersionCode() : messages.versionCode({ code: versionCode })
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
  // dumpsys exits with 0 when the service is busy or missing too, and neither means "no such package".
  if (dump.includes('DUMP TIMEOUT')) {
    throw new DroidDeckError('TIMEOUT', messages.packageServiceBusy(), { changedNothing: true })
  }
  const failure = details ? null : /^.*Can't find service.*$/m.exec(dump)?.[0]
  if (!failure) return details
  throw new DroidDeckError('APP_FAILED', messages.packageServiceDown({ reason: firstErrorLine(failure) }))
}

/** Several of Android's commands say nothing when the package is not there, so a caller looks for it first. */
export async function requirePackage(app: App, signal: AbortSignal): Promise<PackageDetails> {
  const { device, user } = app
  const details = await readPackage(device, app.package, user, signal)
  if (details && (user === null || details.users.includes(user))) return details
  const problem = messages.notInstalled({ package: app.package, user: userName(user) })
  const hint = details?.users.length
    ? messages.installedForOthers({ users: details.users.join(', ') })
    : messages.listTheApps()
  throw new DroidDeckError('PACKAGE_NOT_FOUND', sentences(problem, hint))
}
