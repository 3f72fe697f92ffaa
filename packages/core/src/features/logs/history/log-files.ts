// The files in one log's folder. What must be written even to a full disk is in the name of an empty file.
import { readdirSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { codeOf, PRIVATE_FILE, removeFile } from './file-access.ts'

/** A place between two rows. */
export interface Edge {
  /** The row after it. */
  seq: number
  /** How many entries the log has ever had before it. */
  entries: number
  /** The stamp and the date of a row beside it. */
  time: number
  loggedAt: number
}

const LOG_START: Edge = { seq: 1, entries: 0, time: 0, loggedAt: 0 }

export interface Segment {
  path: string
  firstSeq: number
  term: number
  /** Its rows from here on belong to another segment: a fenced writer may have added some that nobody was told of. */
  limitSeq: number
}

export interface LogFiles {
  /** The highest that any file names. 0 for none. */
  term: number
  /** Heads, journals and reservations, the latest term's first. */
  termFiles: { path: string; term: number; kind: string; reservedSeq: number }[]
  /** In the order of their rows. */
  segments: Segment[]
  /** The rows before it have expired or were purged. Its `time` is the latest stamp among them. */
  floor: Edge
  floorPaths: string[]
}

export const headPath = (folder: string, term: number): string => join(folder, `${term}.head`)
export const journalPath = (folder: string, term: number): string => join(folder, `${term}.journal`)
export const reservationPath = (folder: string, term: number, seq: number): string =>
  join(folder, `${term}.reserved-${seq}`)
export const segmentPath = (folder: string, firstSeq: number, term: number): string =>
  join(folder, `${firstSeq}-${term}.segment`)

export function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder)
  } catch (error) {
    if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return []
    throw error
  }
}

export const sizeOf = (path: string): number => statSync(path, { throwIfNoEntry: false })?.size ?? 0

export function bytesIn(folder: string): number {
  return namesIn(folder).reduce((total, name) => total + sizeOf(join(folder, name)), 0)
}

export function listFiles(folder: string): LogFiles {
  const files: LogFiles = { term: 0, termFiles: [], segments: [], floor: LOG_START, floorPaths: [] }
  for (const name of namesIn(folder)) {
    const path = join(folder, name)
    const [, firstSeq, segmentTerm] = /^(\d+)-(\d+)\.segment$/.exec(name) ?? []
    const [, term, kind, reservedSeq = 0] = /^(\d+)\.(head|journal|partial|reserved)(?:-(\d+))?$/.exec(name) ?? []
    const floor = /^floor_(\d+)_(\d+)_(-?\d+)_(-?\d+)$/.exec(name)?.slice(1).map(Number)
    files.term = Math.max(files.term, Number(segmentTerm ?? term ?? 0))
    if (firstSeq) files.segments.push({ path, firstSeq: Number(firstSeq), term: Number(segmentTerm), limitSeq: 0 })
    if (kind) files.termFiles.push({ path, term: Number(term), kind, reservedSeq: Number(reservedSeq) })
    if (floor) {
      const [seq = 1, entries = 0, time = 0, loggedAt = 0] = floor
      if (seq > files.floor.seq) files.floor = { seq, entries, time, loggedAt }
      files.floorPaths.push(path)
    }
  }
  files.termFiles.sort((a, b) => b.term - a.term)
  files.segments.sort((a, b) => a.term - b.term || a.firstSeq - b.firstSeq)
  let limitSeq = Number.POSITIVE_INFINITY
  for (const segment of files.segments.toReversed()) {
    segment.limitSeq = limitSeq
    limitSeq = Math.min(limitSeq, segment.firstSeq)
  }
  return files
}

/** Any process may, at any time: of several floors the highest holds. The caller then removes what lies below. */
export function raiseFloor(folder: string, { seq, entries, time, loggedAt }: Edge): void {
  const { floor, floorPaths } = listFiles(folder)
  if (seq <= floor.seq) return
  const name = ['floor', seq, entries, Math.ceil(Math.max(time, floor.time)), Math.floor(loggedAt)].join('_')
  writeFileSync(join(folder, name), '', { mode: PRIVATE_FILE })
  for (const path of floorPaths) removeFile(path)
}
