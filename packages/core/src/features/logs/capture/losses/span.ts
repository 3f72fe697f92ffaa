/** A stretch of the log, by the stamps at its ends. */
export interface Span {
  from: number
  to: number
}

export function spanOver(...spans: (Span | null)[]): Span | null {
  const known = spans.filter((span) => span !== null)
  if (known.length === 0) return null
  return { from: Math.min(...known.map(({ from }) => from)), to: Math.max(...known.map(({ to }) => to)) }
}

/** A gap's end on both clocks. `now` is on the device's. */
export function endingAt(stamp: number, now: number): { to: number; endedAt: number } {
  return { to: stamp, endedAt: Date.now() - Math.max(0, now - stamp) }
}
