import type { LogHistory } from '../history/log-history.ts'
import type { StoredBlock } from '../history/stored-block.ts'
import type { LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import { LogPart } from './log-part.ts'

/** As many as a log without a history holds. Looking back no further keeps a question cheap. */
export const RECENT_ENTRIES = 1_000_000

/** What can be read of a history before all of its summaries have been. */
const FIRST_LISTED_BLOCKS = 64

export interface KeptLog {
  readonly ring: LogRing
  readonly history?: LogHistory | null
}

const byLog = new WeakMap<KeptLog, LogParts>()

/** The one way in which reading code gets at a log's rows. Await its `ready` before anything else. */
export function partsOf(log: KeptLog): LogParts {
  const parts = byLog.get(log) ?? new LogParts(log)
  byLog.set(log, parts)
  return parts
}

/** All of a log's blocks in order: those that are only stored, and then the ring's. */
export class LogParts {
  /** How many stored blocks have turned out to be unreadable. An answer during which it rises is worked out again. */
  losses = 0
  readonly #log: KeptLog
  #isWhole: boolean
  readonly #known = new WeakMap<LogBlock | StoredBlock, LogPart>()
  #all: readonly LogPart[] = []
  #storedCount = 0
  #storedEntries: number | null = null
  /** What `#all` was made of, by which a change is noticed. */
  #ends: readonly unknown[] = []

  constructor(log: KeptLog) {
    this.#log = log
    this.#isWhole = !log.history
  }

  async ready(): Promise<void> {
    await this.#log.history?.loadIndex()
    this.#isWhole = true
  }

  /** Until `ready` has ended, only the newest blocks are listed. */
  get isWhole(): boolean {
    return this.#isWhole
  }

  /** The array stays as it is while the log moves on. */
  get all(): readonly LogPart[] {
    const hot = this.#log.ring.blocks
    const { history } = this.#log
    const stored = (this.#isWhole ? history?.blocks : history?.lastBlocks(FIRST_LISTED_BLOCKS)) ?? []
    const ends = [hot[0], hot.at(-1), stored[0], stored.at(-1), stored.length]
    if (ends.some((end, index) => end !== this.#ends[index])) this.#list(stored, hot)
    this.#ends = ends
    return this.#all
  }

  get firstSeq(): number {
    return this.#isWhole ? (this.all[0]?.firstSeq ?? this.endSeq) : this.#log.ring.keptFromSeq
  }

  /** The number that the next row will get. */
  get endSeq(): number {
    return this.#log.ring.endSeq
  }

  get entryCount(): number {
    const { all } = this
    const count = (parts: readonly LogPart[]): number => parts.reduce((sum, { entryCount }) => sum + entryCount, 0)
    this.#storedEntries ??= count(all.slice(0, this.#storedCount))
    const unlisted = this.#isWhole ? 0 : Math.max(0, (all[0]?.stored?.entriesBefore ?? 0) - this.evicted.count)
    return unlisted + this.#storedEntries + count(all.slice(this.#storedCount))
  }

  /** The entries that lay before the first row, and the latest times among them. */
  get evicted(): LogRing['evicted'] {
    return (this.#log.history ?? this.#log.ring).evicted
  }

  /** Those that hold any of the rows from `fromSeq` up to, and without, `endSeq`. */
  between(fromSeq: number, endSeq = Number.POSITIVE_INFINITY): LogPart[] {
    if (fromSeq >= endSeq) return []
    const { all } = this
    return all.slice(
      countWhile(all, (part) => part.endSeq <= fromSeq),
      countWhile(all, (part) => part.firstSeq < endSeq),
    )
  }

  partOf(seq: number): LogPart | null {
    return this.between(seq, seq + 1)[0] ?? null
  }

  /** The newest blocks before a row, as few as have so many entries. */
  reachingBack(endSeq: number, entryCount: number): LogPart[] {
    const { all } = this
    const end = countWhile(all, (part) => part.firstSeq < endSeq)
    let first = end
    for (let count = 0; first > 0 && count < entryCount; ) count += all[--first]?.entryCount ?? 0
    return all.slice(first, end)
  }

  /** A row's stamp. */
  timeAt(seq: number): number | null {
    const part = this.partOf(seq)
    if (seq === part?.firstSeq) return part.firstTime
    if (part?.stored && seq + 1 === part.endSeq) return part.stored.lastTime
    return part?.columns().times[seq - part.firstSeq] ?? null
  }

  /** When a row was logged, on this computer's clock. */
  loggedAt(seq: number): number | null {
    const part = this.partOf(seq)
    if (seq === part?.firstSeq) return part.firstLoggedAt
    if (seq + 1 === part?.endSeq) return part.lastLoggedAt
    return part?.columns().loggedAt[seq - part.firstSeq] ?? null
  }

  /** The first row that was logged at this time on this computer's clock or later. It may have left, or be yet to come. */
  seqLoggedFrom(time: number): number {
    const part = this.all.findLast(({ firstLoggedAt }) => firstLoggedAt < time)
    if (!part) return this.evicted.lastLoggedAt >= time ? 1 : this.firstSeq
    if (part.lastLoggedAt < time) return part.endSeq
    const dates = part.columns().loggedAt.subarray(0, part.rowCount)
    return part.firstSeq + dates.findLastIndex((at) => at < time) + 1
  }

  /** The first row from `fromSeq` on with this stamp or a later one, or else the log's end. */
  seqStampedFrom(stamp: number, fromSeq = 1): number {
    for (const part of this.between(fromSeq)) {
      if (part.maxTime < stamp) continue
      const { times } = part.columns()
      for (let row = Math.max(0, fromSeq - part.firstSeq); row < part.rowCount; row++)
        if ((times[row] as number) >= stamp) return part.firstSeq + row
    }
    return this.endSeq
  }

  #list(stored: readonly StoredBlock[], hot: readonly LogBlock[]): void {
    const wereHot = new Map(this.#all.slice(this.#storedCount).map((part) => [part.firstSeq, part]))
    const onLoss = (): void => {
      this.losses++
      this.#storedEntries = null
    }
    const remember = (part: LogPart): LogPart => {
      this.#known.set(part.source, part)
      return part
    }
    const storedPart = (block: StoredBlock): LogPart => {
      const wasHot = wereHot.get(block.firstSeq)
      if (wasHot?.endSeq !== block.endSeq) return new LogPart({ stored: block }, onLoss)
      wasHot.leaveRing(block)
      return wasHot
    }
    const hotFrom = hot[0]?.firstSeq ?? Number.POSITIVE_INFINITY
    this.#storedCount = countWhile(stored, ({ endSeq }) => endSeq <= hotFrom)
    this.#storedEntries = null
    this.#all = [
      ...stored.slice(0, this.#storedCount).map((block) => this.#known.get(block) ?? remember(storedPart(block))),
      ...hot.map((block) => this.#known.get(block) ?? remember(new LogPart({ hot: block }, onLoss))),
    ]
  }
}

/** How many items pass a test that all pass up to some point, and none after it. */
export function countWhile<Item>(items: ArrayLike<Item>, test: (item: Item) => boolean): number {
  let low = 0
  let high = items.length
  while (low < high) {
    const middle = (low + high) >>> 1
    if (test(items[middle] as Item)) low = middle + 1
    else high = middle
  }
  return low
}
