// Which build a device has.

import { attempt, withDeadline } from '@droiddeck/adb'
import { commands, type PackageDetails, parseApkPaths } from '@droiddeck/android'
import type { Context } from '../../kernel/calls/context.ts'
import type { Work } from '../../kernel/calls/work.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { readPackage } from '../apps/index.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import { copyFromDevice } from './apks/copies.ts'
import { buildOf } from './apks/read-apks.ts'
import { type Build, buildIdOf } from './build.ts'
import type { BuildsServices } from './feature.ts'
import { type KnownBuild, lastKnownGood, type RollbackTarget } from './history/history.ts'
import { messages } from './messages.ts'

const LIST_MS = 5000

export function requireKey({ services }: Context<{ devices: DeviceService }>, device: Device): number {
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
    const paths = parseApkPaths(await device.runUnchecked(commands.apkPaths(name, user), signal))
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
  const hashes = (await device.runUnchecked(commands.hashFiles(paths), signal)).match(/^[\da-f]{64}(?= )/gm)
  return hashes?.length === paths.length ? buildIdOf(hashes) : null
}

/** The installed build with a copy of its APKs, which are pulled unless they are kept already. null if there is none. */
export async function installedBuild(
  context: Context<BuildsServices>,
  device: Device,
  details: PackageDetails | null,
  work: Work,
): Promise<Build | null> {
  if (!details || details.users.length === 0) return null
  const paths = await installedApks(device, details, work.signal)
  if (paths.length === 0)
    throw new DroidDeckError('DEVICE_FILE_NOT_FOUND', messages.apksNotFound({ package: details.name }))
  work.progress({ step: 'keeping', done: null, total: null })
  const id = await hashOnDevice(device, paths, work.signal)
  const build =
    (id && context.services.builds.vault.get(id)) || (await buildOf(await copyFromDevice(device, paths, work)))
  return { ...build, versionName: build.versionName ?? details.versionName }
}

/** A package's builds, with `current` as the device has it now: Android Studio may have installed another. */
export async function buildsOnDevice(
  context: Context<BuildsServices>,
  device: Device,
  name: string,
  callSignal: AbortSignal,
): Promise<{ builds: KnownBuild[]; target: { id: string; basis: RollbackTarget['basis'] } | null }> {
  const { builds, config } = context.services
  const history = builds.history.of(requireKey(context, device), name)
  if (history.length === 0) return { builds: [], target: null }
  const message = messages.buildTimedOut({ serial: device.serial })
  return withDeadline({ milliseconds: config.timeoutMs, message, signals: [callSignal] }, async (signal) => {
    const details = await readPackage(device, name, null, signal)
    const paths = details ? await installedApks(device, details, signal) : []
    const assumed = history.find(({ current, versionCode }) => current && versionCode === details?.versionCode)?.id
    const onDevice = paths.length === 0 ? null : ((await hashOnDevice(device, paths, signal)) ?? assumed ?? null)
    const target = lastKnownGood(history, onDevice)
    return {
      builds: history.map((build) => ({ ...build, current: build.id === onDevice })),
      target: target && { id: target.build.id, basis: target.basis },
    }
  })
}

/** As `buildsOnDevice`, but for a device that cannot tell, `current` is as it was last seen. */
export async function listBuilds(
  context: Context<BuildsServices>,
  device: Device,
  name: string,
  signal: AbortSignal,
): Promise<KnownBuild[]> {
  const ask = (limited: AbortSignal): ReturnType<typeof buildsOnDevice> =>
    buildsOnDevice(context, device, name, limited)
  const found = device.online ? await attempt({ milliseconds: LIST_MS, signals: [signal] }, ask) : null
  return found?.builds ?? context.services.builds.history.of(requireKey(context, device), name)
}
