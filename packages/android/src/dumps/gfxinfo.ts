// `dumpsys gfxinfo PACKAGE` (hwui/ProfileData.cpp).
import { countIn, countOf } from '../text/fields.ts'

export interface Gfxinfo {
  process: string | null
  pid: number | null
  totalFrames: number
  jankyFrames: number | null
  jankyPercent: number | null
  percentile50Ms: number | null
  percentile90Ms: number | null
  percentile95Ms: number | null
  percentile99Ms: number | null
  missedVsync: number | null
}

/** The first summary, which is the process's own. Those of its windows follow. null if there is none. */
export function parseGfxinfo(dump: string): Gfxinfo | null {
  const [before = '', text = ''] = dump.split('Total frames rendered:', 2)
  const totalFrames = countIn(text, /^\s*(\d+)/)
  if (totalFrames === null) return null
  const value = (label: string): number | null => countIn(text, new RegExp(`^ *${label}: (\\d+)`, 'm'))
  // With no frames, hwui prints its last bucket for every percentile.
  const percentile = (rank: number): number | null => (totalFrames > 0 ? value(`${rank}th percentile`) : null)
  const [, pid, process = null] = [...before.matchAll(/Graphics info for pid (\d+) \[(.{0,300})\]/g)].at(-1) ?? []
  const jankyFrames = value('Janky frames')
  return {
    process,
    pid: countOf(pid),
    totalFrames,
    jankyFrames,
    jankyPercent:
      jankyFrames === null || totalFrames === 0 ? null : Number(((100 * jankyFrames) / totalFrames).toFixed(2)),
    percentile50Ms: percentile(50),
    percentile90Ms: percentile(90),
    percentile95Ms: percentile(95),
    percentile99Ms: percentile(99),
    missedVsync: value('Number Missed Vsync'),
  }
}
