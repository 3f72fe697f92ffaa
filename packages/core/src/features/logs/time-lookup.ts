// What the timeline and its notes need of a log.
import { Pacer } from '../../kernel/pacer.ts'
import type { ShownLog } from './device-log.ts'
import { type Gap, gapRows } from './ring/gaps.ts'
import type { LoggedProcess } from './ring/markers.ts'
import type { LogRing } from './ring/ring.ts'
import { formatRow, type Row, readRow } from './ring/rows.ts'

interface Stretch {
  from: number
  to: number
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
  { blocks }: LogRing,
  { from, to }: Stretch,
  buckets: number,
  app: string | null,
  signal: AbortSignal,
): Promise<Uint32Array> {
  const [counts, pacer, perMs] = [new Uint32Array(buckets * PRIORITIES), new Pacer(signal), buckets / (to - from)]
  for (const { times, priorities, processes, rowCount } of blocks.filter(
    (one) => one.maxTime >= from && one.minTime < to,
  )) {
    const counted = Uint8Array.from(processes.values, (process) => Number(app === null || process.package === app))
    const { slots } = processes
    for (let row = 0; row < rowCount; row++) {
      const [time, priority] = [times[row] as number, priorities[row] as number]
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

/** Where lines may be missing, the ring's two ends included. */
export function gapsWithin(log: ShownLog, range: Stretch): (Stretch & { message: string })[] {
  const rows = gapRows(log, 1).map(({ gap, marker }) => ({
    from: marker.from ?? marker.to,
    to: marker.to,
    message: gap.message,
  }))
  const ends = [log.evictedGap(1) ?? log.gapBeforeCapture(range.from), log.openGap()].filter((gap) => gap !== null)
  return [...rows, ...ends.map((gap) => stretchOf(gap, range))].filter(
    ({ from, to }) => to >= range.from && from <= range.to,
  )
}

/** The processes of these apps. One whose end the log lacks is drawn to its successor's start, a reboot, or `now`. */
export function livesOf({ blocks }: LogRing, apps: ReadonlySet<string>, now: number): Life[] {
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
      const time = block.time(row)
      if (marker.kind === 'gap' && marker.reason === 'reboot')
        for (const life of lives.values()) life.to = Math.min(life.to, marker.from ?? time)
      if (marker.kind === 'gap' || marker.kind === 'cleared' || !isWanted(marker.process)) continue
      const { process, reason } = marker
      const life = lives.get(process) ?? begin(process, marker.kind === 'process-started' ? time : block.minTime)
      if (marker.kind === 'process-ended') Object.assign(life, { to: time, reason })
    }
    for (const process of block.processes.values)
      if (isWanted(process) && !lives.has(process)) begin(process, block.minTime)
  }
  const all = [...lives].sort(([, a], [, b]) => a.from - b.from)
  for (const [{ name, uid }, life] of all) {
    const earlier = open.get(`${uid} ${name}`)
    if (earlier && life.from > earlier.from) earlier.to = Math.min(earlier.to, life.from)
    open.set(`${uid} ${name}`, life)
  }
  return all.map(([, life]) => life)
}

/** The first row of this time or later, or else the last. null in an empty ring. */
export function seqAtTime(ring: LogRing, time: number): number | null {
  const block = ring.blocks.find(({ maxTime }) => maxTime >= time)
  if (block) return block.firstSeq + block.times.findIndex((one) => one >= time)
  return ring.endSeq > ring.firstSeq ? ring.endSeq - 1 : null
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
