import type { Config } from '../../kernel/config.ts'
import type { Device, DeviceService } from '../devices/service.ts'
import { DeviceLog } from './device-log.ts'
import { PanelViews } from './panel-views.ts'
import { makeRoomAmong } from './ring/ring.ts'
import { SavedQueries } from './saved-queries.ts'

export { type Crash, crashSince } from './crash-lookup.ts'
export type { DeviceLog } from './device-log.ts'
export { type LogWait, waitForEntry } from './log-wait.ts'

const MAX_BYTES_IN_ALL_RINGS = 1024 * 1024 * 1024

export class LogService {
  readonly views: PanelViews
  readonly savedQueries: SavedQueries
  readonly #config: Config
  readonly #logs = new Map<Device, DeviceLog>()
  readonly #stopListening: () => void

  /** `inBackground` is for a process that stays: under `capture: always` it reads every real device unasked. */
  constructor(config: Config, devices: DeviceService, inBackground: boolean) {
    this.#config = config
    this.views = new PanelViews(config)
    this.savedQueries = new SavedQueries(config.dataDir)
    this.#stopListening = devices.changes.listen(() => {
      for (const [device, log] of this.#logs) {
        if (devices.all.includes(device)) continue
        this.#logs.delete(device)
        void log.close()
      }
      if (!inBackground || config.capture !== 'always') return
      for (const device of devices.all)
        if (device.online && (config.demo || !device.simulated)) this.of(device).startCapture()
    })
  }

  of(device: Device): DeviceLog {
    const log =
      this.#logs.get(device) ??
      new DeviceLog(device, this.#config, () =>
        makeRoomAmong(
          [...this.#logs.values()].map(({ ring }) => ring),
          MAX_BYTES_IN_ALL_RINGS,
        ),
      )
    this.#logs.set(device, log)
    return log
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#logs.values()].map((log) => log.close()))
  }
}
