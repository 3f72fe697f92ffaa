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
/** What a stall has held up comes in one go. */
const BURST_END_MS = 250

/** What the device had logged and not yet delivered when an entry came late. */
interface Arrears {
  /** When that entry was logged, and when it or a later one came late, on the device's clock. */
  from: number
  until: number
  bytes: number
}

/**
 * Marks a gap where a stream fell behind while the device logged much. logd skips such a reader forward and does not
 * tell it (logd/SerializedLogBuffer.cpp). The link, adbd or this computer may have stalled, or be slower than the log.
 */
export class LagWatch {
  readonly #ring: LogRing
  readonly #deviceTime: () => number
  readonly #changes: Changes
  #heardAt: number
  #newestTime: number
  #arrears: Arrears | null = null
  #burstEnd: NodeJS.Timeout | undefined

  constructor(ring: LogRing, deviceTime: () => number, changes: Changes) {
    this.#ring = ring
    this.#deviceTime = deviceTime
    this.#changes = changes
    this.#heardAt = deviceTime()
    this.#newestTime = this.#heardAt
  }

  /** `ingest` puts the chunk's entries into the ring. */
  receive(byteCount: number, ingest: () => void): void {
    const firstSeq = this.#ring.endSeq
    ingest()
    const time = this.#ring.timeAt(firstSeq)
    if (time !== null) this.#look(time)
    if (!this.#arrears) return
    this.#arrears.bytes += byteCount
    clearTimeout(this.#burstEnd)
    // A pause in the burst may be this process's own. With little counted so far, more may follow.
    if (this.#arrears.bytes > SUSPICIOUS_BYTES) this.#burstEnd = setTimeout(() => this.#judge(), BURST_END_MS)
  }

  [Symbol.dispose](): void {
    this.#judge()
  }

  #look(time: number): void {
    const now = this.#deviceTime()
    // In a stream that flows, a step back in time is the device's clock being set, or a writer's own stamp.
    const isSetBack = time < this.#newestTime - LATE_MS && now - this.#heardAt <= LATE_MS
    const isLate = now - time > LATE_MS && !isSetBack
    if (this.#arrears && time >= this.#arrears.until) {
      // What logd skips is never counted, so the count goes on for as long as the stream is behind.
      if (isLate && this.#arrears.bytes <= SUSPICIOUS_BYTES) this.#arrears.until = now
      else this.#judge()
    }
    if (isLate) this.#arrears ??= { from: time, until: now, bytes: 0 }
    this.#heardAt = now
    this.#newestTime = Math.min(now, Math.max(this.#newestTime, time))
  }

  /** The row follows all that came late, so that whoever reads across the hole by cursor comes to it. */
  #judge(): void {
    const arrears = this.#arrears
    this.#arrears = null
    clearTimeout(this.#burstEnd)
    if (!arrears || arrears.bytes <= SUSPICIOUS_BYTES) return
    const { from, until } = arrears
    const time = lastEntryTime(this.#ring, 1) ?? from
    // A skip may have ended after `until`.
    const to = Math.max(until, time)
    this.#ring.addGap(time, { reason: 'interrupted', from, to, endedAt: Date.now() })
    this.#changes.notify()
  }
}
