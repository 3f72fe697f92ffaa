import { crc32 } from 'node:zlib'
import { LOG_BUFFERS, type RawEntry } from '@droiddeck/android'
import type { Pacer } from '../../../kernel/pacer.ts'
import type { LogRing } from '../ring/ring.ts'

/** Writers stamp their own entries, so times are a little out of order. Reading resumes this much early. */
const REPLAY_MS = 3000
const MAX_REPLAYED_ROWS = 20_000
const CLOCK_UNCERTAINTY_MS = 500
/** logd's smallest buffer holds 64 KiB (logd/LogSize.h), so one that took less than this cannot have wrapped. */
export const WRAP_SUSPICION_BYTES = 32 * 1024
/** A replay that has not reached the known entries by then never will. */
const REPLAY_PATIENCE_MS = 10_000

export interface ResumePoint {
  /** The first row of the device's present boot. */
  bootSeq: number
  /** The first row that the device may still have: it has none from before its log was cleared. */
  retainedSeq: number
  /** When reading stopped, and the time now, on the device's clock as that runs now. */
  stoppedAt: number
  now: number
  /** True for a read that brings only what was logged while nobody read, and then ends. */
  isCatchUp: boolean
}

/** Each of the device's buffers wraps by itself. */
interface BufferReplay {
  /** `awaited` until its last known entry has come again. A buffer that was long quiet has `none` to wait for. */
  anchor: 'none' | 'awaited' | 'seen' | 'missed'
  anchorKey: number
  newBytes: number
  firstNewTime: number | null
}

const mayHaveWrapped = ({ anchor, newBytes }: BufferReplay): boolean =>
  anchor === 'missed' || (anchor === 'none' && newBytes > WRAP_SUSPICION_BYTES)

function fingerprint({ bytes, start, end, time }: RawEntry): number {
  return crc32(bytes.subarray(start, end)) * 2 ** 20 + (time % 2 ** 20)
}

/**
 * Joins a new `logcat` to what the ring holds. logd numbers nothing for its readers, so the new one starts early,
 * and what it replays is recognised and counted off. If the last known entry of each buffer comes again, nothing
 * after it can have been overwritten. If one does not, there may be a gap.
 */
export class Overlap {
  /** The time after which logcat is to start. */
  readonly after: number
  /** The time of the last entry read, where a gap would start. */
  readonly lastTime: number | null
  readonly #point: ResumePoint
  /** The latest time among the entries of this boot that the ring has let go. */
  readonly #evictedUntil: number
  readonly #known = new Map<number, number>()
  readonly #buffers = LOG_BUFFERS.map(
    (): BufferReplay => ({ anchor: 'none', anchorKey: 0, newBytes: 0, firstNewTime: null }),
  )
  #newestKnown = Number.NEGATIVE_INFINITY
  #replayEndsAt: number | null = null

  private constructor(ring: LogRing, point: ResumePoint) {
    const lastTime = lastEntryTime(ring, point.bootSeq)
    const recent = Math.max((lastTime ?? 0) - REPLAY_MS, ring.timeAt(ring.endSeq - MAX_REPLAYED_ROWS) ?? 0)
    // A clock that was set back meanwhile stamps new entries earlier than the last one read.
    this.after = Math.floor(Math.min(recent, (lastTime ?? 0) - 1, point.stoppedAt - CLOCK_UNCERTAINTY_MS))
    this.lastTime = lastTime
    this.#point = point
    this.#evictedUntil = ring.firstSeq > point.bootSeq ? ring.evicted.maxTime : Number.NEGATIVE_INFINITY
  }

  static async of(ring: LogRing, point: ResumePoint, pacer: Pacer): Promise<Overlap> {
    const overlap = new Overlap(ring, point)
    const { after } = overlap
    for (const block of ring.blocks.toReversed()) {
      if (block.maxTime < after) continue
      for (let row = block.rowCount - 1; row >= Math.max(0, point.bootSeq - block.firstSeq); row--) {
        if (block.priorities[row] === 0 || block.time(row) < after) continue
        const entry = block.header(row)
        overlap.#remember(entry, entry.time > after && block.firstSeq + row >= point.retainedSeq)
      }
      if (pacer.isDue) await pacer.pause()
    }
    return overlap
  }

  get resumedAt(): number {
    return this.#point.now
  }

  /** Whether lines may be missing. Once true, it stays so. */
  get hasGap(): boolean {
    return this.#buffers.some(mayHaveWrapped)
  }

  /** The time from which every buffer is whole again, as far as has been read. */
  get gapEnd(): number {
    return Math.max(...this.#buffers.filter(mayHaveWrapped).map(({ firstNewTime }) => firstNewTime ?? this.#point.now))
  }

  /** Whether entries of this time are simply new, and need not be shown to `admit`. */
  isBehind(time: number): boolean {
    return time > this.#newestKnown && !this.#point.isCatchUp && !this.#isAwaitingAnchors
  }

  /** False if the ring has, or has had, this entry. Each known entry answers for one repeat, so true twins all stay. */
  admit(entry: RawEntry): boolean {
    const buffer = this.#buffers[entry.buffer] as BufferReplay
    if (this.#countOff(entry, buffer) || this.#wasReadBefore(entry)) return false
    // An earlier one is a straggler from among the known entries, and says nothing of what came after them.
    if (entry.time > Math.min(this.lastTime ?? 0, this.#point.stoppedAt)) this.endReplay()
    buffer.firstNewTime ??= entry.time
    if (this.#point.isCatchUp) buffer.newBytes += entry.end - entry.start
    return true
  }

  /** logd sends in the order it received, so an anchor that has not come by now will not. */
  endReplay(): void {
    for (const buffer of this.#buffers) if (buffer.anchor === 'awaited') buffer.anchor = 'missed'
  }

  get #isAwaitingAnchors(): boolean {
    return this.#buffers.some(({ anchor }) => anchor === 'awaited')
  }

  #countOff(entry: RawEntry, buffer: BufferReplay): boolean {
    if (entry.time > this.#newestKnown) return false
    const key = fingerprint(entry)
    const count = this.#known.get(key) ?? 0
    if (count > 0) this.#known.set(key, count - 1)
    if (count === 1 && buffer.anchor === 'awaited' && key === buffer.anchorKey) buffer.anchor = 'seen'
    return count > 0
  }

  /** For an entry that the ring has let go, or one from an older logd, which finds its starting point less exactly. */
  #wasReadBefore({ time }: RawEntry): boolean {
    this.#replayEndsAt ??= performance.now() + REPLAY_PATIENCE_MS
    if (!this.#isAwaitingAnchors || performance.now() > this.#replayEndsAt) return false
    const couldBeNew = time > this.#newestKnown && time <= this.#point.now + REPLAY_MS
    return time < this.after || (time <= this.#evictedUntil && !couldBeNew)
  }

  /** Entries come newest first. */
  #remember(entry: RawEntry, canAnchor: boolean): void {
    const key = fingerprint(entry)
    const buffer = this.#buffers[entry.buffer] as BufferReplay
    this.#known.set(key, (this.#known.get(key) ?? 0) + 1)
    this.#newestKnown = Math.max(this.#newestKnown, entry.time)
    if (canAnchor && buffer.anchor === 'none') Object.assign(buffer, { anchor: 'awaited', anchorKey: key })
  }
}

export function lastEntryTime(ring: LogRing, fromSeq: number): number | null {
  for (const block of ring.blocks.toReversed()) {
    const row = block.priorities.subarray(0, block.rowCount).findLastIndex((priority) => priority !== 0)
    if (row >= 0) return block.firstSeq + row >= fromSeq ? block.time(row) : null
  }
  return null
}
