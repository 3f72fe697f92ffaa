// The stretch of a log around a crash, cut down to a size that can be stored.

import { Pacer } from '../../kernel/pacer.ts'
import { seqOfCrash } from './crash-lookup.ts'
import type { ShownLog } from './device-log.ts'
import type { Gap } from './ring/gaps.ts'
import { type Row, readRow } from './ring/rows.ts'
import type { RowPlace } from './search/match-list.ts'

/** For the app, and again for all others, so that a flood from elsewhere cannot push the app's lines out. */
const MAX_BEFORE = { rows: 2000, bytes: 512 * 1024 }
const MAX_AFTER = { rows: 300, bytes: 256 * 1024 }

export interface Excerpt {
  rows: Row[]
  /** The row at which the crash's report starts. */
  crashSeq: number
  /** Entries of the stretch that did not fit. The ones nearest to the crash are kept. */
  leftOut: number
  /** Those that lie before the first row. The others are rows. */
  gaps: Gap[]
}

/** null if the ring does not have the crash. */
export async function excerptOf(
  log: ShownLog,
  crash: { time: number; pid: number | null; package: string | null },
  beforeMs: number,
  afterMs: number,
  signal: AbortSignal,
): Promise<Excerpt | null> {
  const { ring, zone } = log
  const crashSeq = seqOfCrash(ring, { logTime: crash.time, pid: crash.pid })
  if (crashSeq === null) return null
  const [from, to, pacer] = [crash.time - beforeMs, crash.time + afterMs, new Pacer(signal)]
  const blocks = ring.blocks.filter(({ minTime, maxTime }) => maxTime >= from && minTime <= to)
  const gaps = [from <= ring.evicted.maxTime ? log.evictedGap(1) : log.gapBeforeCapture(from)].filter(
    (gap) => gap !== null,
  )
  let leftOut = 0

  const collect = async (step: 1 | -1, limit: typeof MAX_BEFORE): Promise<RowPlace[]> => {
    const [places, own, other] = [[] as RowPlace[], { ...limit }, { ...limit }]
    for (const block of step > 0 ? blocks : blocks.toReversed()) {
      const at = crashSeq - block.firstSeq
      for (
        let row = step > 0 ? Math.max(0, at) : Math.min(block.rowCount, at) - 1;
        row >= 0 && row < block.rowCount;
        row += step
      ) {
        const marker = block.priorities[row] === 0 ? block.markers.get(row) : undefined
        if ((marker?.kind === 'gap' ? marker.to : block.time(row)) < from || block.time(row) > to) continue
        const process = marker ? null : block.processes.get(row)
        const isOwn =
          !process ||
          process.pid === crash.pid ||
          block.crashFlags[row] === 1 ||
          (crash.package !== null && process.package === crash.package)
        const room = isOwn ? own : other
        room.bytes -= (block.starts[row + 1] ?? 0) - (block.starts[row] ?? 0)
        if (marker?.kind === 'gap' || (room.rows-- > 0 && room.bytes >= 0)) places.push({ block, row })
        else if (!marker) leftOut++
      }
      if (pacer.isDue) await pacer.pause()
    }
    return places
  }
  const places = [...(await collect(-1, MAX_BEFORE)).reverse(), ...(await collect(1, MAX_AFTER))]
  return { rows: places.map(({ block, row }) => readRow(block, row, zone)), crashSeq, leftOut, gaps }
}
