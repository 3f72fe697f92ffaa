import type { Changes } from '../../../kernel/changes.ts'
import type { LogRing } from '../ring/ring.ts'
import { lastEntryTime } from './overlap.ts'

/** Well above a wireless link's delay and the error in a device's clock. */
const LATE_MS = 1000
/**
 * Before logd skips a reader, the sockets on the way must be full, and then a whole buffer of 64 KiB at the least
 * (logd/LogSize.h) must pile up behind them. Less than this cannot have lost anything.
 */
const SUSPICIOUS_BYTES = 192 * 1024
/** What was held up comes in one go. */
const BURST_END_MS = 250

interface Stall {
  firstSeq: number
  /** The time of the first entry after the silence, and when that ended, on the device's clock. */
  from: number | null
  endedAt: number
  lateBytes: number
}

/**
 * Marks a gap where a stream stood still while the device logged much. logd skips such a reader forward and does not
 * tell it (logd/SerializedLogBuffer.cpp). The stall may be the link's, adbd's, or this computer's.
 */
export class StallWatch {
  readonly #ring: LogRing
  readonly #deviceTime: () => number
  readonly #changes: Changes
  #heardAt: number
  #stall: Stall | null = null
  #burstEnd: NodeJS.Timeout | undefined

  constructor(ring: LogRing, deviceTime: () => number, changes: Changes) {
    this.#ring = ring
    this.#deviceTime = deviceTime
    this.#changes = changes
    this.#heardAt = deviceTime()
  }

  /** `ingest` puts the chunk's entries into the ring. */
  receive(byteCount: number, ingest: () => void): void {
    const [ring, now] = [this.#ring, this.#deviceTime()]
    if (now - this.#heardAt > LATE_MS) {
      this.#judge()
      this.#stall = { firstSeq: ring.endSeq, from: null, endedAt: now, lateBytes: 0 }
    }
    this.#heardAt = now
    ingest()
    const stall = this.#stall
    if (!stall) return
    stall.lateBytes += byteCount
    stall.from ??= ring.timeAt(stall.firstSeq)
    if (stall.from === null) return
    clearTimeout(this.#burstEnd)
    // After a silence in which the device had nothing to say, its first entry is new.
    if (stall.endedAt - stall.from <= LATE_MS) this.#stall = null
    else if ((lastEntryTime(ring, 1) ?? 0) >= stall.endedAt) this.#judge()
    else this.#burstEnd = setTimeout(() => this.#judgeIfSuspicious(), BURST_END_MS)
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#burstEnd)
    this.#judge()
  }

  /** A pause in the burst may be this process's own. With little counted so far, more may follow. */
  #judgeIfSuspicious(): void {
    if ((this.#stall?.lateBytes ?? 0) > SUSPICIOUS_BYTES) this.#judge()
  }

  /** The row follows all that came late, so that whoever reads across the hole by cursor comes to it. */
  #judge(): void {
    const { from = null, endedAt: to = 0, lateBytes = 0 } = this.#stall ?? {}
    this.#stall = null
    if (from === null || lateBytes <= SUSPICIOUS_BYTES) return
    const time = lastEntryTime(this.#ring, 1) ?? from
    this.#ring.addMarker(time, { kind: 'gap', reason: 'interrupted', from, to, skippedBytes: null })
    this.#changes.notify()
  }
}
