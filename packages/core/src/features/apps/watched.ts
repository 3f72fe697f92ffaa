import type { Ledger } from '../../kernel/ledger/ledger.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device, DeviceService } from '../devices/index.ts'

/** This many apps are watched because a panel showed them, and as many because they were installed or launched. */
const MAX_RECENT = 8
/** Another process's writes to the ledger send no event. */
const REREAD_MS = 30_000

/** The apps that are sampled in the background, and have their screen captured at a crash. */
export class WatchedApps {
  readonly #config: Config
  readonly #ledger: Ledger
  readonly #devices: DeviceService
  readonly #started = new WeakMap<Device, { names: string[]; version: number; readAt: number }>()
  #chosen: string[] = []

  constructor(config: Config, ledger: Ledger, devices: DeviceService) {
    this.#config = config
    this.#ledger = ledger
    this.#devices = devices
  }

  /** A panel shows this app. */
  choose(name: string): void {
    this.#chosen = [...new Set([name, ...this.#chosen])].slice(0, MAX_RECENT)
  }

  on(device: Device): Set<string> {
    return new Set([...this.#config.watchPackages, ...this.#chosen, ...this.#startedOn(device)])
  }

  #startedOn(device: Device): string[] {
    const cached = this.#started.get(device)
    const { version } = this.#ledger.changes
    const now = performance.now()
    if (cached?.version === version && now - cached.readAt < REREAD_MS) return cached.names
    let names: string[] = []
    try {
      const deviceKey = this.#devices.historyKey(device)
      if (deviceKey === null) return []
      names = this.#ledger.packagesOf(deviceKey, ['launch', 'install'], MAX_RECENT)
    } catch {
      // Swallows a store that cannot be read, which the crash watcher reports.
    }
    this.#started.set(device, { names, version, readAt: now })
    return names
  }
}
