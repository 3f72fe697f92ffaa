import { setTimeout as sleep } from 'node:timers/promises'
import { PACKAGE_NAME } from '@droiddeck/android'
import { Task } from '../../../kernel/async/task.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import type { DeviceLog, LogService } from '../../logs/index.ts'
import { type AppTarget, ProcessFinder } from './app-processes.ts'
import { Sampler } from './sampler.ts'

const CHECK_MS = 1000
const MAX_VIEWED_APPS = 16

const keyOf = ({ package: name, user }: AppTarget): string => `${name} ${user ?? ''}`

interface DeviceSamplers {
  finder: ProcessFinder
  samplers: Map<string, Sampler>
}

/** One sampler for each device and app, for as long as someone views it or it is watched. */
export class Samplers {
  readonly #logs: LogService
  readonly #watchedOn: (device: Device) => ReadonlySet<string>
  readonly #devices = new Map<DeviceLog, DeviceSamplers>()
  readonly #closing = new Set<Promise<void>>()
  readonly #background: Task | null
  #isClosed = false

  /** Without `watchedOn`, nothing is sampled in the background. */
  constructor(logs: LogService, watchedOn: ((device: Device) => ReadonlySet<string>) | null) {
    this.#logs = logs
    this.#watchedOn = watchedOn ?? (() => new Set())
    this.#background =
      watchedOn &&
      new Task(async (signal) => {
        for (;;) {
          await sleep(CHECK_MS, null, { signal, ref: false })
          for (const log of new Set([...logs.all, ...this.#devices.keys()])) this.#reconcile(log)
        }
      })
  }

  find(device: Device, target: AppTarget): Sampler | null {
    return this.#devices.get(this.#logs.of(device))?.samplers.get(keyOf(target)) ?? null
  }

  /** Until `release`. The log is read meanwhile, since it tells of the app's starts and crashes. */
  view(device: Device, target: AppTarget): { sampler: Sampler; release(): void } {
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', 'DroidDeck was stopped.')
    const log = this.#logs.of(device)
    const viewed = [...this.#of(log).samplers].filter(([key, { viewers }]) => viewers > 0 && key !== keyOf(target))
    if (viewed.length >= MAX_VIEWED_APPS) {
      throw new DroidDeckError(
        'LIMIT_EXCEEDED',
        `${MAX_VIEWED_APPS} apps are being profiled on ${device.serial}. Stop one.`,
      )
    }
    const sampler = this.#ensure(log, target)
    const released = Promise.withResolvers<void>()
    sampler.viewers++
    void log.holding(() => released.promise)
    const release = (): void => {
      released.resolve()
      sampler.viewers--
      this.#reconcile(log)
    }
    return { sampler, release }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#background?.stop()
    const all = [...this.#devices.values()].flatMap(({ samplers }) => [...samplers.values()])
    this.#devices.clear()
    await Promise.all([...all.map((sampler) => sampler.close()), ...this.#closing])
  }

  #of(log: DeviceLog): DeviceSamplers {
    const known = this.#devices.get(log) ?? { finder: new ProcessFinder(log.device), samplers: new Map() }
    this.#devices.set(log, known)
    return known
  }

  #ensure(log: DeviceLog, target: AppTarget): Sampler {
    const { finder, samplers } = this.#of(log)
    const sampler = samplers.get(keyOf(target)) ?? new Sampler(log, finder, target)
    samplers.set(keyOf(target), sampler)
    return sampler
  }

  /** A story needs the log too, so samples are taken in the background only while that is captured. */
  #reconcile(log: DeviceLog): void {
    if (this.#isClosed) return
    const isCaptured = this.#logs.all.includes(log) && log.state !== 'paused'
    const watched = isCaptured ? this.#watchedOn(log.device) : new Set<string>()
    if (log.state === 'live')
      for (const name of watched) if (PACKAGE_NAME.test(name)) this.#ensure(log, { package: name })
    const samplers = this.#devices.get(log)?.samplers ?? new Map<string, Sampler>()
    for (const [key, sampler] of samplers) {
      if (sampler.viewers > 0 || (sampler.target.user === undefined && watched.has(sampler.target.package))) continue
      samplers.delete(key)
      const closed = sampler.close().finally(() => this.#closing.delete(closed))
      this.#closing.add(closed)
    }
    if (samplers.size === 0) this.#devices.delete(log)
  }
}
