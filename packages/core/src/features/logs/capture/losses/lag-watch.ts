import type { Span } from './span.ts'

/** Above a wireless link's usual delay. */
const LATE_MS = 100
/**
 * Before logd skips a reader, the sockets on the way must be full. They hold a number of entries rather than of bytes:
 * about 280 short ones, or 26 of the longest. Less than either of these cannot fill one.
 */
const FULL_SOCKET = { entries: 200, bytes: 48 * 1024 }
const STALL_MS = 300

/** What one piece of the stream brought. Times are on the device's clock. */
export interface Arrival {
  now: number
  /** How far `now` may be off. */
  clockErrorMs: number
  /** The stamps of the entry before it, and of its own first and last. */
  stampBefore: number | null
  firstStamp: number
  lastStamp: number
  entries: number
  bytes: number
}

export interface Lag extends Span {
  /** How many came late, or in one go. */
  entries: number
  /** Whether they came so late that a loss is to be feared, and not just possible. */
  isStall: boolean
}

interface Stretch {
  from: number
  entries: number
  bytes: number
}

/**
 * Tells where a stream was far enough behind for logd to have skipped it, which logd does without a word
 * (logd/SerializedLogBuffer.cpp). The link, adbd or this computer may have stalled, or be slower than the log.
 */
export class LagWatch {
  /** How many entries the busiest buffer holds, once that is known. A flood can wrap it before any line is late. */
  capacity = Number.POSITIVE_INFINITY
  #late: (Stretch & { worstMs: number }) | null = null
  #recent: (Stretch & { startedAt: number }) | null = null

  /** Gives the stretch that this piece ends, if lines may have been skipped in it. */
  note(arrival: Arrival): Lag | null {
    const { now, clockErrorMs, stampBefore, firstStamp, lastStamp, entries, bytes } = arrival
    const empty = { from: Math.min(stampBefore ?? firstStamp, firstStamp), entries: 0, bytes: 0 }
    const lagOf = (stamp: number): number => now - clockErrorMs - stamp
    const to = Math.max(now + clockErrorMs, lastStamp)

    if (!this.#recent || Math.abs(now - this.#recent.startedAt) > LATE_MS) this.#recent = { ...empty, startedAt: now }
    this.#recent.entries += entries
    const isFlood = this.#recent.entries >= Math.max(FULL_SOCKET.entries, this.capacity / 2)

    const late = this.#late ?? (lagOf(firstStamp) >= LATE_MS ? { ...empty, worstMs: 0 } : null)
    this.#late = lagOf(lastStamp) >= LATE_MS ? late : null
    if (late) {
      late.entries += entries
      late.bytes += bytes
      late.worstMs = Math.max(late.worstMs, lagOf(firstStamp))
    }
    if (late && (late.entries >= FULL_SOCKET.entries || late.bytes >= FULL_SOCKET.bytes)) {
      return { from: late.from, to, entries: late.entries, isStall: late.worstMs >= STALL_MS }
    }
    return isFlood ? { from: this.#recent.from, to, entries: this.#recent.entries, isStall: false } : null
  }

  /** For a stream that is still behind when its losses up to this stamp have been counted. */
  forgetBefore(stamp: number): void {
    if (this.#late) this.#late = { from: Math.max(this.#late.from, stamp), entries: 0, bytes: 0, worstMs: 0 }
  }
}
