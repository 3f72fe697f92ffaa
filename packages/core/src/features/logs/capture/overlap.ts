import { crc32 } from 'node:zlib'
import type { RawEntry } from '@droiddeck/android'
import type { Pacer } from '../pacer.ts'
import type { LogRing } from '../ring/ring.ts'

/** Writers stamp their own entries, so times are a little out of order. Reading resumes this much early. */
const REPLAY_MS = 3000
const MAX_REPLAYED_ROWS = 20_000
const CLOCK_UNCERTAINTY_MS = 500
/** logd's smallest buffer holds 64 KiB (logd/LogSize.h), so one that took less than this cannot have wrapped. */
const WRAP_SUSPICION_BYTES = 32 * 1024
/** A replay that has not reached the known entries by then never will. */
const REPLAY_PATIENCE_MS = 10_000

export interface ResumePoint {
  /** The first row of the device's present boot. */
  bootSeq: number
  /** The first row that the device may still have: it has none from before its log was cleared. */
  retainedSeq: number
  /** When reading stopped, on the device's clock as that runs now. Nothing logged since is stamped earlier. */
  stoppedAt: number
}

function fingerprint({ bytes, start, end, time }: RawEntry): number {
  return crc32(bytes.subarray(start, end)) * 2 ** 20 + (time % 2 ** 20)
}

/**
 * Joins a new `logcat` to what the ring holds. logd numbers nothing for its readers, so the new one starts early,
 * and what it replays is recognised and counted off. If the last known entry of each buffer comes again, nothing
 * after it can have been overwritten. If one does not, there may be a gap.
 */
export class Overlap {
  /** The time after which logcat is to start, or null for all it has. */
  after: number | null = null
  /** The time of the last entry read, where a gap would start. */
  lastTime: number | null = null
  readonly #known = new Map<number, number>()
  readonly #awaitedAnchors = new Set<number>()
  /** For buffers that were too quiet to have an anchor: how much each has taken since. */
  readonly #newBytes = new Map<number, number>()
  readonly #anchoredBuffers = new Set<number>()
  #newestKnown = Number.NEGATIVE_INFINITY
  #alreadyReadBefore = Number.NEGATIVE_INFINITY
  #newAfter = Number.NEGATIVE_INFINITY
  #replayEndsAt: number | null = null
  #watchesWraps: boolean

  private constructor(isCatchUp: boolean) {
    this.#watchesWraps = isCatchUp
  }

  /** `isCatchUp` is for a read that brings only what was logged while nobody read. */
  static async of(ring: LogRing, point: ResumePoint, isCatchUp: boolean, pacer: Pacer): Promise<Overlap> {
    const overlap = new Overlap(isCatchUp)
    const lastTime = lastEntryTime(ring, point.bootSeq)
    if (lastTime === null) return overlap

    const recent = Math.max(lastTime - REPLAY_MS, ring.timeAt(ring.endSeq - MAX_REPLAYED_ROWS) ?? 0)
    const after = Math.floor(Math.min(recent, lastTime - 1, point.stoppedAt - CLOCK_UNCERTAINTY_MS))
    overlap.after = after > 0 ? after : null
    overlap.lastTime = lastTime
    overlap.#newAfter = Math.min(lastTime, point.stoppedAt)
    overlap.#alreadyReadBefore = ring.firstSeq > point.bootSeq ? Math.max(after, ring.evicted.maxTime + 1) : after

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

  /** Whether entries of this time and later are simply new, and need not be shown to the other two methods. */
  isBehind(time: number): boolean {
    return time > this.#newestKnown && this.#awaitedAnchors.size === 0 && !this.#watchesWraps
  }

  /** Whether the ring has this entry already. Each known entry answers for one repeat, so true twins all stay. */
  isRepeat(entry: RawEntry): boolean {
    this.#replayEndsAt ??= performance.now() + REPLAY_PATIENCE_MS
    if (entry.time > this.#newestKnown) return false
    const key = fingerprint(entry)
    const count = this.#known.get(key)
    if (count === undefined) {
      // Either the ring has let it go, or this is an older logd, which finds its starting point less exactly.
      const isReplay = this.#awaitedAnchors.size > 0 && performance.now() < this.#replayEndsAt
      return isReplay && entry.time < this.#alreadyReadBefore
    }
    if (count > 1) this.#known.set(key, count - 1)
    else {
      this.#known.delete(key)
      this.#awaitedAnchors.delete(key)
    }
    return true
  }

  /** Whether a gap belongs before this new entry, or with null, at the end of the read. True once at most. */
  revealsGap(entry: RawEntry | null): boolean {
    const anchorMissed = this.#awaitedAnchors.size > 0 && (entry === null || entry.time > this.#newAfter)
    if (!anchorMissed && !(entry && this.#watchesWraps && this.#mayHaveWrapped(entry))) return false
    this.#awaitedAnchors.clear()
    this.#watchesWraps = false
    return true
  }

  #mayHaveWrapped({ buffer, start, end }: RawEntry): boolean {
    if (this.#anchoredBuffers.has(buffer)) return false
    const total = (this.#newBytes.get(buffer) ?? 0) + end - start
    this.#newBytes.set(buffer, total)
    return total > WRAP_SUSPICION_BYTES
  }

  /** Entries come newest first. */
  #remember(entry: RawEntry, canAnchor: boolean): void {
    const key = fingerprint(entry)
    this.#known.set(key, (this.#known.get(key) ?? 0) + 1)
    this.#newestKnown = Math.max(this.#newestKnown, entry.time)
    if (!canAnchor || this.#anchoredBuffers.has(entry.buffer)) return
    this.#anchoredBuffers.add(entry.buffer)
    this.#awaitedAnchors.add(key)
  }
}

export function lastEntryTime(ring: LogRing, fromSeq: number): number | null {
  for (const block of ring.blocks.toReversed()) {
    const row = block.priorities.subarray(0, block.rowCount).findLastIndex((priority) => priority !== 0)
    if (row >= 0) return block.firstSeq + row >= fromSeq ? block.time(row) : null
  }
  return null
}
