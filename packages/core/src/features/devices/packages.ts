import { commands, isUserClosed, type ListedPackage, parsePackageList, parseUsers } from '@droiddeck/android'
import { commandFailure, type Device } from './device.ts'

async function listPackagesOf(device: Device, user: number | null, signal: AbortSignal): Promise<ListedPackage[]> {
  const argv = commands.packages(device.sdk, user)
  const output = await device.requireTransport().run(argv, signal)
  if (output.exitCode === 0) return parsePackageList(output.stdout)
  if (isUserClosed(output.stdout + output.stderr)) return []
  throw commandFailure(argv, output)
}

/** The packages of every user that is open to adb. Asked for all at once, Android 13 and 14 fail if one is closed. */
export async function listPackages(device: Device, signal: AbortSignal): Promise<ListedPackage[]> {
  const users = parseUsers(await device.runUnchecked(commands.users, signal))
  const lists = await Promise.all(
    (users.length > 0 ? users : [null]).map((user) => listPackagesOf(device, user, signal)),
  )
  return [...new Map(lists.flat().map((listed) => [listed.name, listed])).values()]
}
