import type { Device } from '../../devices/index.ts'
import type { SourceId } from '../store/log-store.ts'
import type { CaptureState } from '../store/status.ts'
import { DeviceFeed } from './device-feed.ts'
import type { SourceState } from './protocol.ts'

/** What the main thread keeps of a device's log: who holds it, and what the log thread is to be told. */
export class SourceHandle {
  readonly source: SourceId
  /** As the log thread last reported. */
  state: CaptureState = 'paused'
  feed: DeviceFeed | null = null
  storage: Pick<SourceState, 'key' | 'facts' | 'notStored'> = { key: null, facts: null, notStored: null }
  holders = 0
  /** Captured without a holder. */
  isKept = false
  readonly #send: (state: SourceState) => void
  #lastSent = ''

  constructor(source: SourceId, send: (state: SourceState) => void) {
    this.source = source
    this.#send = send
  }

  get isWanted(): boolean {
    return this.feed !== null && (this.holders > 0 || this.isKept)
  }

  /** `onChange` is called whenever the device may have changed. */
  follow(device: Device | null, onChange: () => void): void {
    this.feed?.close()
    this.feed = device && new DeviceFeed(device, onChange)
    this.isKept = false
  }

  /** Tells the log thread of any change. A new thread is told in any case. */
  publish({ toNewThread } = { toNewThread: false }): void {
    const state = { device: this.feed?.describe() ?? null, isWanted: this.isWanted, ...this.storage }
    const text = JSON.stringify(state)
    if (text === this.#lastSent && !toNewThread) return
    this.#lastSent = text
    this.#send(state)
  }
}
