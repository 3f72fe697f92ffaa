import type { Histogram } from '@droiddeck/android'
import { rounded } from '../profile.ts'

export interface FrameTimes {
  totalFrames: number
  jankyFrames: number
  jankyPercent: number | null
  percentile50Ms: number | null
  percentile90Ms: number | null
  percentile95Ms: number | null
  percentile99Ms: number | null
}

export function addHistogram(sum: Histogram, more: Histogram, sign = 1): void {
  for (const bucket in more) {
    const count = (sum[bucket] ?? 0) + sign * (more[bucket] ?? 0)
    if (count === 0) delete sum[bucket]
    else sum[bucket] = count
  }
}

/** The frames that certainly took longer than one refresh. */
export function countSlower(histogram: Histogram, refreshHz: number): number {
  let count = 0
  // The first bucket also has everything faster than its 5 ms.
  for (const bucket in histogram) if (Number(bucket) > Math.max(5, 1000 / refreshHz)) count += histogram[bucket] ?? 0
  return count
}

/** As hwui finds it: the bucket that leaves no more than the rest of the frames above it. */
function percentileOf(histogram: Histogram, rank: number): number | null {
  const buckets = Object.entries(histogram).reverse()
  const total = buckets.reduce((sum, [, count]) => sum + count, 0)
  let remaining = total - Math.floor((rank * total) / 100)
  for (const [ms, count] of buckets) {
    remaining -= count
    if (remaining <= 0) return Number(ms)
  }
  return null
}

export const percentOf = (part: number, whole: number): number | null =>
  whole > 0 ? rounded((100 * part) / whole) : null

export function frameTimesOf(totalFrames: number, jankyFrames: number, histogram: Histogram): FrameTimes {
  return {
    totalFrames,
    jankyFrames,
    jankyPercent: percentOf(jankyFrames, totalFrames),
    percentile50Ms: percentileOf(histogram, 50),
    percentile90Ms: percentileOf(histogram, 90),
    percentile95Ms: percentileOf(histogram, 95),
    percentile99Ms: percentileOf(histogram, 99),
  }
}
