import { isDeepStrictEqual } from 'node:util'
import type { LogBuffer } from '@droiddeck/android'
import type { Changes } from '../../../../kernel/async/changes.ts'
import type { GapMarker } from '../../ring/markers.ts'
import type { LogRing } from '../../ring/ring.ts'
import type { Loss } from './buffer-account.ts'
import { endingAt, type Span, spanOver } from './span.ts'

/** An account corrects only its latest losses. */
const KEPT_GAPS = 200

export type SuspectedReason = 'interrupted' | 'paused'

type Losses = ReadonlyMap<LogBuffer, Loss>

/** The rows for what logd's totals show to be lost, or may yet show. */
export class LossGaps {
  readonly #ring: LogRing
  readonly #changes: Changes
  /** The time on the device's clock. */
  readonly #now: () => number
  readonly #counted: { marker: GapMarker; losses: Losses; shown?: [LogBuffer, Loss][] }[] = []

  constructor({ ring, changes, now }: { ring: LogRing; changes: Changes; now(): number }) {
    this.#ring = ring
    this.#changes = changes
    this.#now = now
  }

  /** A gap with no count. */
  addSuspected(span: Span, reason: SuspectedReason = 'interrupted', rowStamp?: number): GapMarker {
    const marker = this.#add(span, reason, rowStamp)
    this.#changes.notify()
    return marker
  }

  widen(marker: GapMarker, span: Span): void {
    const from = Math.min(marker.from ?? span.from, span.from)
    if (span.to > marker.to) this.#ring.amendGap(marker, { from, ...endingAt(span.to, this.#now()) })
  }

  /** The first of the suspected gaps gets the count, and the others, which it then covers, are withdrawn. */
  settle(suspected: readonly GapMarker[], losses: Losses): void {
    const span = spanOver(...losses.values().map((loss) => loss.span))
    const marker = span && (suspected[0] ?? this.#add(span, 'interrupted'))
    for (const other of suspected) if (other !== marker) this.#ring.amendGap(other, { isWithdrawn: true })
    if (marker) this.#counted.push({ marker, losses })
    if (this.#counted.length > KEPT_GAPS) this.#counted.shift()
    if (this.#refresh() || suspected.length > 0) this.#changes.notify()
  }

  /** The row goes at the log's end, so that whoever reads across the hole by cursor comes to it. */
  #add({ from, to }: Span, reason: SuspectedReason, rowStamp = this.#ring.lastStamp() ?? to): GapMarker {
    return this.#ring.addGap(rowStamp, { reason, from, ...endingAt(to, this.#now()) })
  }

  /** Brings the rows up to date with what the accounts now say of their losses. Says whether any has changed. */
  #refresh(): boolean {
    let hasChanged = false
    for (const gap of this.#counted) {
      const losses = [...gap.losses].filter(([, { count }]) => count > 0)
      if (isDeepStrictEqual(losses, gap.shown)) continue
      gap.shown = structuredClone(losses)
      hasChanged = true
      const span = spanOver(...losses.map(([, loss]) => loss.span))
      this.#ring.amendGap(gap.marker, {
        ...(span && { from: span.from, ...endingAt(span.to, this.#now()) }),
        count: losses.reduce((total, [, { count }]) => total + count, 0),
        isCountExact: losses.every(([, { isExact }]) => isExact),
        buffers: losses.map(([buffer]) => buffer),
        isWithdrawn: span === null,
      })
    }
    return hasChanged
  }
}
