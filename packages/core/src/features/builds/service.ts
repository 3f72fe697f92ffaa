import { DroidDeckError } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device } from '../devices/index.ts'
import type { Build, FileCopy } from './build.ts'
import { type BuildOrigin, History } from './history/history.ts'
import { Vault } from './history/vault.ts'
import { messages } from './messages.ts'

export class BuildService {
  readonly history: History
  readonly vault: Vault
  readonly #store: Store
  readonly #installing = new Set<string>()

  constructor(config: Config, store: Store) {
    this.#store = store
    this.history = new History(store)
    this.vault = new Vault(store, config.dataDir, config.keptApksMb * 1024 * 1024)
  }

  /** Keeps a build as the one that the device has now. */
  noteCurrent(deviceKey: number, build: Build, origin: BuildOrigin, mapping: FileCopy | null = null): void {
    this.#store.transaction(() => {
      this.vault.keep(build, mapping)
      this.history.setCurrent(deviceKey, build, origin)
    })
  }

  evict(): void {
    this.vault.evict(() => this.history.rollbackTargets())
  }

  /** Two installs of one app at once would each take the other's build for the one it replaced. */
  async exclusively<Result>(device: Device, name: string, work: () => Promise<Result>): Promise<Result> {
    const key = `${device.id}\n${name}`
    if (this.#installing.has(key)) {
      throw new DroidDeckError('BUSY', messages.installingAlready({ package: name, serial: device.serial }))
    }
    this.#installing.add(key)
    return work().finally(() => this.#installing.delete(key))
  }
}
