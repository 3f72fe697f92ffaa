import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { LogBlock } from '../ring/block.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Gap } from '../store/gaps.ts'
import type { MarkedBatch, MarkedRequest } from '../store/marked-rows.ts'
import { evictedGap } from './gap-lookup.ts'
import type { LogPart } from './log-part.ts'
import { partsOf } from './log-parts.ts'
import { collectMarked, noMarkedRows } from './marked-rows.ts'
import { recentFirstSeq, statusOf } from './status.ts'

/** A busy log changes thousands of times a second. */
const BATCH_INTERVAL_MS = 10
/** A batch takes no further block once it is this large. */
const MAX_BATCH_BYTES = 1024 * 1024
/** What is kept of evicted blocks for one subscriber: some thousands of crash reports. */
const MAX_KEPT_BYTES = 32 * 1024 * 1024
/** What a row's objects take beside its message. */
const ROW_BYTES = 400

/** One subscriber's position in a log, and the rows that it has yet to be given. */
class Unread {
  readonly #log: RingLog
  readonly #kinds: MarkedRequest['kinds']
  #rows = noMarkedRows()
  #bytes = 0
  /** The first row that is neither given nor among `#rows`. */
  #nextSeq: number

  constructor(log: RingLog, { kinds, fromSeq = recentFirstSeq(log) }: MarkedRequest) {
    this.#log = log
    this.#kinds = kinds
    this.#nextSeq = fromSeq
  }

  /** Whether `take` would get further at once. */
  get isBehind(): boolean {
    return this.#log.state !== 'loading' && this.#nextSeq < this.#log.ring.endSeq
  }

  /** For a block that is about to leave with no history to take it. After one block is passed over, all are, so that one gap tells of them. */
  keep(block: LogBlock): void {
    const isNext = this.#nextSeq >= block.firstSeq && this.#nextSeq < block.endSeq
    const part = isNext && this.#bytes < MAX_KEPT_BYTES ? partsOf(this.#log).partOf(block.firstSeq) : null
    if (part) this.#collect(part)
  }

  take(pacer: Pacer): MarkedBatch {
    const log = this.#log
    const parts = partsOf(log)
    let missed = evictedGap(log, this.#nextSeq)
    this.#nextSeq = Math.max(this.#nextSeq, parts.firstSeq)
    for (const part of log.state === 'loading' ? [] : parts.between(this.#nextSeq)) {
      if (this.#bytes >= MAX_BATCH_BYTES) break
      missed = this.#collect(part) ?? missed
      if (part.stored && pacer.isDue) break
    }
    const rows = this.#rows
    this.#rows = noMarkedRows()
    this.#bytes = 0
    return { ...rows, missed, endSeq: this.#nextSeq, status: statusOf(log) }
  }

  #collect(part: LogPart): Gap | null {
    const { crashLines, gaps, processStarts } = this.#rows
    const linesBefore = crashLines.length
    const markersBefore = gaps.length + processStarts.length
    const lost = collectMarked(this.#log, part, { kinds: this.#kinds, fromSeq: this.#nextSeq }, this.#rows)
    for (const { message } of crashLines.slice(linesBefore)) this.#bytes += ROW_BYTES + message.length
    this.#bytes += ROW_BYTES * (gaps.length + processStarts.length - markersBefore)
    this.#nextSeq = part.endSeq
    return lost
  }
}

export async function* subscribe(
  log: RingLog,
  request: MarkedRequest,
  signal: AbortSignal,
): AsyncGenerator<MarkedBatch> {
  const unread = new Unread(log, request)
  const stopKeeping = log.ring.beforeEviction((block) => unread.keep(block))
  // A subscriber that aborts may never ask for another batch, which is when `finally` would run.
  signal.addEventListener('abort', stopKeeping)
  try {
    for (;;) {
      signal.throwIfAborted()
      const takenAt = performance.now()
      const batch = unread.take(new Pacer(signal))
      const { isBehind } = unread
      const isLast = log.isClosed && !isBehind
      yield batch
      if (isLast) return
      if (isBehind) {
        await nextTurn()
        continue
      }
      await log.changes.until(() => log.changes.version !== batch.status.version, signal)
      const waitMs = takenAt + BATCH_INTERVAL_MS - performance.now()
      if (waitMs > 0) await sleep(waitMs, null, { signal })
    }
  } finally {
    signal.removeEventListener('abort', stopKeeping)
    stopKeeping()
  }
}
