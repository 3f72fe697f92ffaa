// What `dumpsys gfxinfo` has beyond its summary (hwui/ProfileData.cpp, JankTracker.cpp).
import { countOf } from '../text/fields.ts'
import { parseGfxinfo } from './gfxinfo.ts'

/** How many frames took at least so many milliseconds, and less than the next bucket's. Empty buckets are left out. */
export type Histogram = Record<number, number>

/** One process's counts. They only rise, until `since` changes. */
export interface FrameCounters {
  pid: number | null
  /** null in a process that has never drawn. */
  since: string | null
  frames: number
  jankyFrames: number
  missedVsync: number
  histogram: Histogram
}

interface TimedFrame {
  /** Not 0 for a frame that is expected to be slow, such as a window's first. */
  flags: number
  durationNs: number
  /** From Android 12. */
  intervalNs: number | null
}

/** One for each process that answered. Each window repeats the block after its process's. */
export function parseFrameCounters(dump: string): FrameCounters[] {
  return dump.split(/^(?=\*\* Graphics info for pid )/m).flatMap((part): FrameCounters[] => {
    const pid = /^\*\* Graphics info for pid (\d+)/.exec(part)?.[1]
    const summary = parseGfxinfo(part)
    // A process that hangs is given up on after its heading.
    if (!summary && (!pid || /^(Failure while dumping|Got a RemoteException|\*\*\* SERVICE)/m.test(part))) return []
    const buckets = [...(/^ *HISTOGRAM:(.*)/m.exec(part)?.[1] ?? '').matchAll(/\b(\d{1,9})ms=([1-9]\d{0,14})\b/g)]
    return [
      {
        pid: countOf(pid),
        since: /Stats since: (\d+)/.exec(part)?.[1] ?? null,
        frames: summary?.totalFrames ?? 0,
        jankyFrames: summary?.jankyFrames ?? 0,
        missedVsync: summary?.missedVsync ?? 0,
        histogram: Object.fromEntries(buckets.map(([, ms, count]) => [ms, Number(count)])),
      },
    ]
  })
}

/** The rows that `framestats` adds: each window's last 120 frames. */
export function parseFramestats(dump: string): TimedFrame[] {
  const tables = dump.split('---PROFILEDATA---').filter((_, index) => index % 2 === 1)
  return tables.flatMap((table) => {
    const [heading = [], ...rows] = table
      .trim()
      .split('\n')
      .map((line) => line.trim().split(','))
    const columns = new Map(heading.map((name, index) => [name, index]))
    return rows.flatMap((cells): TimedFrame[] => {
      // They are 64-bit, and are only subtracted, so they need not be exact.
      const cell = (name: string): number => Number(/^\d{1,19}$/.exec(cells[columns.get(name) ?? -1] ?? '')?.[0])
      const durationNs = cell('FrameCompleted') - cell('IntendedVsync')
      // One layout has these two the other way round in its rows than in its heading.
      const intervalNs = Math.min(cell('FrameInterval'), cell('FrameStartTime')) || null
      return durationNs >= 0 && cell('Flags') >= 0 ? [{ flags: cell('Flags'), durationNs, intervalNs }] : []
    })
  })
}

/** To a tenth. null for an interval that no display has. */
export function refreshHzOf(intervalNs: number | null): number | null {
  return intervalNs && intervalNs >= 1e6 && intervalNs <= 1e9 ? Math.round(1e10 / intervalNs) / 10 : null
}

/** `dumpsys SurfaceFlinger --latency` starts with the period of the panel's sync signal, which up to Android 14 is a frame's. */
export function parseRefreshHz(dump: string): number | null {
  return refreshHzOf(Number(/^\d+/.exec(dump)?.[0]))
}
