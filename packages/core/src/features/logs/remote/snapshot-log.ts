import type { LogBuffer } from '@droiddeck/android'
import type { Changes } from '../../../kernel/async/changes.ts'
import type { StoredLog } from '../sources/stored-log.ts'
import { LocalLog } from './local-log.ts'
import type { LogSite } from './log-site.ts'

const CHECK_MS = 2000

/** A stored log that nobody writes, or none who can be asked. It leaves once it is out of date. */
export class SnapshotLog extends LocalLog<StoredLog> implements LogSite {
  readonly state = 'paused'
  readonly #keptUntil: number
  readonly #timer = setInterval(() => this.isReady(), CHECK_MS)

  /** For `keptMs` it stays even so, since a search must be able to end while a writer goes on. */
  constructor(log: StoredLog, buffers: readonly LogBuffer[], keptMs: number) {
    super(log, buffers)
    this.#keptUntil = performance.now() + keptMs
  }

  get changes(): Changes {
    return this.log.changes
  }

  isReady(): boolean {
    if (performance.now() >= this.#keptUntil && !this.log.history.isCurrent()) this.leave()
    return true
  }

  setWanted(): void {
    // Without a device there is nothing to capture.
  }

  async close(): Promise<void> {
    clearInterval(this.#timer)
    this.log.close()
  }
}
