// What a sampler yields. Recordings and crash stories store it as JSON, so a field is only ever added, as an optional one.
import type { Histogram } from '@droiddeck/android'

export const SAMPLE_MS = 500
/** Two samples further apart have a hole between them. */
export const HOLE_MS = 3 * SAMPLE_MS

export interface Frames {
  spanMs: number
  count: number
  /** By Android's own count, which goes by the deadline that it gave each frame. */
  janky: number
  refreshHz: number | null
  histogram: Histogram
}

/** What an app drew into a SurfaceView, or into its window by itself. The histogram is of the times between frames. */
export interface SurfaceFrames extends Omit<Frames, 'janky'> {
  /** It drew more than SurfaceFlinger keeps. These are the last, and the span is theirs. */
  isPartial?: true
}

export interface Memory {
  pssKb: number
  javaHeapKb: number | null
  nativeHeapKb: number | null
  graphicsKb: number | null
}

interface Power {
  levelPercent: number | null
  temperatureC: number | null
}

export interface ThreadTime {
  tid: number
  name: string
  cpuMs: number
}

/** The threads that ran. An object for each would double the time that a long recording takes to open. */
export interface PackedThreads {
  /** A tid, then its milliseconds, for each. */
  threadTimes: number[]
  /** Joined by NUL, which no name holds. */
  threadNames: string
}

export function packThreads(threads: readonly ThreadTime[]): PackedThreads {
  return {
    threadTimes: threads.flatMap(({ tid, cpuMs }) => [tid, cpuMs]),
    threadNames: threads.map(({ name }) => name).join('\0'),
  }
}

export function unpackThreads({ threadTimes, threadNames }: PackedThreads): ThreadTime[] {
  const names = threadTimes.length > 0 ? threadNames.split('\0') : []
  return names.map((name, index) => ({
    tid: threadTimes[2 * index] ?? 0,
    name,
    cpuMs: threadTimes[2 * index + 1] ?? 0,
  }))
}

export interface CpuUse extends PackedThreads {
  spanMs: number
  /** Of one core. */
  percent: number
  /** All processes on the device, of all its cores. */
  devicePercent: number | null
}

/** The readings that are taken less often: absent where none was due, and null where one failed. */
export interface SlowReadings {
  frames?: Frames | null
  /** Also absent for an app that has no surface of its own. null: not measurable. */
  surface?: SurfaceFrames | null
  memory?: Memory | null
  power?: Power | null
}

/** All of an app's processes together. There is none while the app does not run, or the device does not answer. */
export interface Sample extends SlowReadings {
  /** On the device's clock: as that is now while the sample is live, and in a recording as it was at the start. */
  time: number
  /** The main process's. */
  pid: number
  /** When that started, in ticks since boot. After a reboot, a board may give it the same pid. */
  startTicks?: number
  /** null where there is no earlier reading to subtract. */
  cpu: CpuUse | null
  rssKb: number | null
}

export interface Marker {
  time: number
  kind: 'started' | 'ended' | 'installed' | 'crash' | 'clock'
  label: string
  /** A crash's. */
  crash?: { id: number; issue: string }
}

export interface Profile {
  /** The oldest first. */
  samples: Sample[]
  markers: Marker[]
}

export interface TimeRange {
  from: number
  to: number
}

/** As it is exported. */
export function unpacked({ cpu, ...sample }: Sample): object {
  const { spanMs, percent, devicePercent } = cpu ?? {}
  return { ...sample, cpu: cpu && { spanMs, percent, devicePercent, threads: unpackThreads(cpu) } }
}

export function within({ samples, markers }: Profile, { from, to }: TimeRange): Profile {
  const isInside = ({ time }: { time: number }): boolean => time >= from && time <= to
  return { samples: samples.filter(isInside), markers: markers.filter(isInside) }
}

export function shifted({ samples, markers }: Profile, byMs: number): Profile {
  const shift = <Item extends { time: number }>(item: Item): Item => ({ ...item, time: item.time + byMs })
  return { samples: samples.map(shift), markers: markers.map(shift) }
}

export function isSameLife(a: Pick<Sample, 'pid' | 'startTicks'>, b: Pick<Sample, 'pid' | 'startTicks'>): boolean {
  const isStartKnown = a.startTicks !== undefined && b.startTicks !== undefined
  return a.pid === b.pid && (!isStartKnown || a.startTicks === b.startTicks)
}

/** To one decimal, which is more than any of these readings has. */
export const rounded = (value: number): number => Math.round(value * 10) / 10

/** null if any of them is not known, or there is none. */
export function sumOf(values: readonly (number | null)[]): number | null {
  return values.length === 0 || values.includes(null) ? null : values.reduce<number>((sum, one) => sum + (one ?? 0), 0)
}
