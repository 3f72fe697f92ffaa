import { type ProcReading, TICK_MS, UNKNOWN_UID } from '@droiddeck/android'
import type { Device } from '../../devices/index.ts'
import type { LogStore, SourceId } from '../../logs/index.ts'
import type { CpuUse } from '../profile.ts'
import type { AppProcess, AppTarget, ProcessFinder } from './app-processes.ts'
import { cpuBetween, isSameTask } from './cpu.ts'
import { type LiveProcess, readProc } from './readings.ts'

/** How old a list of processes may be. The log tells of most starts at once, so these are for the rest. */
const LISTING_MS = { awaited: 2000, viewed: 10_000, background: 60_000 }
const FRESH_START_MS = 5000
/** Over a longer time, as when the device has slept, an average says nothing about the moment. */
const MAX_SPAN_MS = 10_000

/** A device, and its log, which tells of the processes that start. */
export interface LoggedDevice {
  device: Device
  store: LogStore
  source: SourceId
}

export interface AppReading {
  /** The main one first. Empty while the app does not run. */
  live: LiveProcess[]
  uptimeMs: number
  cpu: CpuUse | null
}

/** Reads /proc for an app's processes, whichever those are by now. */
export class AppFollower {
  readonly #log: LoggedDevice
  readonly #finder: ProcessFinder
  readonly #target: AppTarget
  #processes: AppProcess[] = []
  #previous: ProcReading | null = null
  #foundAt = Number.NEGATIVE_INFINITY
  #nextSeq = 1
  #bootTime: number | null = null

  constructor(log: LoggedDevice, finder: ProcessFinder, target: AppTarget) {
    this.#log = log
    this.#finder = finder
    this.#target = target
  }

  /** After the device did not answer. It may have rebooted, and given the pids to others. */
  forget(): void {
    this.#processes = []
    this.#previous = null
    this.#foundAt = Number.NEGATIVE_INFINITY
  }

  async read(isViewed: boolean, signal: AbortSignal): Promise<AppReading> {
    await this.#find(isViewed, signal)
    const previous = this.#previous
    this.#previous = null
    if (this.#processes.length === 0) return { live: [], uptimeMs: 0, cpu: null }
    const { device } = this.#log
    const { reading, live: all, bootTime } = await readProc(device, this.#processes, signal)
    // A busy device's clock is otherwise read only twice a minute.
    if (bootTime !== (this.#bootTime ?? bootTime)) await device.requireTransport().syncClock(signal)
    this.#bootTime = bootTime
    const live = all.filter(
      ({ stat }) => !previous?.processes.some((known) => known.id === stat.id && !isSameTask(known, stat)),
    )
    // What has ended may be back already, under another pid.
    if (live.length < this.#processes.length) this.#foundAt = Number.NEGATIVE_INFINITY
    this.#processes = live
    const now = { ...reading, processes: live.map(({ stat }) => stat) }
    if (live.length > 0) this.#previous = now
    const startedAt = Math.min(...now.processes.map(({ startTicks }) => startTicks * TICK_MS))
    const beforeStart = { uptimeMs: Math.min(startedAt, now.uptimeMs - 100), cpu: null, processes: [] }
    const before = previous ?? (now.uptimeMs - startedAt < 1500 ? beforeStart : null)
    const cpu = before && now.uptimeMs - before.uptimeMs <= MAX_SPAN_MS ? cpuBetween(before, now) : null
    return { live, uptimeMs: now.uptimeMs, cpu }
  }

  async #newlyStarted(): Promise<AppProcess[]> {
    const { store, source } = this.#log
    const freshSeq = await store.seqOf(source, { loggedFrom: Date.now() - FRESH_START_MS })
    const fromSeq = Math.max(this.#nextSeq, freshSeq)
    const { processStarts, endSeq } = await store.marked(source, { kinds: ['processStarts'], fromSeq })
    this.#nextSeq = endSeq
    return processStarts.flatMap(({ process: { pid, uid, name, package: app } }) =>
      name && (app === this.#target.package || name.split(':')[0] === this.#target.package)
        ? { pid, uid: uid === UNKNOWN_UID ? null : uid, name }
        : [],
    )
  }

  async #find(isViewed: boolean, signal: AbortSignal): Promise<void> {
    const started = await this.#newlyStarted()
    const periodMs = LISTING_MS[isViewed ? (this.#processes.length > 0 ? 'viewed' : 'awaited') : 'background']
    const age = performance.now() - this.#foundAt
    if (age < periodMs && started.length === 0) return
    // With a start in the log, the app is at its busiest, and is spared a `ps`.
    const maxAgeMs = age < periodMs ? Number.POSITIVE_INFINITY : Number.isFinite(age) ? periodMs / 2 : 0
    const found = await this.#finder.find(this.#target, maxAgeMs, signal, [...this.#processes, ...started])
    const isKnown = ({ pid }: AppProcess): boolean => [...this.#processes, ...started].some((one) => one.pid === pid)
    this.#processes = age < periodMs ? found.filter(isKnown) : found
    if (age >= periodMs) this.#foundAt = performance.now()
  }
}
