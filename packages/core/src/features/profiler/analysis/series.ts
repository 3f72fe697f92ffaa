// Samples as lines for a chart.
import type { Pacer } from '../../../kernel/async/pacer.ts'
import { HOLE_MS, isSameLife, rounded, SAMPLE_MS, type Sample, type TimeRange } from '../profile.ts'

/** null breaks the line. */
export type Point = [time: number, value: number | null]

/** undefined where no reading was due, and null where it is not known. */
type Picker = (sample: Sample) => number | null | undefined

const perSecond =
  (count: 'count' | 'janky'): Picker =>
  ({ frames }) =>
    frames && (frames.count > 0 ? rounded((1000 * frames[count]) / frames.spanMs) : null)

const PICKS = {
  cpu: ({ cpu }) => (cpu ? cpu.percent : cpu),
  rss: ({ rssKb }) => rssKb,
  pss: ({ memory }) => (memory ? memory.pssKb : memory),
  javaHeap: ({ memory }) => (memory ? memory.javaHeapKb : memory),
  nativeHeap: ({ memory }) => (memory ? memory.nativeHeapKb : memory),
  graphics: ({ memory }) => (memory ? memory.graphicsKb : memory),
  fps: perSecond('count'),
  janky: perSecond('janky'),
  surfaceFps: ({ frames, surface }) => {
    if (frames === undefined) return undefined
    return surface?.count ? rounded((1000 * surface.count) / surface.spanMs) : null
  },
  refresh: ({ frames, surface }) => surface?.refreshHz ?? (frames ? frames.refreshHz : frames),
  battery: ({ power }) => (power ? power.levelPercent : power),
  temperature: ({ power }) => (power ? power.temperatureC : power),
} satisfies Record<string, Picker>

export type SeriesName = keyof typeof PICKS

/** The others are read every few seconds, and get wider buckets, since each point costs the browser time. */
const DENSE: readonly SeriesName[] = ['cpu', 'rss', 'fps', 'janky', 'surfaceFps', 'refresh']
const SPARSE_BUCKETS = 4

/**
 * Of each bucket, the lowest and the highest point, so that no spike is lost, and a break if it had one. Buckets lie on
 * multiples of their width, so that the line keeps its shape while it is panned.
 */
function downsample(samples: readonly Sample[], breaks: readonly number[], pick: Picker, bucketMs: number): Point[] {
  const points: Point[] = []
  let nextBreak = 0
  for (let index = 0; index < samples.length; ) {
    const end = (Math.floor((samples[index]?.time ?? 0) / bucketMs) + 1) * bucketMs
    let low = Infinity
    let lowAt = 0
    let high = -Infinity
    let highAt = 0
    let holeAt = Infinity
    for (let sample = samples[index]; sample && sample.time < end; sample = samples[++index]) {
      const value = pick(sample)
      if (value === null) holeAt = Math.min(holeAt, sample.time)
      if (value === null || value === undefined) continue
      if (value < low) {
        low = value
        lowAt = sample.time
      }
      if (value >= high) {
        high = value
        highAt = sample.time
      }
    }
    while ((breaks[nextBreak] ?? Infinity) < end) holeAt = Math.min(holeAt, breaks[nextBreak++] ?? Infinity)
    const kept = new Map<number, number | null>(
      low > high
        ? []
        : [
            [lowAt, low],
            [highAt, high],
          ],
    )
    if (holeAt < Infinity) kept.set(holeAt, null)
    for (const point of [...kept].sort((a, b) => a[0] - b[0])) {
      // A level stretch needs only its ends.
      if (point[1] === points.at(-1)?.[1] && point[1] === points.at(-2)?.[1]) points.pop()
      points.push(point)
    }
  }
  return points
}

export async function seriesOf(
  samples: readonly Sample[],
  bucketMs: number,
  pacer: Pacer,
): Promise<Record<SeriesName, Point[]>> {
  const breaks = samples
    .filter((sample, index) => {
      const previous = samples[index - 1]
      return previous && (sample.time - previous.time > HOLE_MS || !isSameLife(sample, previous))
    })
    .map(({ time }) => time - 0.5)
  const sparse = samples.filter(({ memory, power }) => memory !== undefined || power !== undefined)
  const lines: [string, Point[]][] = []
  for (const [name, pick] of Object.entries(PICKS)) {
    const isDense = DENSE.includes(name as SeriesName)
    lines.push([name, downsample(isDense ? samples : sparse, breaks, pick, bucketMs * (isDense ? 1 : SPARSE_BUCKETS))])
    if (pacer.isDue) await pacer.pause()
  }
  return Object.fromEntries(lines) as Record<SeriesName, Point[]>
}

/** The stretches, of a bucket's width at least, over which the readings of frames are of one kind. */
function stretchesWhere(
  isOfKind: (sample: Sample) => boolean,
  samples: readonly Sample[],
  bucketMs: number,
): TimeRange[] {
  const stretches: TimeRange[] = []
  let open: TimeRange | null = null
  for (const sample of samples) {
    const { time, frames } = sample
    if (frames === undefined) continue
    const from = time - (frames?.spanMs ?? SAMPLE_MS)
    if (!isOfKind(sample)) open = null
    else if (open && from - open.to < HOLE_MS) open.to = time
    else {
      open = { from, to: time }
      stretches.push(open)
    }
  }
  return stretches.filter(({ from, to }) => to - from >= bucketMs)
}

/** Where the app is known to have drawn nothing. */
export function idleStretches(samples: readonly Sample[], bucketMs: number): TimeRange[] {
  const isIdle = ({ frames, surface }: Sample): boolean => frames?.count === 0 && surface !== null && !surface?.count
  return stretchesWhere(isIdle, samples, bucketMs)
}

/** Where all that the app may have drawn went to a surface of which SurfaceFlinger told nothing. */
export function unmeasurableStretches(samples: readonly Sample[], bucketMs: number): TimeRange[] {
  return stretchesWhere(({ frames, surface }) => surface === null && !frames?.count, samples, bucketMs)
}
