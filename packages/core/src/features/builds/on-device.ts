// Which build a device has.
import { commands, type PackageDetails, parseApkPaths } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Context } from '../../kernel/trpc.ts'
import type { Work } from '../../kernel/work.ts'
import type { Device } from '../devices/service.ts'
import { type Build, buildIdOf, buildOf } from './apk.ts'
import { copyFromDevice } from './copies.ts'

export function requireKey({ services }: Context, device: Device): number {
  const key = services.devices.historyKey(device)
  if (key === null) throw device.unusable()
  return key
}

/** All users share an app's code, so any that has it and is open to adb will do. */
export async function installedApks(
  device: Device,
  { name, users }: PackageDetails,
  signal: AbortSignal,
): Promise<string[]> {
  for (const user of users) {
    const paths = parseApkPaths(await device.said(commands.apkPaths(name, user), signal))
    if (paths.length > 0) return paths
  }
  return []
}

/** null where the device cannot hash them: Android 7 has no sha256sum. */
export async function hashOnDevice(
  device: Device,
  paths: readonly string[],
  signal: AbortSignal,
): Promise<string | null> {
  if (paths.length === 0) return null
  const hashes = (await device.said(commands.hashFiles(paths), signal)).match(/^[\da-f]{64}(?= )/gm)
  return hashes?.length === paths.length ? buildIdOf(hashes) : null
}

/** The installed build with a copy of its APKs, which are pulled unless they are kept already. null if there is none. */
export async function installedBuild(
  context: Context,
  device: Device,
  details: PackageDetails | null,
  work: Work,
): Promise<Build | null> {
  if (!details || details.users.length === 0) return null
  const paths = await installedApks(device, details, work.signal)
  if (paths.length === 0)
    throw new DroidDeckError('DEVICE_FILE_NOT_FOUND', `The device does not say where ${details.name}'s APKs are.`)
  work.progress({ step: 'keeping', done: null, total: null })
  const id = await hashOnDevice(device, paths, work.signal)
  const build =
    (id && context.services.builds.vault.get(id)) || (await buildOf(await copyFromDevice(device, paths, work)))
  return { ...build, versionName: build.versionName ?? details.versionName }
}
