import { Pacer } from '../../../kernel/async/pacer.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Axis, PRIORITIES, SAME_CLOCK_MS, timeOnAxis } from '../store/axis.ts'
import type { LogPart } from './log-part.ts'
import { partsWithin } from './timeline.ts'

interface Buckets extends Axis {
  perMs: number
}

/** A stored block's entries by priority, for the app that was last asked about. A timeline asks again every second. */
const appCounts = new WeakMap<LogPart, { app: string; revision: number; counts: Uint32Array }>()

function countRows(part: LogPart, buckets: Buckets, app: string | null, counts: Uint32Array): void {
  const { from, to, skewMs, perMs } = buckets
  const counted = app === null ? null : Uint8Array.from(part.details().processes, (one) => Number(one.package === app))
  if (counted && !counted.includes(1)) return
  const { times, loggedAt, priorities, processSlots } = part.columns()
  const { rowCount } = part
  for (let row = 0; row < rowCount; row++) {
    const time = timeOnAxis(times[row] as number, loggedAt[row] as number, skewMs)
    const priority = priorities[row] as number
    if (priority === 0 || time < from || time >= to || counted?.[processSlots[row] as number] === 0) continue
    const at = Math.floor((time - from) * perMs) * PRIORITIES + Math.min(priority, PRIORITIES - 1)
    counts[at] = (counts[at] as number) + 1
  }
}

function countsOfApp(part: LogPart, app: string): Uint32Array {
  const known = appCounts.get(part)
  if (known?.app === app && known.revision === part.revision) return known.counts
  const counts = new Uint32Array(PRIORITIES)
  countRows(part, { from: -Number.MAX_SAFE_INTEGER, to: Number.MAX_SAFE_INTEGER, skewMs: 0, perMs: 0 }, app, counts)
  appCounts.set(part, { app, revision: part.revision, counts })
  return counts
}

/** The bucket in which all of a block's rows lie, if its summary proves that there is one. */
function onlyBucket(part: LogPart, { from, to, skewMs, perMs }: Buckets): number | null {
  // A row lies at its date or at its stamp, and at its stamp only if that is near its date.
  const firstDate = part.firstLoggedAt + skewMs
  const lastDate = part.lastLoggedAt + skewMs
  const first = Math.min(firstDate, Math.max(part.minTime, firstDate - SAME_CLOCK_MS))
  const last = Math.max(lastDate, Math.min(part.maxTime, lastDate + SAME_CLOCK_MS))
  const bucket = Math.floor((first - from) * perMs)
  return first >= from && last < to && bucket === Math.floor((last - from) * perMs) ? bucket : null
}

export async function countEntries(
  log: RingLog,
  { buckets: bucketCount, app, ...axis }: Axis & { buckets: number; app: string | null },
  signal: AbortSignal,
): Promise<Uint32Array> {
  const counts = new Uint32Array(bucketCount * PRIORITIES)
  const pacer = new Pacer(signal)
  const buckets = { ...axis, perMs: bucketCount / (axis.to - axis.from) }
  for (const part of partsWithin(log, axis)) {
    if (pacer.isDue) await pacer.pause()
    if (part.entryCount === 0) continue
    const bucket = onlyBucket(part, buckets)
    if (!part.stored || bucket === null) {
      countRows(part, buckets, app, counts)
      continue
    }
    for (const [priority, count] of (app === null ? part.stored.levelCounts : countsOfApp(part, app)).entries()) {
      const at = bucket * PRIORITIES + priority
      if (priority > 0) counts[at] = (counts[at] as number) + count
    }
  }
  return counts
}
