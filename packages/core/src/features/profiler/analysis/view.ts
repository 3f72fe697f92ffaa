import { Pacer } from '../../../kernel/async/pacer.ts'
import { type Marker, type Profile, type TimeRange, within } from '../profile.ts'
import { idleStretches, type Point, type SeriesName, seriesOf, unmeasurableStretches } from './series.ts'
import { type Statistics, statisticsOf } from './statistics.ts'
import { totalsOf } from './totals.ts'

/** Slow readings lie up to this far apart, and their lines have to reach the edges. */
const MARGIN_MS = 60_000
const MARKER_SLOTS = 60
const SLICE_SAMPLES = 5000

/** What the charts need of one stretch of a profile. Its size does not depend on the stretch's length. */
export interface ProfileView extends TimeRange {
  series: Record<SeriesName, Point[]>
  idle: TimeRange[]
  unmeasurable: TimeRange[]
  /** Those of one kind that lie too close to be told apart are one. */
  markers: (Marker & { count: number })[]
  statistics: Statistics
}

interface ViewRequest {
  range: TimeRange
  buckets: number
  /** What the statistics are of, if not of the whole range. */
  selection?: TimeRange | null
  /** The view's times count from it. */
  origin?: number
}

export async function viewOf(profile: Profile, request: ViewRequest, signal: AbortSignal): Promise<ProfileView> {
  const { range, buckets, selection, origin = 0 } = request
  const pacer = new Pacer(signal)
  const { from, to } = range
  const bucketMs = Math.max(1, Math.round((to - from) / buckets))
  const shifted = (some: TimeRange): TimeRange => ({ from: some.from - origin, to: some.to - origin })
  const inView = (stretches: TimeRange[]): TimeRange[] =>
    stretches.filter((stretch) => stretch.to >= from && stretch.from <= to).map(shifted)
  const { samples } = within(profile, { from: from - MARGIN_MS, to: to + MARGIN_MS })
  const series = Object.entries(await seriesOf(samples, bucketMs, pacer)).map(([name, points]) => {
    const start = points.findLastIndex(([time]) => time < from)
    const end = points.findIndex(([time]) => time > to)
    const shown = points.slice(Math.max(0, start), end < 0 ? undefined : end + 1)
    return [name, shown.map(([time, value]): Point => [time - origin, value])]
  })
  const measured = within(profile, selection ?? range).samples
  // This fills the cache of sums in slices, so that the statistics take one short step.
  for (let at = 0; at < measured.length; at += SLICE_SAMPLES) {
    totalsOf(measured.slice(at, at + SLICE_SAMPLES))
    if (pacer.isDue) await pacer.pause()
  }
  const slots = Map.groupBy(
    within({ ...profile, samples: [] }, range).markers,
    ({ kind, time }) => `${kind} ${Math.floor((MARKER_SLOTS * time) / (to - from))}`,
  )
  return {
    ...shifted(range),
    series: Object.fromEntries(series),
    idle: inView(idleStretches(samples, bucketMs)),
    unmeasurable: inView(unmeasurableStretches(samples, bucketMs)),
    markers: [...slots.values()]
      .flatMap(([first, ...more]) => (first ? { ...first, time: first.time - origin, count: more.length + 1 } : []))
      .sort((a, b) => a.time - b.time),
    statistics: statisticsOf(measured),
  }
}
