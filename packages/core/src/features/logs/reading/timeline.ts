// Finds times in a log, for the timeline.

import { Pacer } from '../../../kernel/async/pacer.ts'
import type { LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import { gapRows } from '../ring/ring-gaps.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Axis, GapStretch, Life, RowsWithin } from '../store/axis.ts'
import { PRIORITIES, SAME_CLOCK_MS, stretchOf, timeOnAxis } from '../store/axis.ts'
import type { Gap } from '../store/gaps.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { gapBeforeCaptureSince, loggedAtOfStamp } from './gap-lookup.ts'

const rowOnAxis = (block: LogBlock, row: number, skewMs: number): number =>
  timeOnAxis(block.time(row), block.loggedAt[row] ?? 0, skewMs)

function blocksWithin({ blocks }: LogRing, { from, to, skewMs }: Axis): LogBlock[] {
  return blocks.filter(({ loggedAt, rowCount }) => {
    const first = (loggedAt[0] ?? 0) + skewMs
    const last = (loggedAt[rowCount - 1] ?? 0) + skewMs
    return last + SAME_CLOCK_MS >= from && first - SAME_CLOCK_MS < to
  })
}

export async function countEntries(
  ring: LogRing,
  axis: Axis,
  buckets: number,
  app: string | null,
  signal: AbortSignal,
): Promise<Uint32Array> {
  const { from, to, skewMs } = axis
  const counts = new Uint32Array(buckets * PRIORITIES)
  const pacer = new Pacer(signal)
  const perMs = buckets / (to - from)
  for (const { times, loggedAt, priorities, processes, rowCount } of blocksWithin(ring, axis)) {
    const counted = Uint8Array.from(processes.values, (process) => Number(app === null || process.package === app))
    const { slots } = processes
    for (let row = 0; row < rowCount; row++) {
      const time = timeOnAxis(times[row] as number, loggedAt[row] as number, skewMs)
      const priority = priorities[row] as number
      if (priority === 0 || time < from || time >= to || counted[slots[row] as number] === 0) continue
      const at = Math.floor((time - from) * perMs) * PRIORITIES + Math.min(priority, PRIORITIES - 1)
      counts[at] = (counts[at] as number) + 1
    }
    if (pacer.isDue) await pacer.pause()
  }
  return counts
}

/** The end of the gap before the ring's first whole stretch, which is at a row that its stamp finds. */
function wholeOnAxis({ ring }: RingLog, { to }: Gap, skewMs: number): number {
  const stamp = Date.parse(to ?? '')
  return timeOnAxis(stamp, loggedAtOfStamp(ring, stamp) ?? stamp - skewMs, skewMs)
}

/** Where lines may be missing, the ring's two ends included. */
export function gapsWithin(log: RingLog, range: Axis): GapStretch[] {
  const { ring } = log
  const { skewMs } = range
  const rows = gapRows(log, 1).map(({ gap, marker }) => {
    const to = timeOnAxis(marker.to, marker.endedAt, skewMs)
    // Across a reboot the two ends are on different clocks.
    const from =
      marker.reason === 'reboot'
        ? (ring.loggedAt(marker.seq) ?? 0) + skewMs
        : to - (marker.to - (marker.from ?? marker.to))
    return { from: Math.min(from, to), to, message: gap.message }
  })
  const before = log.evictedGap(1) ?? gapBeforeCaptureSince(log, range.from - skewMs)
  const open = log.openGap()
  const lastRow = ring.blocks.at(-1)
  const ends = [
    ...(before ? [{ ...stretchOf(before, range), from: range.from, to: wholeOnAxis(log, before, skewMs) }] : []),
    ...(open
      ? [{ ...stretchOf(open, range), from: lastRow ? rowOnAxis(lastRow, lastRow.rowCount - 1, skewMs) : range.from }]
      : []),
  ]
  return [...rows, ...ends].filter(({ from, to }) => to >= range.from && from <= range.to)
}

/** The processes of these apps. One whose end the log lacks is drawn to its successor's start, a reboot, or `now`. */
export function livesOf({ blocks }: LogRing, apps: ReadonlySet<string>, now: number, skewMs: number): Life[] {
  const lives = new Map<LoggedProcess, Life>()
  const open = new Map<string | null, Life>()
  const begin = (process: LoggedProcess, from: number): Life => {
    const life = { pid: process.pid, name: process.name, from, to: now, reason: null }
    lives.set(process, life)
    return life
  }
  const isWanted = (process: LoggedProcess): boolean => apps.has(process.package ?? '')
  for (const block of blocks) {
    for (const [row, marker] of block.markers) {
      const time = rowOnAxis(block, row, skewMs)
      if (marker.kind === 'gap' && marker.reason === 'reboot')
        for (const life of lives.values()) life.to = Math.min(life.to, time)
      if (marker.kind === 'gap' || marker.kind === 'cleared' || !isWanted(marker.process)) continue
      const { process, reason } = marker
      const life =
        lives.get(process) ?? begin(process, marker.kind === 'process-started' ? time : rowOnAxis(block, 0, skewMs))
      if (marker.kind === 'process-ended') Object.assign(life, { to: time, reason })
    }
    for (const process of block.processes.values)
      if (isWanted(process) && !lives.has(process)) begin(process, rowOnAxis(block, 0, skewMs))
  }
  const all = [...lives].sort(([, a], [, b]) => a.from - b.from)
  for (const [{ name, uid }, life] of all) {
    const earlier = open.get(`${uid} ${name}`)
    if (earlier && life.from > earlier.from) earlier.to = Math.min(earlier.to, life.from)
    open.set(`${uid} ${name}`, life)
  }
  return all.map(([, life]) => life)
}

/** The first row at this time on a timeline or later, or else the number that the next row will get. */
function seqFromTime(ring: LogRing, time: number, skewMs: number): number {
  for (const block of blocksWithin(ring, { from: time, to: Number.POSITIVE_INFINITY, skewMs })) {
    for (let row = 0; row < block.rowCount; row++)
      if (rowOnAxis(block, row, skewMs) >= time) return block.firstSeq + row
  }
  return ring.endSeq
}

export function rowsWithin(ring: LogRing, { from, to, skewMs }: Axis): RowsWithin {
  const firstSeq = seqFromTime(ring, from, skewMs)
  const endSeq = seqFromTime(ring, Math.floor(to) + 1, skewMs)
  const isLacking = firstSeq >= endSeq && (to > from || firstSeq === ring.firstSeq)
  const nearest = Math.max(ring.firstSeq, Math.min(firstSeq, ring.endSeq - 1))
  return { cursor: ring.cursorAt(nearest), firstSeq, endSeq, isLacking }
}
