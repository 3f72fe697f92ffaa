import type { Config } from '../../../settings/settings.ts'
import type { CapturedDevice } from '../capture/captured-device.ts'
import { makeRoomAmong } from '../ring/ring.ts'
import { type CaptureSettings, DeviceLog, type DeviceLogOptions } from '../sources/device-log.ts'

/** With the heap, and the blocks that await collection, the process then stays under 1.2 GB. */
const MAX_BYTES_IN_ALL_RINGS = 704 * 1024 * 1024

/** The logs that this thread captures, whose rings share one limit. */
export class DeviceLogs {
  readonly #settings: CaptureSettings
  readonly #open = new Set<DeviceLog>()

  constructor(settings: CaptureSettings) {
    this.#settings = settings
  }

  create(
    device: CapturedDevice,
    buffers: Config['logBuffers'],
    options: Omit<DeviceLogOptions, 'makeRoom'>,
  ): DeviceLog {
    const settings = { ...this.#settings, logBuffers: buffers }
    const log = new DeviceLog(device, settings, { ...options, makeRoom: () => this.#makeRoom() })
    this.#open.add(log)
    log.changes.listen(() => log.isClosed && this.#open.delete(log))
    return log
  }

  /** Writes the rows that are not yet on disk. */
  commit(): void {
    for (const log of this.#open) log.commit()
  }

  #makeRoom(): void {
    makeRoomAmong(
      [...this.#open].map(({ ring }) => ring),
      MAX_BYTES_IN_ALL_RINGS,
    )
  }
}
