import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import { makeRoomAmong } from '../ring/ring.ts'
import { DeviceLog } from '../sources/device-log.ts'
import { CapturedLog } from './captured-log.ts'
import type { DeviceSource } from './device-source.ts'
import type { LogSite } from './log-site.ts'
import type { ThreadOptions } from './protocol.ts'

/** With the heap, and the blocks that await collection, the process then stays under 1.2 GB. */
const MAX_BYTES_IN_ALL_RINGS = 704 * 1024 * 1024

/** Decides where each device's log is. */
export class Sites {
  readonly #options: ThreadOptions
  readonly #captured = new Set<DeviceLog>()

  constructor(options: ThreadOptions) {
    this.#options = options
  }

  async find({ device }: DeviceSource, _signal: AbortSignal): Promise<LogSite> {
    const { config } = this.#options
    if (!device) throw new DroidDeckError('DEVICE_NOT_FOUND', messages.closed())
    const log = new DeviceLog(device, config, { makeRoom: () => this.#makeRoom() })
    this.#captured.add(log)
    log.changes.listen(() => log.isClosed && this.#captured.delete(log))
    return new CapturedLog(log, config.logBuffers)
  }

  #makeRoom(): void {
    makeRoomAmong(
      [...this.#captured].map(({ ring }) => ring),
      MAX_BYTES_IN_ALL_RINGS,
    )
  }
}
