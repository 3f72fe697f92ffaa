// The operations of adb_app that only read.
import { appIdOf, commands, type PackageDetails, parsePackageList, parsePs, userOf } from '@droiddeck/android'
import { type AppCall, requirePackage } from './app-call.ts'

export interface AppList {
  operation: 'list'
  user: number | null
  packages: { package: string; versionCode: number | null; system: boolean }[]
}

export interface RunningProcess {
  pid: number
  name: string
  uid: number | null
}

export interface ProcessList {
  operation: 'processes'
  processes: RunningProcess[]
}

export interface AppInfo extends Omit<PackageDetails, 'name'> {
  operation: 'info'
  package: string
  user: number | null
  processes: RunningProcess[]
}

export async function listApps({
  device,
  user,
  name,
  signal,
}: Pick<AppCall, 'device' | 'user' | 'name' | 'signal'>): Promise<AppList> {
  const read = async (only: 'all' | 'third-party') =>
    parsePackageList(await device.run(commands.userPackages(device.sdk, user, only), signal))
  const [all, thirdParty] = await Promise.all([read('all'), read('third-party')])
  const installedLater = new Set(thirdParty.map((one) => one.name))
  const packages = all
    .filter((one) => one.name.toLowerCase().includes(name.toLowerCase()))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .map((one) => ({ package: one.name, versionCode: one.versionCode, system: !installedLater.has(one.name) }))
  return { operation: 'list', user, packages }
}

/** With a package, its processes for the user. An app may give a process any name, so its uid counts too. */
async function processesOf(call: AppCall, details: PackageDetails | null): Promise<RunningProcess[]> {
  const { device, user, name, signal } = call
  const all = parsePs(await device.run(commands.processes(device.sdk), signal))
  const isOwn = ({ name: process, uid }: RunningProcess): boolean => {
    const hasOwnUid = uid !== null && details?.sharesUid === false && appIdOf(uid) === details.appId
    return (hasOwnUid || process.split(':')[0] === name) && (uid === null || user === null || userOf(uid) === user)
  }
  return all
    .filter((process) => (details ? isOwn(process) : !/^\[.*\]$/.test(process.name)))
    .map(({ pid, name, uid }) => ({ pid, name, uid }))
}

export async function listProcesses(call: AppCall): Promise<ProcessList> {
  return { operation: 'processes', processes: await processesOf(call, call.name ? await requirePackage(call) : null) }
}

export async function appInfo(call: AppCall): Promise<AppInfo> {
  const details = await requirePackage(call)
  const { name, ...rest } = details
  return { operation: 'info', package: name, user: call.user, ...rest, processes: await processesOf(call, details) }
}
