import { attempt } from '@droiddeck/adb'
import { Task } from '../../kernel/async/task.ts'
import type { Presence } from '../../kernel/store/presence.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Device } from './device.ts'
import type { DeviceRegistry } from './tracking/registry.ts'

const CLEAN_UP_MS = 5000
const RETRY_MS = 5000

interface Leftover {
  id: number
  command: string
  owner: string | null
}

/**
 * What unfinished work leaves on a device: an install session, a partial file. The command that removes it is stored
 * first, so that it is run even if the device or this process is lost: when the device is next seen.
 */
export class Leftovers {
  readonly #store: Store
  readonly #presence: Presence
  readonly #keyOf: (device: Device) => number | null
  readonly #registry: DeviceRegistry
  #task: Task | null = null

  constructor(store: Store, presence: Presence, registry: DeviceRegistry, keyOf: (device: Device) => number | null) {
    this.#store = store
    this.#presence = presence
    this.#keyOf = keyOf
    this.#registry = registry
  }

  /** From now on, sweeps each device as it comes online. */
  startSweeping(): void {
    this.#task ??= new Task((signal) => this.#keepSweeping(signal))
  }

  /** Runs `cleanUp` on the device unless `work` succeeds. */
  async guard<Result>(device: Device, cleanUp: readonly string[], work: () => Promise<Result>): Promise<Result> {
    let id: number | null = null
    try {
      id = this.#store.run('INSERT INTO leftovers (deviceKey, command, owner) VALUES (:deviceKey, :command, :owner)', {
        deviceKey: this.#keyOf(device),
        command: JSON.stringify(cleanUp),
        owner: this.#presence.claim(),
      })
      const result = await work()
      this.#release(id, true)
      return result
    } catch (error) {
      const isClean = await this.#run(device, cleanUp)
      if (id !== null) this.#release(id, isClean)
      if (!isClean) this.#registry.changes.notify()
      throw error
    }
  }

  /** Removes what nobody is working on any more, and says whether the device took it all. */
  async sweep(device: Device, signal: AbortSignal): Promise<boolean> {
    if (!this.#store.exists || this.#store.all('SELECT id FROM leftovers LIMIT 1').length === 0) return true
    const leftovers = this.#store.all<Leftover>(
      'SELECT id, command, owner FROM leftovers WHERE deviceKey = :deviceKey',
      {
        deviceKey: this.#keyOf(device),
      },
    )
    for (const { id, command, owner } of leftovers) {
      if (owner !== null && this.#presence.isAlive(owner)) continue
      if (!(await this.#run(device, JSON.parse(command) as string[], signal))) return false
      this.#forget(id)
    }
    return true
  }

  async close(): Promise<void> {
    await this.#task?.stop()
  }

  async #keepSweeping(signal: AbortSignal): Promise<never> {
    const { changes } = this.#registry
    for (;;) {
      const seen = changes.version
      const online = this.#registry.devices.filter((device) => device.online)
      // A store that cannot be read is reported by the next call that needs it.
      const swept = await Promise.all(online.map((device) => this.sweep(device, signal).catch(() => true)))
      await changes.until(() => changes.version !== seen, signal, swept.includes(false) ? RETRY_MS : undefined)
    }
  }

  /** The command fails for what is gone already, which is as good. After a reboot, Android's services come late. */
  async #run(device: Device, argv: readonly string[], signal?: AbortSignal): Promise<boolean> {
    const output = await attempt({ milliseconds: CLEAN_UP_MS, signals: [signal] }, (limited) =>
      device.runUnchecked(argv, limited),
    )
    return output !== null && !output.includes("Can't find service")
  }

  #release(id: number, isClean: boolean): void {
    try {
      if (isClean) this.#forget(id)
      else this.#store.run('UPDATE leftovers SET owner = NULL WHERE id = :id', { id })
    } catch {
      // Swallows a store that cannot be written, since the caller must learn how the work itself ended. The row stays,
      // and is swept once this process is gone.
    }
  }

  #forget(id: number): void {
    this.#store.run('DELETE FROM leftovers WHERE id = :id', { id })
  }
}
