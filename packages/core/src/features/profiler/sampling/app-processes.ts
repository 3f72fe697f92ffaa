// Which of a device's processes are an app's.
import { appIdOf, commands, isAppUid, type ListedPackage, parsePs, userOf } from '@droiddeck/android'
import { resolveUser } from '../../apps/index.ts'
import type { Device } from '../../devices/index.ts'
import { listPackages } from '../../devices/index.ts'

const PACKAGES_MS = 5 * 60_000

export interface AppTarget {
  package: string
  /** By default the user in front, or else whoever runs it. */
  user?: number | undefined
}

export interface AppProcess {
  pid: number
  uid: number | null
  name: string
}

function cached<Value>(
  read: (signal: AbortSignal) => Promise<Value>,
): (maxAgeMs: number, signal: AbortSignal) => Promise<Value> {
  let last: { value: Value; at: number } | null = null
  return async (maxAgeMs, signal) => {
    const at = performance.now()
    if (!last || at - last.at >= maxAgeMs) last = { value: await read(signal), at }
    return last.value
  }
}

export const userOfProcess = ({ uid }: AppProcess): number => userOf(uid ?? 0)

/** `ps` reads all of /proc, so a device's samplers share its answers. */
export class ProcessFinder {
  readonly #device: Device
  readonly #processes: (maxAgeMs: number, signal: AbortSignal) => Promise<AppProcess[]>
  readonly #packages: (maxAgeMs: number, signal: AbortSignal) => Promise<ListedPackage[]>

  constructor(device: Device) {
    this.#device = device
    this.#processes = cached(async (signal) => parsePs(await device.run(commands.processes(device.sdk), signal)))
    // Without the package service, names alone have to do.
    this.#packages = cached(async (signal) => {
      const transport = device.online
      return transport ? listPackages(transport, device.sdk, signal).catch(() => []) : []
    })
  }

  /** The main process comes first. `started` are those that the log has announced, which `ps` may not name yet. */
  async find(
    target: AppTarget,
    maxAgeMs: number,
    signal: AbortSignal,
    started: readonly AppProcess[] = [],
  ): Promise<AppProcess[]> {
    const [listed, packages] = await Promise.all([
      this.#processes(maxAgeMs, signal),
      this.#packages(PACKAGES_MS, signal),
    ])
    const own = packages.find(({ name }) => name === target.package)?.appId ?? null
    // A process may have any name. Its uid tells whose it is, unless apps share that.
    const isUidOwn = own !== null && isAppUid(own) && packages.filter(({ appId }) => appId === own).length === 1
    const all = new Map(listed.map((process) => [process.pid, process]))
    for (const { pid, uid, name } of started) all.set(pid, { pid, name, uid: uid ?? all.get(pid)?.uid ?? null })
    const found = [...all.values()].filter(
      ({ name, uid }) => name.split(':')[0] === target.package || (isUidOwn && uid !== null && appIdOf(uid) === own),
    )
    const users = [...new Set(found.flatMap(({ uid }) => (uid === null ? [] : userOf(uid))))].sort((a, b) => a - b)
    const current =
      target.user === undefined && users.length > 1 && (await resolveUser(this.#device, undefined, signal))
    const user = target.user ?? users.find((one) => one === current) ?? users[0]
    const rank = ({ name }: AppProcess): number => Number(name !== target.package)
    return found.filter(({ uid }) => uid === null || userOf(uid) === user).sort((a, b) => rank(a) - rank(b))
  }
}
