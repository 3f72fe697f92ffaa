import type { Changes } from '../../../kernel/async/changes.ts'
import type { DeviceLog } from '../sources/device-log.ts'
import type { CaptureState } from '../store/status.ts'
import { LocalLog } from './local-log.ts'
import type { LogSite } from './log-site.ts'

/** A log that this thread captures. */
export class CapturedLog extends LocalLog<DeviceLog> implements LogSite {
  /** What ends each holder's hold. */
  readonly #holds = new Map<object, () => void>()

  get state(): CaptureState {
    return this.log.state
  }

  get changes(): Changes {
    return this.log.changes
  }

  isReady(): boolean {
    return true
  }

  /** It is captured while any `holder` wants it: this process, or a client. */
  setWanted(isWanted: boolean, holder: object = this): void {
    if (isWanted === this.#holds.has(holder) || this.left.aborted) return
    this.#holds.get(holder)?.()
    if (this.#holds.delete(holder)) return
    const { promise, resolve } = Promise.withResolvers<void>()
    this.#holds.set(holder, resolve)
    void this.log.holding(() => promise)
  }

  async close(): Promise<void> {
    await this.log.close()
    this.log.ring.abandon()
  }
}
