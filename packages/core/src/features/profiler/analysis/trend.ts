import { runsOf } from '../../../kernel/runs.ts'
import { isSameLife, rounded, type Sample } from '../profile.ts'

const PARTS = 8
const MIN_SPAN_MS = 4000
/** Less than this is what any app's caches and collector do. */
const MIN_GROWTH = { kb: 4096, share: 0.02 }

export interface MemoryTrend {
  /** Of RSS. */
  slopeKbPerMinute: number
  /** Whether it rose throughout, and not in one step or in waves. */
  steadyGrowth: boolean
  spanMs: number
  pid: number
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[Math.floor(values.length / 2)] ?? 0

/**
 * Over the longest life of the main process, since a restart frees everything. It goes by the lowest value in each
 * eighth of that, which is what the collector could not free, and takes the median of their slopes (Theil and Sen).
 */
export function memoryTrend(samples: readonly Sample[]): MemoryTrend | null {
  const known = samples.filter(({ rssKb }) => rssKb !== null)
  const [life] = [...runsOf(known, isSameLife)].sort((a, b) => b.length - a.length)
  const spanMs = (life?.at(-1)?.time ?? 0) - (life?.[0].time ?? 0)
  if (!life || life.length < PARTS || spanMs < MIN_SPAN_MS) return null
  const floors = Array.from({ length: PARTS }, (_, part) => {
    const own = life.slice(Math.floor((part * life.length) / PARTS), Math.floor(((part + 1) * life.length) / PARTS))
    const lowest = own.reduce((low, sample) => ((sample.rssKb ?? 0) < (low.rssKb ?? 0) ? sample : low))
    return { time: lowest.time, kb: lowest.rssKb ?? 0 }
  })
  const slope = median(
    floors.flatMap((a, index) => floors.slice(index + 1).map((b) => (b.kb - a.kb) / (b.time - a.time))),
  )
  const growthKb = slope * spanMs
  const steps = floors.slice(1).map(({ kb }, index) => kb - (floors[index]?.kb ?? 0))
  const rises = steps.filter((step) => step > growthKb / PARTS / 5).length
  return {
    slopeKbPerMinute: rounded(slope * 60_000),
    steadyGrowth: rises >= PARTS - 2 && growthKb >= Math.max(MIN_GROWTH.kb, MIN_GROWTH.share * (floors[0]?.kb ?? 0)),
    spanMs,
    pid: life[0].pid,
  }
}
