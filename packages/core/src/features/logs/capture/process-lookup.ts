import { attempt } from '@droiddeck/adb'
import { commands, parsePs } from '@droiddeck/android'
import type { Changes } from '../../../kernel/async/changes.ts'
import { Task } from '../../../kernel/async/task.ts'
import { listPackages } from '../../devices/index.ts'
import { type CapturedDevice, linkTo, runChecked } from './captured-device.ts'
import type { ProcessTable } from './process-table.ts'

/** `ps` reads all of /proc, which a phone feels. */
const PS_INTERVAL_MS = 1000
const PACKAGES_INTERVAL_MS = 10_000
const COMMAND_TIMEOUT_MS = 5000

/** Asks the device about processes that the log has not named. */
export class ProcessLookup {
  readonly #device: CapturedDevice
  readonly #table: ProcessTable
  readonly #changes: Changes
  readonly #task: Task
  readonly #rounds = { started: 0, finished: 0, awaited: 0 }
  #packagesAskedAt = Number.NEGATIVE_INFINITY

  /** `isCaughtUp` is false while a backlog is read, since `ps` knows only the last process to have each pid. */
  constructor(device: CapturedDevice, table: ProcessTable, changes: Changes, isCaughtUp: () => boolean) {
    this.#device = device
    this.#table = table
    this.#changes = changes
    this.#task = new Task(async (signal) => {
      for (;;) {
        await changes.until(() => table.needsLookup && isCaughtUp(), signal)
        await this.#round(signal)
        await changes.until(() => this.#rounds.awaited > this.#rounds.finished, signal, PS_INTERVAL_MS)
      }
    })
  }

  /** Waits until each process that has logged so far has been asked about, so that a filter by package finds it. */
  async settle(signal: AbortSignal): Promise<void> {
    if (!this.#table.needsLookup) return
    const round = this.#rounds.started + 1
    this.#rounds.awaited = round
    this.#changes.notify()
    const isDone = (): boolean => this.#rounds.finished >= round || !this.#table.needsLookup
    await this.#changes.until(isDone, signal, 2 * COMMAND_TIMEOUT_MS)
  }

  close(): Promise<void> {
    return this.#task.stop()
  }

  async #round(signal: AbortSignal): Promise<void> {
    const device = this.#device
    // A device that is booting has no package service yet. Its processes then stay as the log names them.
    const deadline = { milliseconds: COMMAND_TIMEOUT_MS, signals: [signal] }

    this.#rounds.started++
    const askPackages = this.#table.needsPackages && performance.now() - this.#packagesAskedAt > PACKAGES_INTERVAL_MS
    if (askPackages) this.#packagesAskedAt = performance.now()
    const finishLookup = this.#table.beginLookup()
    const [listing, packages] = await Promise.all([
      attempt(deadline, (limited) => runChecked(device, commands.processes(device.sdk), limited)),
      askPackages ? attempt(deadline, async (limited) => listPackages(linkTo(device), device.sdk, limited)) : null,
    ])
    if (packages) this.#table.setPackages(packages)
    finishLookup(parsePs(listing ?? ''), device.now())
    this.#rounds.finished++
    this.#changes.notify()
  }
}
