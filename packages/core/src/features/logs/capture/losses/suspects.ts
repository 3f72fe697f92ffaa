import { Changes } from '../../../../kernel/async/changes.ts'
import type { GapMarker } from '../../ring/markers.ts'
import type { Suspicion } from './buffer-account.ts'
import type { LossGaps } from './loss-gaps.ts'
import { spanOver } from './span.ts'

/** On a device whose totals cannot be read, nothing would ever take them away. */
const KEPT_UNCOUNTED = 100
/** A lag that goes on for so long is counted meanwhile. */
const LONGEST_LAG_MS = 2000

/** An outage or a lag that may have lost lines. */
export interface Sign extends Suspicion {
  /** Whether it is shown as a gap if it cannot be counted. */
  isLikely: boolean
  /** Whether an answer waits for its count. */
  isAwaited: boolean
}

/** Signs that follow one another before a count, taken together. */
export interface Suspect extends Sign {
  marker: GapMarker | null
  /** On performance.now()'s clock. */
  lastSeenAt: number
  countBy: number
}

/** The stretches of a log that await a count. */
export class Suspects {
  /** When `current` becomes another. */
  readonly changes = new Changes()
  readonly #gaps: LossGaps
  #current: Suspect | null = null
  /** The suspects that could not be counted at the time. A later count may still settle them. */
  #uncounted: Suspect[] = []

  constructor(gaps: LossGaps) {
    this.#gaps = gaps
  }

  get current(): Suspect | null {
    return this.#current
  }

  get all(): Suspect[] {
    return this.#current ? [...this.#uncounted, this.#current] : this.#uncounted
  }

  add(sign: Sign): Suspect {
    const now = performance.now()
    const suspect = this.#current ?? { ...sign, marker: null, lastSeenAt: now, countBy: now + LONGEST_LAG_MS }
    Object.assign(suspect, spanOver(suspect, sign), { lastSeenAt: now })
    suspect.entriesBehind = Math.max(suspect.entriesBehind, sign.entriesBehind)
    suspect.wasOutage ||= sign.wasOutage
    suspect.isLikely ||= sign.isLikely
    suspect.isAwaited ||= sign.isAwaited
    if (suspect.marker) this.#gaps.widen(suspect.marker, suspect)
    this.#replace(suspect)
    return suspect
  }

  /** Gives the current one a gap with no count, if a loss is likely there. */
  show(): void {
    const suspect = this.#current
    if (suspect?.isLikely) suspect.marker ??= this.#gaps.addSuspected(suspect)
  }

  /** For when no count is to be had now. */
  setAside(): void {
    this.show()
    this.#uncounted = this.all.slice(-KEPT_UNCOUNTED)
    this.#replace(null)
  }

  /**
   * For after a count that began at this time and stamp. What was lost while logd was asked shows only in the next
   * count, so a lag that went on then stays a suspect.
   */
  clear(countedAt: number, stamp: number): void {
    const suspect = this.#current
    this.#uncounted = []
    this.#replace(null)
    if (!suspect || suspect.lastSeenAt <= countedAt) return
    this.add({ ...suspect, from: Math.max(suspect.from, stamp), wasOutage: false })
  }

  #replace(suspect: Suspect | null): void {
    if (suspect === this.#current) return
    this.#current = suspect
    this.changes.notify()
  }
}
