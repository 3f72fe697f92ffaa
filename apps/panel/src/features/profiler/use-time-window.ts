import { useState } from 'react'
import type { TimeControls } from '../../shared/time/use-time-gestures.ts'
import type { TimeRange } from '../../ui/time-axis/time-axis.ts'

const MIN_SPAN_MS = 4000

export interface TimeWindow extends TimeControls {
  range: TimeRange
  bounds: TimeRange
  /** Whether it keeps to the end as that moves on. */
  isFollowing: boolean
  /** null for all there is. */
  show(range: TimeRange | null): void
  follow(isFollowing: boolean): void
}

interface Viewport {
  /** null for all there is, and for the end. */
  spanMs: number | null
  to: number | null
}

/** The part of `available` that is shown. At first that is its last `firstSpanMs`, or else all of it. */
export function useTimeWindow(available: TimeRange, firstSpanMs: number | null): TimeWindow {
  const [viewport, setViewport] = useState<Viewport>({ spanMs: firstSpanMs, to: null })
  const [selection, select] = useState<TimeRange | null>(null)
  const bounds = { ...available, from: Math.min(available.from, available.to - (firstSpanMs ?? 0)) }
  const whole = bounds.to - bounds.from
  const rangeOf = ({ spanMs, to }: Viewport): TimeRange => {
    const span = Math.min(whole, Math.max(MIN_SPAN_MS, spanMs ?? whole))
    const end = Math.min(bounds.to, Math.max(bounds.from + span, to ?? bounds.to))
    return { from: Math.round(end - span), to: Math.round(end) }
  }
  const viewportOf = ({ from, to }: TimeRange): Viewport => ({
    spanMs: to - from >= whole && firstSpanMs === null ? null : to - from,
    to: to >= bounds.to ? null : to,
  })
  // Several events may come between two renders, and each builds on the last.
  const move = (change: (range: TimeRange, span: number) => TimeRange): void =>
    setViewport((last) => viewportOf(change(rangeOf(last), rangeOf(last).to - rangeOf(last).from)))
  const range = rangeOf(viewport)
  return {
    range,
    bounds,
    selection,
    isFollowing: viewport.to === null,
    select(chosen) {
      select(chosen)
      if (chosen) setViewport((last) => ({ ...last, to: rangeOf(last).to }))
    },
    zoom: (factor, at) =>
      move(({ from }, span) => {
        const next = Math.max(MIN_SPAN_MS, span * factor)
        const start = from + at * (span - next)
        return { from: start, to: start + next }
      }),
    pan: (share) => move(({ from, to }, span) => ({ from: from + share * span, to: to + share * span })),
    show: (part) => setViewport(part ? { spanMs: part.to - part.from, to: part.to } : { spanMs: null, to: null }),
    follow(isFollowing) {
      setViewport({ ...viewport, to: isFollowing ? null : range.to })
      if (isFollowing) select(null)
    },
  }
}
