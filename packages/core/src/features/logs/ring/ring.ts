import { randomBytes } from 'node:crypto'
import { DroidDeckError } from '../../../kernel/error.ts'
import { BLOCK_COST, type EntryRun, LogBlock } from './block.ts'
import { noteGarbage } from './block-memory.ts'
import type { Marker } from './markers.ts'

export const MAX_RING_ENTRIES = 1_000_000

export interface RingLimits {
  maxEntries: number
  maxBytes: number
  /** Makes room for one more block under a limit on all rings together. */
  makeRoom?: () => void
}

/** One device's log. Rows are numbered from 1, and a number is never used twice. The oldest leave a block at a time. */
export class LogRing {
  readonly id = randomBytes(4).toString('hex')
  readonly blocks: LogBlock[] = []
  /** Entries held now. */
  entryCount = 0
  /** Entries that have left, and the latest time among them. */
  readonly evicted = { count: 0, maxTime: Number.NEGATIVE_INFINITY }
  /** How many starts of processes it has been given. */
  processStarts = 0
  /** How many gaps it has been given. */
  gapCount = 0
  readonly #limits: RingLimits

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

  addMarker(time: number, marker: Marker): void {
    while (!this.blocks.at(-1)?.addMarker(time, marker)) this.#grow()
    if (marker.kind === 'process-started') this.processStarts++
    if (marker.kind === 'gap') this.gapCount++
  }

  /** Outdates what filters made of the rows from `seq` on. */
  revise(seq: number): void {
    for (const block of this.blocks) if (block.endSeq > seq) block.revision++
  }

  /** The last block stays. */
  evictOldest(): void {
    const oldest = this.blocks.length > 1 ? this.blocks.shift() : undefined
    if (!oldest) return
    this.entryCount -= oldest.entryCount
    this.evicted.count += oldest.entryCount
    this.evicted.maxTime = Math.max(this.evicted.maxTime, oldest.maxTime)
    noteGarbage(BLOCK_COST)
  }

  /** Gives the memory back now, though a panel's last request may hold the ring for a while. */
  abandon(): void {
    while (this.blocks.length > 1) this.evictOldest()
  }

  timeAt(seq: number): number | null {
    const block = this.blocks.findLast((candidate) => candidate.firstSeq <= seq)
    return block && seq < block.endSeq ? block.time(seq - block.firstSeq) : null
  }

  /** Names a row. Reading from a cursor gives the rows after it. */
  cursorAt(seq: number): string {
    return `${this.id}:${seq}`
  }

  seqOf(cursor: string): number {
    const [, id, seq] = /^([\da-f]{8}):(\d{1,15})$/.exec(cursor) ?? []
    if (id && id !== this.id) {
      const cause = 'This cursor is from another device, or from a DroidDeck that has since ended'
      throw new DroidDeckError(
        'CURSOR_EXPIRED',
        `${cause}. Call with since instead, or keep droiddeck running between calls.`,
      )
    }
    if (!seq || Number(seq) >= this.endSeq) {
      throw new DroidDeckError('ARGS_INVALID', 'cursor: expected the nextCursor of an earlier result.')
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
