// Which lines each chart has, and how their values read.
import type { ProfileView } from '@droiddeck/core'
import { t } from 'i18next'

type SeriesName = keyof ProfileView['series']
export type Points = ProfileView['series'][SeriesName]
export type TrackName = keyof typeof TRACKS

// Units are written with a decimal point, as sizes and the device's own figures are.
const oneDecimal = new Intl.NumberFormat('en', { maximumFractionDigits: 1 }).format

export const UNITS = {
  percent: (value: number): string => `${oneDecimal(value)}%`,
  megabytes: (kb: number): string => `${oneDecimal(kb < 10_240 ? kb / 1024 : Math.round(kb / 1024))} MB`,
  perMinute: (kb: number): string => t('charts.perMinute', { size: `${kb > 0 ? '+' : ''}${oneDecimal(kb / 1024)} MB` }),
  plain: oneDecimal,
  hertz: (value: number): string => `${oneDecimal(value)} Hz`,
  celsius: (value: number): string => `${oneDecimal(value)} °C`,
  milliseconds: (value: number): string => `${oneDecimal(value)} ms`,
}

export interface TrackLine {
  name: SeriesName
  colour: string
  unit: keyof typeof UNITS
  /** The value is read only every few seconds, so each reading gets a dot. */
  isSparse?: boolean
  /** The value is only in the legend, since its unit is not the axis's. */
  isUndrawn?: boolean
  /** The line is also drawn for a recording that is laid over another. */
  isCompared?: boolean
  /** Few apps have this series, so it is in the legend only where it has a value. */
  isOptional?: boolean
}

export const TRACKS = {
  cpu: [{ name: 'cpu', colour: 'var(--blue)', unit: 'percent', isCompared: true }],
  memory: [
    { name: 'rss', colour: 'var(--accent)', unit: 'megabytes', isCompared: true },
    { name: 'pss', colour: 'var(--purple)', unit: 'megabytes', isSparse: true, isCompared: true },
    { name: 'javaHeap', colour: 'var(--blue)', unit: 'megabytes', isSparse: true },
    { name: 'nativeHeap', colour: 'var(--warning)', unit: 'megabytes', isSparse: true },
    { name: 'graphics', colour: 'var(--muted)', unit: 'megabytes', isSparse: true },
  ],
  frames: [
    { name: 'fps', colour: 'var(--accent)', unit: 'plain', isCompared: true },
    { name: 'janky', colour: 'var(--danger)', unit: 'plain', isCompared: true },
    { name: 'surfaceFps', colour: 'var(--purple)', unit: 'plain', isCompared: true, isOptional: true },
    { name: 'refresh', colour: 'var(--thumb)', unit: 'hertz' },
  ],
  power: [
    { name: 'temperature', colour: 'var(--warning)', unit: 'celsius', isSparse: true, isCompared: true },
    { name: 'battery', colour: 'transparent', unit: 'percent', isSparse: true, isUndrawn: true },
  ],
} satisfies Record<string, TrackLine[]>

/** Round values that span the points. */
export function valueTicks(track: TrackName, lines: readonly Points[]): number[] {
  const values = lines.flatMap((points) => points.flatMap(([, value]) => value ?? []))
  const least = Math.min(...values)
  const most = Math.max(0, ...values)
  if (track === 'power') {
    const [low, high] =
      values.length > 0 ? [5 * Math.floor(least / 5), 5 * Math.floor(Math.max(...values) / 5 + 1)] : [20, 40]
    return [low, high]
  }
  const unit = { cpu: 25, memory: 25 * 1024, frames: 15 }[track]
  const wanted = Math.max(most, track === 'cpu' ? 100 : 2 * unit) / 2
  const half =
    unit * ([1, 2, 3, 4, 6, 8, 12, 16].find((times) => times * unit >= wanted) ?? 10 * Math.ceil(wanted / unit / 10))
  return [0, half, 2 * half]
}

/** The value that a line shows at a time. It is null in a gap, which starts `reachMs` after the last point. */
export function valueAt(points: Points, time: number, reachMs: number): number | null {
  const index = points.findLastIndex(([at]) => at <= time)
  const [beforeAt, before] = points[index] ?? [0, null]
  const [afterAt, after] = points[index + 1] ?? [0, null]
  if (before !== null && after !== null) return time - beforeAt <= afterAt - time ? before : after
  return before !== null && time - beforeAt <= reachMs ? before : null
}
