// What the two generations of logd's buffer have in common.
import type { LogEntry } from './entry.ts'

export interface ReadRequest {
  buffers: readonly number[]
  /** False for a dump. */
  follows: boolean
  /** `-T <count>`, or 0. */
  tail: number
  /** `-T <time>` in microseconds, or 0. */
  after: number
}

/** A reader's place. Each time that the reader wakes, it makes one pass up to the end of the log. */
export interface Cursor {
  beginPass(): void
  /** Passes over all but the last entries of the pass that has just begun, and gives how many are left. */
  keepLast(count: number): number
  /** Null ends the pass. */
  next(): LogEntry | null
  close(): void
}

export interface Store {
  add(entry: LogEntry): void
  /** `disconnect` is how the store gets rid of a reader that is in its way. */
  open(request: ReadRequest, disconnect: () => void): Cursor
  /** With a uid, only the entries of that uid go. False if a reader was in the way. */
  clear(buffer: number, uid: number | null): Promise<boolean>
  /** What counts against the buffer's size. */
  consumed(buffer: number): number
  entries(): LogEntry[]
}

interface Usage {
  bytes: number
  /** Lines for which only a `chatty` entry is left. */
  pruned: number
}

/** One buffer's limit and counts (logd/LogStatistics.cpp). */
export class BufferStatistics {
  size: number
  readonly total = { bytes: 0, count: 0 }
  readonly now = { bytes: 0, count: 0 }
  readonly byUid = new Map<number, Usage>()

  constructor(size: number) {
    this.size = size
  }

  countInTotal(bytes: number): void {
    this.total.bytes += bytes
    this.total.count++
  }

  /** `sign` is 1 for an entry that the buffer gains, and -1 for one that it loses. */
  countInNow({ uid, standsFor }: LogEntry, bytes: number, sign: 1 | -1): void {
    this.now.bytes += sign * bytes
    this.now.count += sign
    const usage = this.byUid.get(uid) ?? { bytes: 0, pruned: 0 }
    usage.bytes += sign * bytes
    usage.pruned += sign * standsFor
    if (usage.bytes === 0 && usage.pruned === 0) this.byUid.delete(uid)
    else this.byUid.set(uid, usage)
  }

  /** The uids, the one with the most bytes first. */
  get noisiest(): [uid: number, usage: Usage][] {
    return [...this.byUid].sort(([, a], [, b]) => b.bytes - a.bytes)
  }
}

export type StatisticsOf = (buffer: number) => BufferStatistics
