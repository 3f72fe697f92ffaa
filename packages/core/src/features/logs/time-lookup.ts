// Finds times in a log, for the timeline, its notes and whoever asks from a moment on.
import { Pacer } from '../../kernel/async/pacer.ts'
import type { ShownLog } from './device-log.ts'
import type { LogBlock } from './ring/block.ts'
import { type Gap, gapRows } from './ring/gaps.ts'
import type { LoggedProcess } from './ring/markers.ts'
import type { LogRing } from './ring/ring.ts'
import { formatRow, type Row, readRow } from './ring/rows.ts'

interface Stretch {
  from: number
  to: number
}

/** A timeline has one setting of the device's clock throughout. `skewMs` is that clock less this computer's. */
interface Axis extends Stretch {
  skewMs: number
}

/** A stamp that is further than this from where the timeline's clock puts it is of another setting of the clock. */
export const SAME_CLOCK_MS = 2000

/** Where something lies on a timeline. `happenedAt` is on this computer's clock. */
export function timeOnAxis(stamp: number, happenedAt: number, skewMs: number): number {
  return Math.abs(stamp - happenedAt - skewMs) < SAME_CLOCK_MS ? stamp : happenedAt + skewMs
}

const rowOnAxis = (block: LogBlock, row: number, skewMs: number): number =>
  timeOnAxis(block.time(row), block.loggedAt[row] ?? 0, skewMs)

function blocksWithin({ blocks }: LogRing, { from, to, skewMs }: Axis): LogBlock[] {
  return blocks.filter(({ loggedAt, rowCount }) => {
    const first = (loggedAt[0] ?? 0) + skewMs
    const last = (loggedAt[rowCount - 1] ?? 0) + skewMs
    return last + SAME_CLOCK_MS >= from && first - SAME_CLOCK_MS < to
  })
}

export interface Life extends Stretch {
  pid: number
  name: string | null
  /** Why it ended, if the log tells. */
  reason: string | null
}

/** Counts each entry in `counts`, at its bucket times `PRIORITIES` plus its priority. */
export const PRIORITIES = 8

export async function countEntries(
  ring: LogRing,
  axis: Axis,
  buckets: number,
  app: string | null,
  signal: AbortSignal,
): Promise<Uint32Array> {
  const { from, to, skewMs } = axis
  const [counts, pacer, perMs] = [new Uint32Array(buckets * PRIORITIES), new Pacer(signal), buckets / (to - from)]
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

export function stretchOf({ from, to, message }: Gap, within: Stretch): Stretch & { message: string } {
  return { from: from ? Date.parse(from) : within.from, to: to ? Date.parse(to) : within.to, message }
}

/** The end of the gap before the ring's first whole stretch, which is at a row that its stamp finds. */
function wholeOnAxis({ ring }: ShownLog, { to }: Gap, skewMs: number): number {
  const stamp = Date.parse(to ?? '')
  return timeOnAxis(stamp, loggedAtOfStamp(ring, stamp) ?? stamp - skewMs, skewMs)
}

/** When the first row with this stamp was logged. */
function loggedAtOfStamp({ blocks }: LogRing, stamp: number): number | null {
  for (const { times, loggedAt, rowCount, minTime, maxTime } of blocks) {
    const row = stamp >= minTime && stamp <= maxTime ? times.subarray(0, rowCount).indexOf(stamp) : -1
    if (row >= 0) return loggedAt[row] ?? null
  }
  return null
}

/** The gap before capture began, if that reaches past a time on this computer's clock. */
export function gapBeforeCaptureSince(log: ShownLog, since: number): Gap | null {
  const wholeFrom = Date.parse(log.gapBeforeCapture(0)?.to ?? '')
  const wholeSince = loggedAtOfStamp(log.ring, wholeFrom)
  return wholeSince === null ? null : log.gapBeforeCapture(wholeFrom - (wholeSince - since))
}

/** Where lines may be missing, the ring's two ends included. */
export function gapsWithin(log: ShownLog, range: Axis): (Stretch & { message: string })[] {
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

export interface RowsWithin {
  /** Of the first row, or of the nearest if there is none. */
  cursor: string
  firstSeq: number
  /** The row after the last. */
  endSeq: number
  /** The log has no row of the stretch. A moment lies between rows as a rule, so it lacks only one before its start. */
  isLacking: boolean
}

export function rowsWithin(ring: LogRing, { from, to, skewMs }: Axis): RowsWithin {
  const firstSeq = seqFromTime(ring, from, skewMs)
  const endSeq = seqFromTime(ring, Math.floor(to) + 1, skewMs)
  const isLacking = firstSeq >= endSeq && (to > from || firstSeq === ring.firstSeq)
  const nearest = Math.max(ring.firstSeq, Math.min(firstSeq, ring.endSeq - 1))
  return { cursor: ring.cursorAt(nearest), firstSeq, endSeq, isLacking }
}

export function rowAt({ ring, zone }: ShownLog, seq: number): { row: Row; time: number } | null {
  const block = ring.blocks.find(({ firstSeq, endSeq }) => seq >= firstSeq && seq < endSeq)
  return block ? { row: readRow(block, seq - block.firstSeq, zone), time: block.time(seq - block.firstSeq) } : null
}

/** A row's number holds in one process only. Another finds it again by its time and its text. */
export function seqOfLine({ ring, zone }: ShownLog, time: number, line: string): number | null {
  for (const block of ring.blocks.filter(({ minTime, maxTime }) => time >= minTime && time <= maxTime))
    for (let row = block.times.indexOf(time); row >= 0; row = block.times.indexOf(time, row + 1))
      if (formatRow(readRow(block, row, zone)) === line) return block.firstSeq + row
  return null
}
