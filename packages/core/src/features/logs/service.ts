import type { LogListener } from '@droiddeck/android'
import { Changes } from '../../kernel/async/changes.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import { makeRoomAmong } from './ring/ring.ts'
import { ringStore } from './ring-store.ts'
import { SavedQueries } from './saved-queries.ts'
import { DeviceLog } from './sources/device-log.ts'
import { FileLog } from './sources/file-log.ts'
import type { RingLog } from './sources/ring-log.ts'
import type { LogStore, SourceId } from './store/log-store.ts'
import type { CaptureState } from './store/status.ts'

/** With the heap, and the blocks that await collection, the process then stays under 1.2 GB. */
const MAX_BYTES_IN_ALL_RINGS = 704 * 1024 * 1024

/** A device that has a log. */
export interface Capture {
  device: Device
  source: SourceId
  state: CaptureState
}

/** The log of a file, which its reader fills through `listener`. */
export interface FileSource {
  /** For the panel, as a device's id is. */
  id: string
  source: SourceId
  listener: LogListener
  close(): void
}

const sourceIdOf = (log: RingLog): SourceId => log.ring.id as SourceId

/** Says which logs there are, and when they are captured. `store` reads them. */
export class LogService {
  readonly store: LogStore
  /** When a device gains or loses its log. */
  readonly changes = new Changes()
  readonly savedQueries: SavedQueries
  readonly #devices: DeviceService
  readonly #config: Config
  readonly #logs = new Map<Device, DeviceLog>()
  /** By the panel's id. */
  readonly #files = new Map<string, FileLog>()
  readonly #sources = new Map<SourceId, RingLog>()
  readonly #stopListening: () => void
  #isInBackground = false

  constructor(config: Config, devices: DeviceService) {
    this.#config = config
    this.#devices = devices
    this.store = ringStore(this.#sources, config.logBuffers)
    this.savedQueries = new SavedQueries(config.dataDir)
    this.#stopListening = devices.changes.listen(() => {
      for (const [device, log] of this.#logs) {
        if (devices.all.includes(device)) continue
        this.#logs.delete(device)
        void log.close().then(() => {
          log.ring.abandon()
          this.#forgetIfUnused(log)
        })
        this.changes.notify()
      }
      this.#captureOnline()
    })
  }

  /** For a process that stays. Under `capture: always`, it reads every real device unasked from now on. */
  captureInBackground(): void {
    this.#isInBackground = this.#config.capture === 'always'
    this.#captureOnline()
  }

  get captures(): Capture[] {
    return [...this.#logs].map(([device, log]) => ({ device, source: sourceIdOf(log), state: log.state }))
  }

  /** It stays the same for as long as the device is known, which a device's id does not. */
  sourceOf(device: Device): SourceId {
    return sourceIdOf(this.#logOf(device))
  }

  /** By the id that the panel has for a device or an opened file. */
  sourceById(id: string): SourceId {
    return sourceIdOf(this.#files.get(id) ?? this.#logOf(this.#devices.byId(id)))
  }

  /** Captures a device's log during `work`. Under `on-demand`, that ends a little after the last such work. */
  async holding<Result>(device: Device, work: (source: SourceId) => Promise<Result>): Promise<Result> {
    const log = this.#logOf(device)
    try {
      return await log.holding(() => work(sourceIdOf(log)))
    } finally {
      this.#forgetIfUnused(log)
    }
  }

  /** As `holding`, by the panel's id. An opened file needs no capture. */
  holdingById<Result>(id: string, work: (source: SourceId) => Promise<Result>): Promise<Result> {
    const file = this.#files.get(id)
    return file ? work(sourceIdOf(file)) : this.holding(this.#devices.byId(id), work)
  }

  /** Clears the device's own buffers. Its log here keeps what has been read. */
  clear(device: Device, signal: AbortSignal): Promise<void> {
    return this.#logOf(device).clearDevice(signal)
  }

  createFile(): FileSource {
    const log = new FileLog(this.#config.logBufferMb * 1024 * 1024)
    const source = sourceIdOf(log)
    const id = `file-${source}`
    this.#files.set(id, log)
    this.#sources.set(source, log)
    const close = (): void => {
      this.#files.delete(id)
      this.#sources.delete(source)
      log.close()
    }
    return { id, source, listener: log, close }
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#logs.values()].map((log) => log.close()))
  }

  #logOf(device: Device): DeviceLog {
    const known = this.#logs.get(device)
    if (known) return known
    const makeRoom = (): void =>
      makeRoomAmong(
        [...this.#logs.values()].map(({ ring }) => ring),
        MAX_BYTES_IN_ALL_RINGS,
      )
    const log = new DeviceLog(device, this.#config, makeRoom)
    this.#logs.set(device, log)
    this.#sources.set(sourceIdOf(log), log)
    this.changes.notify()
    return log
  }

  #captureOnline(): void {
    if (!this.#isInBackground) return
    for (const device of this.#devices.all)
      if (device.online && (this.#config.demo || !device.simulated)) this.#logOf(device).startCapture()
  }

  /** The log of a device that has been forgotten can be read for as long as it is held. */
  #forgetIfUnused(log: DeviceLog): void {
    if (!this.#logs.values().some((known) => known === log) && !log.isHeld) this.#sources.delete(sourceIdOf(log))
  }
}
