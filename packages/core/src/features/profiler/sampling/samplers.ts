import { setTimeout as sleep } from 'node:timers/promises'
import { PACKAGE_NAME } from '@droiddeck/android'
import { Task } from '../../../kernel/async/task.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../../devices/index.ts'
import type { Capture, LogService } from '../../logs/index.ts'
import { messages } from '../messages.ts'
import { type AppTarget, ProcessFinder } from './app-processes.ts'
import { Sampler } from './sampler.ts'

const CHECK_MS = 1000
const MAX_VIEWED_APPS = 16

const keyOf = ({ package: name, user }: AppTarget): string => `${name} ${user ?? ''}`

interface DeviceSamplers {
  finder: ProcessFinder
  samplers: Map<string, Sampler>
}

type WatchedOn = (device: Device) => ReadonlySet<string>

/** One sampler for each device and app, for as long as someone views it or it is watched. */
export class Samplers {
  readonly #logs: LogService
  readonly #devices = new Map<Device, DeviceSamplers>()
  readonly #closing = new Set<Promise<void>>()
  #background: { watchedOn: WatchedOn; task: Task } | null = null
  #isClosed = false

  constructor(logs: LogService) {
    this.#logs = logs
  }

  /** From now on the watched apps are sampled, so that a crash's story has the time before it. */
  sampleInBackground(watchedOn: WatchedOn): void {
    this.#background ??= {
      watchedOn,
      task: new Task(async (signal) => {
        for (;;) {
          await sleep(CHECK_MS, null, { signal, ref: false })
          const states = new Map(this.#logs.captures.map(({ device, state }) => [device, state]))
          for (const device of new Set([...states.keys(), ...this.#devices.keys()]))
            this.#reconcile(device, states.get(device))
        }
      }),
    }
  }

  find(device: Device, target: AppTarget): Sampler | null {
    return this.#devices.get(device)?.samplers.get(keyOf(target)) ?? null
  }

  /** Samples the app until `release`. The log is read meanwhile, since it tells of the app's starts and crashes. */
  view(device: Device, target: AppTarget): { sampler: Sampler; release(): void } {
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', messages.stopped())
    const viewed = [...this.#of(device).samplers].filter(([key, { viewers }]) => viewers > 0 && key !== keyOf(target))
    if (viewed.length >= MAX_VIEWED_APPS) {
      throw new DroidDeckError(
        'LIMIT_EXCEEDED',
        messages.tooManyApps({ count: MAX_VIEWED_APPS, serial: device.serial }),
      )
    }
    const sampler = this.#ensure(device, target)
    const released = Promise.withResolvers<void>()
    sampler.viewers++
    void this.#logs.holding(device, () => released.promise)
    const release = (): void => {
      released.resolve()
      sampler.viewers--
      this.#reconcile(device, this.#logs.captures.find((capture) => capture.device === device)?.state)
    }
    return { sampler, release }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#background?.task.stop()
    const all = [...this.#devices.values()].flatMap(({ samplers }) => [...samplers.values()])
    this.#devices.clear()
    await Promise.all([...all.map((sampler) => sampler.close()), ...this.#closing])
  }

  #of(device: Device): DeviceSamplers {
    const known = this.#devices.get(device) ?? { finder: new ProcessFinder(device), samplers: new Map() }
    this.#devices.set(device, known)
    return known
  }

  #ensure(device: Device, target: AppTarget): Sampler {
    const { finder, samplers } = this.#of(device)
    const log = { device, store: this.#logs.store, source: this.#logs.sourceOf(device) }
    const sampler = samplers.get(keyOf(target)) ?? new Sampler(log, finder, target)
    samplers.set(keyOf(target), sampler)
    return sampler
  }

  /** A story needs the log too, so samples are taken in the background only while that is captured. */
  #reconcile(device: Device, capture: Capture['state'] | undefined): void {
    if (this.#isClosed) return
    const isCaptured = capture !== undefined && capture !== 'paused'
    const watched = (isCaptured && this.#background?.watchedOn(device)) || new Set<string>()
    if (capture === 'live')
      for (const name of watched) if (PACKAGE_NAME.test(name)) this.#ensure(device, { package: name })
    const samplers = this.#devices.get(device)?.samplers ?? new Map<string, Sampler>()
    for (const [key, sampler] of samplers) {
      if (sampler.viewers > 0 || (sampler.target.user === undefined && watched.has(sampler.target.package))) continue
      samplers.delete(key)
      const closed = sampler.close().finally(() => this.#closing.delete(closed))
      this.#closing.add(closed)
    }
    if (samplers.size === 0) this.#devices.delete(device)
  }
}
