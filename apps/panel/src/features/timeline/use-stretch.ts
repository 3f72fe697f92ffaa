import { useState } from 'react'
import type { TimeRange } from '../../ui/time-axis/time-axis.ts'

const MIN_SPAN_MS = 1000
const FIRST_SPAN_MS = 120_000
/** However short the log, there may be crashes and operations from before it. */
const LEAST_REACH_MS = 24 * 3_600_000
const MAX_SPAN_MS = 10 * 365 * LEAST_REACH_MS

interface Stretch {
  spanMs: number
  /** null keeps to the present. */
  to: number | null
}

interface StretchControls {
  stretch: Stretch
  /** `now` is the device's. */
  move(now: number, change: (range: TimeRange, spanMs: number) => TimeRange): void
  follow(): void
  hold(at: number): void
}

/** `logSpanMs` is how far back the log reaches. */
export const zoomed =
  (factor: number, at: number, logSpanMs: number) =>
  ({ from }: TimeRange, spanMs: number): TimeRange => {
    const reach = Math.min(MAX_SPAN_MS, Math.max(LEAST_REACH_MS, 1.2 * logSpanMs))
    const next = Math.min(reach, Math.max(MIN_SPAN_MS, spanMs * factor))
    const start = from + at * (spanMs - next)
    return { from: start, to: start + next }
  }

export function useStretch(): StretchControls {
  const [stretch, setStretch] = useState<Stretch>({ spanMs: FIRST_SPAN_MS, to: null })
  return {
    stretch,
    move: (now, change) =>
      setStretch(({ spanMs, to }) => {
        const next = change({ from: (to ?? now) - spanMs, to: to ?? now }, spanMs)
        return { spanMs: next.to - next.from, to: next.to >= now - 1 ? null : Math.max(0, next.to) }
      }),
    follow: () => setStretch(({ spanMs }) => ({ spanMs, to: null })),
    hold: (at) => setStretch(({ spanMs, to }) => ({ spanMs, to: to ?? at })),
  }
}
