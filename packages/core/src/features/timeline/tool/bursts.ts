// Finds the stretches in which a log has far more errors than usual.
import { densityOf } from '../view.ts'

const LEAST_ERRORS = 10
const TIMES_THE_USUAL = 4
/** Fewer than these do not tell what is usual. */
const LEAST_BUCKETS = 10

export interface Burst {
  firstBucket: number
  /** The bucket after the last. */
  endBucket: number
  errors: number
}

/** `counts` is a histogram's. Buckets with no line at all, when nobody captured, do not lower what is usual. */
export function findBursts(counts: Uint32Array): { bursts: Burst[]; errors: number } {
  const density = densityOf(counts)
  const errors = density.map(([count]) => count)
  const inUse = density.filter((levels) => levels.some(Boolean)).map(([count]) => count)
  const bursts: Burst[] = []
  const usual = inUse.length < LEAST_BUCKETS ? 0 : (inUse.sort((a, b) => a - b)[inUse.length >> 1] ?? 0)
  // A burst may lie across two buckets, so they are joined before they are counted.
  for (const [bucket, count] of errors.entries()) {
    if (count <= Math.max(1, TIMES_THE_USUAL * usual)) continue
    const last = bursts.at(-1)
    if (last?.endBucket === bucket) Object.assign(last, { endBucket: bucket + 1, errors: last.errors + count })
    else bursts.push({ firstBucket: bucket, endBucket: bucket + 1, errors: count })
  }
  return {
    bursts: bursts.filter((burst) => burst.errors >= LEAST_ERRORS),
    errors: errors.reduce((total, count) => total + count, 0),
  }
}
