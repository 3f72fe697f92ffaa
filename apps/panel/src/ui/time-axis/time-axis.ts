export interface TimeRange {
  from: number
  to: number
}

/** How a chart's times read. */
export interface TimeScale {
  /** The zone's offset, by which ticks fall on round local times. */
  offsetMs: number
  format(time: number, withFraction?: boolean): string
  /** As `12-31`, where times have dates. */
  formatDate?(time: number): string
}

export const DAY_MS = 86_400_000

const STEPS_MS = [0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14_400, 21_600, 43_200].map(
  (s) => s * 1000,
)

export function wallClock(offsetMinutes: number): TimeScale {
  const offsetMs = offsetMinutes * 60_000
  return {
    offsetMs,
    format: (time, withFraction) => new Date(time + offsetMs).toISOString().slice(11, withFraction ? 21 : 19),
    formatDate: (time) => new Date(time + offsetMs).toISOString().slice(5, 10),
  }
}

export function formatSpan(time: number, withFraction = false): string {
  const whole = Math.abs(time)
  const hours = Math.floor(whole / 3_600_000)
  const rest = new Date(whole).toISOString().slice(14, withFraction ? 21 : 19)
  return `${time < 0 ? '−' : ''}${hours > 0 ? `${hours}:${rest}` : rest.replace(/^0/, '')}`
}

export const ELAPSED: TimeScale = { offsetMs: 0, format: formatSpan }

export function timeTicks({ from, to }: TimeRange, scale: TimeScale, most: number): { time: number; label: string }[] {
  const step = STEPS_MS.find((one) => (to - from) / one <= most) ?? Math.ceil((to - from) / most / DAY_MS) * DAY_MS
  const first = Math.ceil((from + scale.offsetMs) / step) * step - scale.offsetMs
  return Array.from({ length: Math.floor((to - first) / step) + 1 }, (_, index) => first + index * step).map(
    (time) => ({
      time,
      label: ((time + scale.offsetMs) % DAY_MS === 0 && scale.formatDate?.(time)) || scale.format(time, step < 1000),
    }),
  )
}

/** Where a time lies in the range, as a CSS percentage. */
export const percentAt = ({ from, to }: TimeRange, time: number): string => `${(100 * (time - from)) / (to - from)}%`

export function spanStyle(range: TimeRange, part: TimeRange): { left: string; width: string } {
  const from = Math.max(range.from, part.from)
  const to = Math.min(range.to, part.to)
  return { left: percentAt(range, from), width: percentAt(range, range.from + Math.max(0, to - from)) }
}
