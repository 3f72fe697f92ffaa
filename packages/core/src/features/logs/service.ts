import { Changes } from '../../kernel/changes.ts'
import type { Config } from '../../kernel/config.ts'
import type { Device, DeviceService } from '../devices/service.ts'
import { DeviceLog, type ShownLog } from './device-log.ts'
import { PanelViews } from './panel-views.ts'
import { makeRoomAmong } from './ring/ring.ts'
import { SavedQueries } from './saved-queries.ts'

export * from './crash-lookup.ts'
export type { DeviceLog, ShownLog } from './device-log.ts'
export { type Excerpt, excerptOf } from './excerpt.ts'
export { FileLog } from './file-log.ts'
export { type LogWait, waitForEntry } from './log-wait.ts'
export * from './overview.ts'
export { Recorder } from './recorder.ts'
export { type Gap, gapRows, mayHideCrash } from './ring/gaps.ts'
export { formatRow, type Row } from './ring/rows.ts'
export { timeArgument } from './time-argument.ts'
export * from './time-lookup.ts'

/** With the heap, and the blocks that await collection, the process then stays under 1.2 GB. */
const MAX_BYTES_IN_ALL_RINGS = 704 * 1024 * 1024

export class LogService {
  /** When a device gains or loses its log. */
  readonly changes = new Changes()
  /** The logs of opened files, by id. */
  readonly files = new Map<string, ShownLog>()
  readonly #devices: DeviceService
  readonly views: PanelViews
  readonly savedQueries: SavedQueries
  readonly #config: Config
  readonly #logs = new Map<Device, DeviceLog>()
  readonly #stopListening: () => void

  /** `inBackground` is for a process that stays: under `capture: always` it reads every real device unasked. */
  constructor(config: Config, devices: DeviceService, inBackground: boolean) {
    this.#config = config
    this.#devices = devices
    this.views = new PanelViews(config)
    this.savedQueries = new SavedQueries(config.dataDir)
    this.#stopListening = devices.changes.listen(() => {
      for (const [device, log] of this.#logs) {
        if (devices.all.includes(device)) continue
        this.#logs.delete(device)
        void log.close().then(() => log.ring.abandon())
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
}
