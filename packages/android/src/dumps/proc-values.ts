// Single values of /proc, as proc(5) describes them.
import { countIn } from '../text/fields.ts'

/** ProcessList.CACHED_APP_MIN_ADJ. Android may freeze a process from this score on. */
export const CACHED_OOM_SCORE = 900

/** `/proc/PID/oom_score_adj`. */
export function parseOomScore(text: string): number | null {
  return /^-?\d{1,4}$/.test(text.trim()) ? Number(text) : null
}

/** `btime` of `/proc/stat`, in seconds. It moves whenever the device's clock is set. */
export function parseBootTime(text: string): number | null {
  return countIn(text, /^btime (\d+)/m)
}
