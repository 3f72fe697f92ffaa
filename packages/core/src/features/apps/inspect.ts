// Reading which apps a device has, and which of them run.
import { appIdOf, commands, type PackageDetails, parsePackageList, parsePs, userOf } from '@droiddeck/android'
import type { Device } from '../devices/index.ts'
import { type App, type DeviceUser, requirePackage } from './packages.ts'

export interface ListedApp {
  package: string
  versionCode: number | null
  system: boolean
}

export interface RunningProcess {
  pid: number
  name: string
  uid: number | null
}

export interface AppInfo extends Omit<PackageDetails, 'name'> {
  package: string
  user: number | null
  processes: RunningProcess[]
}

/** Sorted by name. */
export async function listApps({ device, user }: DeviceUser, signal: AbortSignal): Promise<ListedApp[]> {
  const read = async (only: 'all' | 'third-party') =>
    parsePackageList(await device.run(commands.userPackages(device.sdk, user, only), signal))
  const [all, thirdParty] = await Promise.all([read('all'), read('third-party')])
  const installedLater = new Set(thirdParty.map(({ name }) => name))
  return all
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .map(({ name, versionCode }) => ({ package: name, versionCode, system: !installedLater.has(name) }))
}

/** Leaves out the kernel's threads. */
export async function listProcesses(device: Device, signal: AbortSignal): Promise<RunningProcess[]> {
  const all = await readProcesses(device, signal)
  return all.filter(({ name }) => !/^\[.*\]$/.test(name))
}

async function readProcesses(device: Device, signal: AbortSignal): Promise<RunningProcess[]> {
  const all = parsePs(await device.run(commands.processes(device.sdk), signal))
  return all.map(({ pid, name, uid }) => ({ pid, name, uid }))
}

/** An app may give a process any name, so the process's uid counts too. */
function isProcessOf(app: App, details: PackageDetails, { name, uid }: RunningProcess): boolean {
  const hasAppUid = uid !== null && details.sharesUid === false && appIdOf(uid) === details.appId
  const isOfUser = uid === null || app.user === null || userOf(uid) === app.user
  return (hasAppUid || name.split(':')[0] === app.package) && isOfUser
}

export async function appInfo(app: App, signal: AbortSignal): Promise<AppInfo> {
  const details = await requirePackage(app, signal)
  const all = await readProcesses(app.device, signal)
  const { name, ...facts } = details
  return { package: name, user: app.user, ...facts, processes: all.filter((one) => isProcessOf(app, details, one)) }
}
