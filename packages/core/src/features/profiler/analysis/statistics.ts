import type { Histogram } from '@droiddeck/android'
import { HOLE_MS, rounded, SAMPLE_MS, type Sample } from '../profile.ts'
import { type FrameTimes, frameTimesOf, percentOf } from './frame-times.ts'
import { type FrameTotals, type Totals, totalsOf } from './totals.ts'
import { type MemoryTrend, memoryTrend } from './trend.ts'

const BUSIEST = 12

interface Spread {
  first: number
  last: number
  min: number
  max: number
  average: number
}

export interface BusyThread {
  tid: number
  name: string
  cpuMs: number
  /** Of one core, over all the time that CPU was measured. */
  percent: number
}

interface FrameStatistics extends FrameTimes {
  /** Over the seconds in which it drew. null if it drew nothing. */
  fps: number | null
  /** The rate at which most of them were drawn. */
  refreshHz: number | null
  /** The frames that took longer than one refresh at the rate of their moment. */
  slowFrames: number | null
  slowPercent: number | null
  histogram: Histogram
}

/** Its times are those between frames. Android does not say which of them were janky. */
export interface SurfaceStatistics extends Omit<FrameStatistics, 'totalFrames' | 'jankyFrames' | 'jankyPercent'> {
  /** False if SurfaceFlinger told nothing of it. */
  isMeasurable: boolean
  /** Whether it drew more frames than could be counted. */
  isPartial: boolean
  totalFrames: number | null
}

/** What was not measured is null. */
export interface Statistics {
  /** The time that has samples. */
  sampledMs: number
  /** Of one core. */
  cpuPercent: Spread | null
  deviceCpuPercent: Spread | null
  threads: BusyThread[]
  rssKb: Spread | null
  pssKb: Spread | null
  memoryTrend: MemoryTrend | null
  frames: FrameStatistics | null
  /** Also null for an app that has no surface of its own. */
  surface: SurfaceStatistics | null
  batteryPercent: Spread | null
  temperatureC: Spread | null
}

function spreadOf(
  samples: readonly Sample[],
  pick: (sample: Sample) => number | null | undefined,
  weigh: (sample: Sample) => number = () => 1,
): Spread | null {
  let spread: Spread | null = null
  let sum = 0
  let weights = 0
  for (const sample of samples) {
    const value = pick(sample) ?? null
    if (value === null) continue
    spread ??= { first: value, last: value, min: value, max: value, average: 0 }
    spread.last = value
    spread.min = Math.min(spread.min, value)
    spread.max = Math.max(spread.max, value)
    sum += value * weigh(sample)
    weights += weigh(sample)
  }
  return spread && { ...spread, average: rounded(sum / weights) }
}

export function busiestThreads({ threads, cpuSpanMs }: Totals): BusyThread[] {
  return [...threads]
    .sort(([, a], [, b]) => b.cpuMs - a.cpuMs)
    .slice(0, BUSIEST)
    .map(([tid, thread]) => ({ tid, ...thread, percent: rounded((100 * thread.cpuMs) / cpuSpanMs) }))
}

function frameStatistics({ sums: frames, histogram, byRate }: FrameTotals): FrameStatistics {
  const rates = [...byRate].sort(([, a], [, b]) => b - a)
  const rated = rates.reduce((sum, [, count]) => sum + count, 0)
  return {
    ...frameTimesOf(frames.count, frames.janky, histogram),
    fps: frames.count > 0 ? rounded((1000 * frames.count) / frames.drawingMs) : null,
    refreshHz: rates[0]?.[0] ?? null,
    slowFrames: rated > 0 ? frames.slow : null,
    slowPercent: percentOf(frames.slow, rated),
    histogram,
  }
}

export function surfaceStatistics(totals: FrameTotals): SurfaceStatistics | null {
  const { readings, failures, partials } = totals.sums
  if (readings + failures === 0) return null
  const { totalFrames, jankyFrames: _count, jankyPercent: _share, ...times } = frameStatistics(totals)
  const isMeasurable = readings > 0
  const isPartial = isMeasurable && partials + failures > 0
  return { isMeasurable, isPartial, totalFrames: isMeasurable ? totalFrames : null, ...times }
}

export function statisticsOf(samples: readonly Sample[]): Statistics {
  const totals = totalsOf(samples)
  const cpuSpan = ({ cpu }: Sample): number => cpu?.spanMs ?? 0
  const sampledMs = samples.reduce((sum, { time }, index) => {
    const step = time - (samples[index - 1]?.time ?? Number.NEGATIVE_INFINITY)
    return sum + (step > HOLE_MS ? SAMPLE_MS : step)
  }, 0)
  return {
    sampledMs,
    cpuPercent: spreadOf(samples, ({ cpu }) => cpu?.percent, cpuSpan),
    deviceCpuPercent: spreadOf(samples, ({ cpu }) => cpu?.devicePercent, cpuSpan),
    threads: busiestThreads(totals),
    rssKb: spreadOf(samples, ({ rssKb }) => rssKb),
    pssKb: spreadOf(samples, ({ memory }) => memory?.pssKb),
    memoryTrend: memoryTrend(samples),
    frames: totals.frames.sums.readings > 0 ? frameStatistics(totals.frames) : null,
    surface: surfaceStatistics(totals.surface),
    batteryPercent: spreadOf(samples, ({ power }) => power?.levelPercent),
    temperatureC: spreadOf(samples, ({ power }) => power?.temperatureC),
  }
}
