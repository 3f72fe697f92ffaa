import { randomBytes } from 'node:crypto'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import { BLOCK_COST, type EntryRun, LogBlock } from './block.ts'
import { noteGarbage } from './block-memory.ts'
import type { GapFacts, GapMarker, Marker } from './markers.ts'

export const MAX_RING_ENTRIES = 1_000_000

export interface RingLimits {
  maxEntries: number
  maxBytes: number
  /** Makes room for one more block under a limit on all rings together. */
  makeRoom?: () => void
}

interface EntryHeader {
  seq: number
  pid: number
  buffer: number
  time: number
}

export type NewGap = Pick<GapFacts, 'reason' | 'from' | 'to' | 'endedAt'> & Partial<GapFacts>

/** Where the device's clock was set back within a gap, its start is told on the clock as that runs now. */
function keepInOrder(gap: GapFacts, beganAt: number | null): void {
  if (gap.from !== null && gap.from > gap.to) gap.from = gap.to - Math.max(0, gap.endedAt - (beganAt ?? gap.endedAt))
}

/** One device's log. Rows are numbered from 1, and a number is never used twice. The oldest leave a block at a time. */
export class LogRing {
  readonly id = randomBytes(4).toString('hex')
  readonly blocks: LogBlock[] = []
  /** Entries held now. */
  entryCount = 0
  /** Entries that have left, and the latest time among them. */
  readonly evicted = { count: 0, maxTime: Number.NEGATIVE_INFINITY, lastLoggedAt: Number.NEGATIVE_INFINITY }
  /** How many starts of processes it has been given. */
  processStarts = 0
  /** How many gaps it has been given. */
  gapCount = 0
  readonly #limits: RingLimits
  readonly #evictionListeners = new Set<(block: LogBlock) => void>()

  constructor(limits: RingLimits) {
    this.#limits = limits
  }

  get firstSeq(): number {
    return this.blocks[0]?.firstSeq ?? 1
  }

  /** The number that the next row will get. */
  get endSeq(): number {
    return this.blocks.at(-1)?.endSeq ?? 1
  }

  get byteCount(): number {
    return this.blocks.length * BLOCK_COST
  }

  addEntries(run: EntryRun): void {
    for (let next = run.start; next < run.end; ) {
      const from = next
      next = this.blocks.at(-1)?.addEntries(run, from) ?? from
      this.entryCount += next - from
      if (next < run.end) this.#grow()
    }
  }

  /** By default it is dated as the row before it. */
  addMarker(time: number, marker: Marker, loggedAt = this.loggedAt(this.endSeq - 1) ?? 0): void {
    while (!this.blocks.at(-1)?.addMarker(time, loggedAt, marker)) this.#grow()
    if (marker.kind === 'process-started') this.processStarts++
  }

  addGap(time: number, facts: NewGap): GapMarker {
    const unknown = { count: null, process: null, repeatedSeq: null, buffers: null, isWithdrawn: false }
    const isCountExact = typeof facts.count === 'number'
    const gap: GapMarker = { kind: 'gap', seq: this.endSeq, ...unknown, isCountExact, ...facts }
    keepInOrder(gap, this.loggedAt(gap.seq - 1))
    this.addMarker(time, gap)
    this.gapCount++
    return gap
  }

  /** For what is learnt of a gap after its row was added. */
  amendGap(gap: GapMarker, facts: Partial<GapFacts>): void {
    keepInOrder(Object.assign(gap, facts), this.loggedAt(gap.seq))
    const block = this.blockOf(gap.seq)
    if (block) block.gapRevision++
  }

  gapsFrom(seq: number): GapMarker[] {
    const markers = this.blocksFrom(seq).flatMap(({ block }) => [...block.markers.values()])
    return markers.filter(
      (marker): marker is GapMarker => marker.kind === 'gap' && !marker.isWithdrawn && marker.seq >= seq,
    )
  }

  /** Outdates what filters made of the rows from `seq` on. */
  revise(seq: number): void {
    for (const block of this.blocks) if (block.endSeq > seq) block.revision++
  }

  /** Returns the function that stops listening. */
  beforeEviction(listener: (block: LogBlock) => void): () => void {
    this.#evictionListeners.add(listener)
    return () => this.#evictionListeners.delete(listener)
  }

  /** The last block stays. */
  evictOldest(): void {
    const [oldest, next] = this.blocks
    if (!oldest || !next) return
    for (const listener of this.#evictionListeners) listener(oldest)
    this.blocks.shift()
    this.entryCount -= oldest.entryCount
    this.evicted.count += oldest.entryCount
    this.evicted.maxTime = Math.max(this.evicted.maxTime, oldest.maxTime)
    this.evicted.lastLoggedAt = oldest.loggedAt[oldest.rowCount - 1] ?? 0
    noteGarbage(BLOCK_COST)
  }

  /** Gives the memory back now, though a panel's last request may hold the ring for a while. */
  abandon(): void {
    while (this.blocks.length > 1) this.evictOldest()
  }

  blockOf(seq: number): LogBlock | null {
    const block = this.blocks.findLast((candidate) => candidate.firstSeq <= seq)
    return block && seq < block.endSeq ? block : null
  }

  /** The blocks that hold the rows from `seq` on, each with the first of those rows. */
  blocksFrom(seq: number): { block: LogBlock; firstRow: number }[] {
    const first = this.blocks.findLastIndex(({ endSeq }) => endSeq <= seq) + 1
    return this.blocks.slice(first).map((block) => ({ block, firstRow: Math.max(0, seq - block.firstSeq) }))
  }

  /** A row's stamp. */
  timeAt(seq: number): number | null {
    const block = this.blockOf(seq)
    return block?.time(seq - block.firstSeq) ?? null
  }

  /** The stamp of the last entry, if that is this row or a later one. */
  lastStamp(fromSeq = 1): number | null {
    const block = this.blocks.findLast(({ entryCount }) => entryCount > 0)
    if (!block) return null
    let row = block.rowCount - 1
    while (block.priorities[row] === 0) row--
    return block.firstSeq + row >= fromSeq ? block.time(row) : null
  }

  /** The entries from the newest back to the row `fromSeq`, in the blocks that `isWanted`. */
  *entriesBackTo(fromSeq: number, isWanted = (_block: LogBlock): boolean => true): Generator<EntryHeader> {
    for (const { block, firstRow } of this.blocksFrom(fromSeq).reverse()) {
      if (!isWanted(block)) continue
      for (let row = block.rowCount - 1; row >= firstRow; row--) {
        if (block.priorities[row] === 0) continue
        const { pid, buffer, time } = block.header(row)
        yield { seq: block.firstSeq + row, pid, buffer, time }
      }
    }
  }

  /** When a row was logged, on this computer's clock. A backlog's rows are dated once all of it is in. */
  loggedAt(seq: number): number | null {
    const block = this.blockOf(seq)
    return block?.loggedAt[seq - block.firstSeq] ?? null
  }

  /** The first row that was logged at this time on this computer's clock or later. It may have left, or be yet to come. */
  seqLoggedFrom(time: number): number {
    for (const { loggedAt, rowCount, firstSeq } of this.blocks.toReversed()) {
      if ((loggedAt[0] ?? 0) >= time) continue
      return firstSeq + loggedAt.subarray(0, rowCount).findLastIndex((at) => at < time) + 1
    }
    return this.evicted.lastLoggedAt >= time ? 1 : this.firstSeq
  }

  /** Names a row. Reading from a cursor gives the rows after it. */
  cursorAt(seq: number): string {
    return `${this.id}:${seq}`
  }

  ownsCursor(cursor: string): boolean {
    return cursor.startsWith(`${this.id}:`)
  }

  seqOf(cursor: string): number {
    const [, id, seq] = /^([\da-f]{8}):(\d{1,15})$/.exec(cursor) ?? []
    if (id && id !== this.id) {
      throw new DroidDeckError('CURSOR_EXPIRED', messages.foreignCursor())
    }
    if (!seq || Number(seq) >= this.endSeq) {
      throw new DroidDeckError('ARGS_INVALID', messages.badCursor())
    }
    return Number(seq)
  }

  #grow(): void {
    const { maxBytes, maxEntries, makeRoom } = this.#limits
    const isFull = (): boolean =>
      this.byteCount + BLOCK_COST > maxBytes || this.entryCount - (this.blocks[0]?.entryCount ?? 0) >= maxEntries
    while (isFull() && this.blocks.length > 1) this.evictOldest()
    makeRoom?.()
    this.blocks.push(new LogBlock(this.endSeq))
  }
}

/** The largest ring gives way, so that a flooding device cannot push out a quiet one's log. */
export function makeRoomAmong(rings: readonly LogRing[], maxBytes: number): void {
  if (rings.reduce((total, ring) => total + ring.byteCount, BLOCK_COST) <= maxBytes) return
  rings.reduce((a, b) => (a.byteCount >= b.byteCount ? a : b)).evictOldest()
}
