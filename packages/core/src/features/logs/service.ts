import type { LogListener } from '@droiddeck/android'
import { Changes } from '../../kernel/async/changes.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import type { CaptureState } from './capture/reader.ts'
import { DeviceLog, type ShownLog } from './device-log.ts'
import { FileLog } from './file-log.ts'
import { PanelViews } from './panel-views.ts'
import { ringStore } from './reading/ring-store.ts'
import { makeRoomAmong } from './ring/ring.ts'
import { SavedQueries } from './saved-queries.ts'
import type { LogStore, SourceId } from './store/log-store.ts'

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

const sourceIdOf = (log: ShownLog): SourceId => log.ring.id as SourceId

/** Says which logs there are, and when they are captured. `store` reads them. */
export class LogService {
  readonly store: LogStore
  /** When a device gains or loses its log. */
  readonly changes = new Changes()
  /** The logs of opened files, by id. */
  readonly files = new Map<string, ShownLog>()
  readonly #devices: DeviceService
  readonly views: PanelViews
  readonly savedQueries: SavedQueries
  readonly #config: Config
  readonly #logs = new Map<Device, DeviceLog>()
  readonly #sources = new Map<SourceId, ShownLog>()
  readonly #stopListening: () => void

  /** `inBackground` is for a process that stays: under `capture: always` it reads every real device unasked. */
  constructor(config: Config, devices: DeviceService, inBackground: boolean) {
    this.#config = config
    this.#devices = devices
    this.store = ringStore(this.#sources, config.logBuffers)
    this.views = new PanelViews(config)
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
      if (!inBackground || config.capture !== 'always') return
      for (const device of devices.all)
        if (device.online && (config.demo || !device.simulated)) this.of(device).startCapture()
    })
  }

  get all(): DeviceLog[] {
    return [...this.#logs.values()]
  }

  get captures(): Capture[] {
    return this.all.map((log) => ({ device: log.device, source: sourceIdOf(log), state: log.state }))
  }

  /** It stays the same for as long as the device is known, which a device's id does not. */
  sourceOf(device: Device): SourceId {
    return sourceIdOf(this.of(device))
  }

  /** By the id that the panel has for a device or an opened file. */
  sourceById(id: string): SourceId {
    return sourceIdOf(this.shown(id))
  }

  /** Captures a device's log during `work`. Under `on-demand`, that ends a little after the last such work. */
  async holding<Result>(device: Device, work: (source: SourceId) => Promise<Result>): Promise<Result> {
    const log = this.of(device)
    try {
      return await log.holding(() => work(sourceIdOf(log)))
    } finally {
      this.#forgetIfUnused(log)
    }
  }

  createFile(): FileSource {
    const log = new FileLog(this.#config.logBufferMb * 1024 * 1024)
    const source = sourceIdOf(log)
    const id = `file-${source}`
    this.files.set(id, log)
    this.#sources.set(source, log)
    const close = (): void => {
      this.files.delete(id)
      this.#sources.delete(source)
      log.close()
    }
    return { id, source, listener: log, close }
  }

  of(device: Device): DeviceLog {
    const known = this.#logs.get(device)
    if (known) return known
    const makeRoom = (): void =>
      makeRoomAmong(
        this.all.map(({ ring }) => ring),
        MAX_BYTES_IN_ALL_RINGS,
      )
    const log = new DeviceLog(device, this.#config, makeRoom)
    this.#logs.set(device, log)
    this.#sources.set(sourceIdOf(log), log)
    this.changes.notify()
    return log
  }

  /** For a panel, to which an opened file is as good as a device. */
  shown(id: string): ShownLog {
    return this.files.get(id) ?? this.of(this.#devices.byId(id))
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#logs.values()].map((log) => log.close()))
  }

  /** The log of a device that has been forgotten can be read for as long as it is held. */
  #forgetIfUnused(log: DeviceLog): void {
    if (this.#logs.get(log.device) !== log && !log.isHeld) this.#sources.delete(sourceIdOf(log))
  }
}
