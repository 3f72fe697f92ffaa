import type { Ledger } from '../../kernel/ledger/ledger.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device, DeviceService } from '../devices/index.ts'

/** Of the chosen ones, and again of those that were installed or launched. */
const LATEST = 8
/** Another process's writes to the ledger send no event. */
const REREAD_MS = 30_000

/** The apps that are sampled in the background, and have their screen captured at a crash. */
export class WatchedApps {
  readonly #config: Config
  readonly #ledger: Ledger
  readonly #devices: DeviceService
  readonly #handled = new WeakMap<Device, { names: string[]; version: number; at: number }>()
  #chosen: string[] = []

  constructor(config: Config, ledger: Ledger, devices: DeviceService) {
    this.#config = config
    this.#ledger = ledger
    this.#devices = devices
  }

  /** A panel shows this app. */
  choose(name: string): void {
    this.#chosen = [...new Set([name, ...this.#chosen])].slice(0, LATEST)
  }

  on(device: Device): Set<string> {
    return new Set([...this.#config.watchPackages, ...this.#chosen, ...this.#handledOn(device)])
  }

  #handledOn(device: Device): string[] {
    const [known, { version }, at] = [this.#handled.get(device), this.#ledger.changes, performance.now()]
    if (known?.version === version && at - known.at < REREAD_MS) return known.names
    let names: string[] = []
    try {
      const deviceKey = this.#devices.historyKey(device)
      if (deviceKey === null) return []
      names = this.#ledger.packagesOf(deviceKey, ['launch', 'install'], LATEST)
    } catch {
      // Swallows a store that cannot be read, which the crash watcher reports.
    }
    this.#handled.set(device, { names, version, at })
    return names
  }
}
