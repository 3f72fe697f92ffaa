import type { LogRing } from '../ring/ring.ts'
import { lastEntryTime } from './overlap.ts'

/** Well above a wireless link's delay and the error in a device's clock. */
const LATE_MS = 1000
/**
 * Before logd skips a reader, the sockets on the way must be full, and then a whole buffer of 64 KiB at the least
 * (logd/LogSize.h) must pile up behind them. Less than this cannot have lost anything.
 */
const SUSPICIOUS_BYTES = 192 * 1024

interface Stall {
  firstSeq: number
  /** On the device's clock. */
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
  #heardAt: number
  #stall: Stall | null = null

  constructor(ring: LogRing, deviceTime: () => number) {
    this.#ring = ring
    this.#deviceTime = deviceTime
    this.#heardAt = deviceTime()
  }

  /** `ingest` puts the chunk's entries into the ring. */
  receive(byteCount: number, ingest: () => void): void {
    const [ring, now] = [this.#ring, this.#deviceTime()]
    if (now - this.#heardAt > LATE_MS) this.#stall = { firstSeq: ring.endSeq, endedAt: now, lateBytes: 0 }
    this.#heardAt = now
    ingest()
    const stall = this.#stall
    const from = stall && ring.timeAt(stall.firstSeq)
    if (!stall || from === null) return
    stall.lateBytes += byteCount
    // After a silence in which the device had nothing to say, its first entry is new.
    const wasHeldUp = stall.endedAt - from > LATE_MS
    if (wasHeldUp && stall.lateBytes > SUSPICIOUS_BYTES) {
      const newest = lastEntryTime(ring, 1) ?? from
      ring.addMarker(newest, { kind: 'gap', reason: 'interrupted', from, to: stall.endedAt, skippedBytes: null })
    } else if (wasHeldUp && (lastEntryTime(ring, 1) ?? from) < stall.endedAt) return
    this.#stall = null
  }
}
