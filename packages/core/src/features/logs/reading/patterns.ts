import { decodeText, levelOf, sharedMessage } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { clip } from '../../../kernel/text-form.ts'
import type { LogBlock } from '../ring/block.ts'
import type { MatchList } from '../search/match-list.ts'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { MessagePattern, Occurrence, PatternSummary } from '../store/patterns.ts'
import { rowsThatMayBeCut } from './cut-rows.ts'
import { partsOf } from './log-parts.ts'
import { MAX_PATTERN_BYTES, maskMessage } from './message-mask.ts'
import { coverageOf, openGapOf } from './search-coverage.ts'

const MAX_PATTERNS = 20_000
const MAX_GROUPED = 5_000_000
const MAX_COMPARED = 1_000_000
const MAX_EXAMPLE_CHARS = 300

interface Tally extends Pick<MessagePattern, 'level' | 'tag' | 'pattern' | 'count' | 'example'> {
  isSeenBefore: boolean
  first: Moment
  last: Moment
}

interface Moment {
  seq: number
  stamp: number
  loggedAt: number
}

/** Tells the patterns of one block's entries. An agent's are those of the messages as it reads them. */
class BlockPatterns {
  readonly #block: LogBlock
  readonly #cutRows: ReadonlySet<number>
  readonly #masked = Buffer.alloc(MAX_PATTERN_BYTES)
  #length = 0

  constructor(block: LogBlock, cutsTypedInput: boolean) {
    this.#block = block
    this.#cutRows = cutsTypedInput ? rowsThatMayBeCut(block, 0, block.rowCount) : new Set()
  }

  /** That of the row whose key was last asked for. */
  get pattern(): string {
    // The cut may have split a character.
    return decodeText(this.#masked, 0, this.#length).replace(/\ufffd$/, '')
  }

  message(row: number): string {
    const message = this.#block.message(row)
    return this.#cutRows.has(row) ? sharedMessage(this.#block.tag(row), message) : message
  }

  /** A hash of 52 bits over the level, the tag and the masked message. */
  keyOf(row: number): number {
    const { bytes, starts, messageStarts } = this.#block
    const masked = this.#masked
    const messageStart = messageStarts[row] as number
    const cut = this.#cutRows.size > 0 && this.#cutRows.has(row) ? Buffer.from(this.message(row)) : null
    const length = cut
      ? maskMessage(cut, 0, cut.length, masked)
      : maskMessage(bytes, messageStart, starts[row + 1] as number, masked)
    this.#length = length
    let low = this.#block.priorities[row] as number
    let high = low
    for (let at = this.#block.tagStart(row); at < messageStart; at++) {
      low = Math.imul(low ^ (bytes[at] as number), 0x01000193)
      high = Math.imul(high + (bytes[at] as number), 0x9e3779b1) ^ (high >>> 15)
    }
    for (let at = 0; at < length; at++) {
      low = Math.imul(low ^ (masked[at] as number), 0x01000193)
      high = Math.imul(high + (masked[at] as number), 0x9e3779b1) ^ (high >>> 15)
    }
    return (high >>> 12) * 2 ** 32 + (low >>> 0)
  }
}

async function tallyMatches(hits: MatchList, endSeq: number, cutsTypedInput: boolean, pacer: Pacer) {
  const tallies = new Map<number, Tally>()
  let read = 0
  for (const { part, rows } of hits.runs(0, endSeq, 'newest')) {
    const block = part.content()
    const patterns = new BlockPatterns(block, cutsTypedInput)
    for (let index = rows.length - 1; index >= 0; index--) {
      const row = rows[index] as number
      const key = patterns.keyOf(row)
      const moment = { seq: block.firstSeq + row, stamp: block.time(row), loggedAt: block.loggedAt[row] ?? 0 }
      const tally = tallies.get(key)
      if (tally) {
        tally.count++
        tally.first = moment
      } else if (tallies.size < MAX_PATTERNS) {
        const level = levelOf(block.priorities[row] ?? 0)
        const example = clip(patterns.message(row), MAX_EXAMPLE_CHARS)
        const named = { level, tag: block.tag(row), pattern: patterns.pattern, example }
        tallies.set(key, { ...named, count: 1, isSeenBefore: false, first: moment, last: moment })
      }
    }
    read += rows.length
    if (read >= MAX_GROUPED) break
    if (pacer.isDue) await pacer.pause()
  }
  return tallies
}

/** The first row that the view's bounds let in, whatever else it asks. */
function windowStart(log: RingLog, { range, filter }: LogView): number {
  const parts = partsOf(log)
  const youngFrom = Number.isFinite(filter.maxAge) ? parts.seqLoggedFrom(log.agesFrom() - filter.maxAge) : 1
  return parts.seqStampedFrom(filter.since, Math.max(range.fromSeq, youngFrom))
}

/** Marks the patterns that the entries before the view have too, whether the view's filter would keep those or not. */
async function compareWithEarlier(
  log: RingLog,
  view: LogView,
  tallies: ReadonlyMap<number, Tally>,
  pacer: Pacer,
): Promise<PatternSummary['comparedWith']> {
  const endSeq = windowStart(log, view)
  let unseen = tallies.size
  let entries = 0
  let from = 0
  let to = 0
  for (const part of partsOf(log).between(1, endSeq).reverse()) {
    const block = part.content()
    const patterns = new BlockPatterns(block, view.filter.cutsTypedInput)
    for (let row = Math.min(block.rowCount, endSeq - block.firstSeq) - 1; row >= 0 && entries < MAX_COMPARED; row--) {
      if (block.priorities[row] === 0) continue
      from = block.time(row)
      if (entries++ === 0) to = from
      const tally = tallies.get(patterns.keyOf(row))
      if (!tally || tally.isSeenBefore) continue
      tally.isSeenBefore = true
      unseen--
    }
    if (entries === MAX_COMPARED || (unseen === 0 && entries > 0)) break
    if (pacer.isDue) await pacer.pause()
  }
  return entries === 0 ? null : { from: log.zone.formatIso(from), to: log.zone.formatIso(to), entries }
}

export function findPatterns(log: RingLog, view: LogView, limit: number, signal: AbortSignal): Promise<PatternSummary> {
  const endSeq = Math.min(view.range.endSeq, partsOf(log).endSeq)
  const openGap = openGapOf(log, view)
  const occurrence = ({ seq, stamp, loggedAt }: Moment): Occurrence => ({
    time: log.zone.formatIso(stamp),
    loggedAt,
    cursor: log.ring.cursorAt(seq),
  })
  return view.read(signal, async (matches) => {
    const pacer = new Pacer(signal)
    const hits = matches.withoutMarkers()
    const total = hits.countBefore(endSeq)
    const tallies = await tallyMatches(hits, endSeq, view.filter.cutsTypedInput, pacer)
    const comparedWith = await compareWithEarlier(log, view, tallies, pacer)
    const ranked = [...tallies.values()].sort(
      (a, b) => Number(a.isSeenBefore) - Number(b.isSeenBefore) || b.count - a.count,
    )
    return {
      total,
      patterns: ranked.slice(0, limit).map(({ isSeenBefore, first, last, ...tally }) => ({
        ...tally,
        isNew: comparedWith && !isSeenBefore,
        first: occurrence(first),
        last: occurrence(last),
      })),
      patternCount: tallies.size,
      ungrouped: total - ranked.reduce((sum, { count }) => sum + count, 0),
      comparedWith,
      ...(await coverageOf(log, view, matches, { endSeq, lastSeq: endSeq - 1, openGap, pacer })),
      nextCursor: log.ring.cursorAt(endSeq - 1),
    }
  })
}
