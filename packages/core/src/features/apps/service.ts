import { commands, type ListedPackage, parsePackageList } from '@droiddeck/android'
import type { Device } from '../devices/service.ts'

/** The packages installed on a device, by name. */
export async function listPackages(device: Device, signal: AbortSignal): Promise<ListedPackage[]> {
  const packages = parsePackageList(await device.run(commands.packages(device.facts?.sdk ?? null), signal))
  return packages.sort((a, b) => a.name.localeCompare(b.name, 'en'))
}
