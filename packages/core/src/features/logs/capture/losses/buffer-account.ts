import type { BufferStatistics } from '@droiddeck/android'
import { type Span, spanOver } from './span.ts'

/** A number that is known only within limits, both included. */
export interface Bounds {
  least: number
  most: number
}

/** One `logcat -S`, set beside what was read. */
export interface Reading extends BufferStatistics {
  /** How many of the accepted lines were read. While the log flows, nobody knows at which line logd counted. */
  received: Bounds
  /** From the last line before the command to its end. */
  taken: Span
}

/** Where something happened that can lose lines, since the last reading. */
export interface Suspicion extends Span {
  wasOutage: boolean
  /** The most entries by which the stream was behind. Infinite where a buffer is known to have wrapped. */
  entriesBehind: number
}

/** Lines of one buffer that were lost in one place. Later readings correct it. */
export interface Loss {
  count: number
  isExact: boolean
  span: Span
}

/** `unknown`: logd's count has started again, or this is its first reading. */
export type Finding = 'nothing-new' | 'unknown' | Loss

/** What a later process needs to go on with an account. */
export interface Balance {
  accepted: number
  /** The lines that will never be read, counted losses included. */
  gone: Bounds
}

interface Earlier extends Reading {
  missing: Bounds
}

interface Shortfall {
  lines: number
  /** Whether some went missing since the last reading. If not, that reading was only too vague to show them. */
  isRecent: boolean
}

const isExact = ({ least, most }: Bounds): boolean => least === most

/** Whether every line that the buffer held at the earlier reading has left it. Only then can logd have skipped a reader. */
const hasTurnedOver = ({ accepted, held }: Reading, earlier: Reading): boolean =>
  held === null || held <= accepted - earlier.accepted

/** After a skip, a reader is sent most of the buffer at once. */
const mayHaveSkipped = ({ entriesBehind }: Suspicion, reading: Reading, earlier: Reading): boolean =>
  entriesBehind >= (reading.held ?? 0) / 2 && hasTurnedOver(reading, earlier)

/** Keeps one buffer's books: each line that logd has accepted was read, was gone before capture began, or was lost. */
export class BufferAccount {
  /** The missing lines that are accounted for, without the open losses. */
  #settled: Bounds | null = null
  /** The losses found since the last exact reading. */
  #open: Loss[] = []
  #lastClosed: Loss | null = null
  #previous: Earlier | null = null
  #lastExact: Reading | null = null
  /** Since the last exact reading: suspicions in which a loss too small to show may lie, and whether there was any at all. */
  #doubt: Span | null = null
  #wasSuspected = false

  /** Whether a reading of a quiet log would tell more than is known. */
  get isUnsettled(): boolean {
    return this.#open.length > 0 || this.#doubt !== null
  }

  /** null until it has had a reading. */
  get balance(): Balance | null {
    if (!this.#settled || !this.#previous) return null
    const counted = this.#open.reduce((total, { count }) => total + count, 0)
    const gone = { least: this.#settled.least + counted, most: this.#settled.most + counted }
    return { accepted: this.#previous.accepted, gone }
  }

  /** For a reading from before capture began. `gone` of its lines will never be read. */
  open(reading: Reading, gone: Bounds): void {
    this.#settled = gone
    this.#previous = { ...reading, missing: gone }
    this.#lastExact = reading
  }

  review(reading: Reading, suspicion: Suspicion | null): Finding {
    const { accepted, received } = reading
    const missing = { least: accepted - received.most, most: accepted - received.least }
    const previous = this.#previous
    const settled = this.#settled
    this.#previous = { ...reading, missing }
    if (!previous || !settled || accepted < previous.accepted) return this.#startOver(reading, missing)

    const counted = this.#open.reduce((total, { count }) => total + count, 0)
    const surplus = counted - (missing.most - settled.least)
    if (surplus > 0 && !this.#takeBack(surplus, suspicion)) return this.#startOver(reading, missing)

    this.#wasSuspected ||= suspicion !== null
    const shortfall = missing.least - settled.most - counted
    const finding = this.#locateLoss(
      { lines: shortfall, isRecent: missing.least > previous.missing.most },
      reading,
      previous,
      suspicion,
    )
    if (finding === 'not-lost') {
      this.#excuse(reading, previous, Math.min(shortfall, previous.missing.least - settled.most - counted))
      return 'nothing-new'
    }
    if (isExact(missing)) this.#close(reading, missing, isExact(settled))
    return finding
  }

  /** Decides where the lines that no loss accounts for yet were lost. */
  #locateLoss(
    { lines, isRecent }: Shortfall,
    reading: Reading,
    previous: Reading,
    suspicion: Suspicion | null,
  ): Finding | 'not-lost' {
    const doubtful = suspicion && mayHaveSkipped(suspicion, reading, previous) ? suspicion : null
    if (lines <= 0) {
      this.#doubt = spanOver(this.#doubt, doubtful)
      return 'nothing-new'
    }

    const lastOpen = this.#open.at(-1)
    if (lastOpen && !isRecent) {
      lastOpen.count += lines
      lastOpen.span = spanOver(lastOpen.span, this.#doubt, doubtful) as Span
      this.#doubt = null
      return 'nothing-new'
    }

    const since = isRecent ? previous : (this.#lastExact ?? previous)
    const hasCause = suspicion !== null || (this.#wasSuspected && !isRecent) || hasTurnedOver(reading, since)
    if (!hasCause) return 'not-lost'
    const suspected = spanOver(suspicion, isRecent ? null : this.#doubt)
    const loss = { count: lines, isExact: false, span: suspected ?? { from: since.taken.from, to: reading.taken.to } }
    this.#open.push(loss)
    this.#doubt = null
    return loss
  }

  /**
   * Nothing can have lost these lines. logd also counts what it rejects by a `log.tag` property, and up to Android 11
   * repeats that it has yet to report. Lines that are only late are missing from two readings with no line between.
   */
  #excuse(reading: Reading, previous: Reading, count: number): void {
    if (!this.#settled || count <= 0 || reading.received.least <= previous.received.most) return
    this.#settled = { least: this.#settled.least + count, most: this.#settled.most + count }
    this.#lastExact = previous
  }

  /** Lines that were counted as lost have come after all. Says whether that explains the surplus. */
  #takeBack(surplus: number, suspicion: Suspicion | null): boolean {
    // Across an outage, it is likelier that logd has restarted.
    const closed = suspicion?.wasOutage ? null : this.#lastClosed
    const losses = [...this.#open.toReversed(), ...(closed ? [closed] : [])]
    if (surplus > losses.reduce((total, { count }) => total + count, 0)) return false
    let left = surplus
    for (const loss of losses) {
      const taken = Math.min(left, loss.count)
      loss.count -= taken
      left -= taken
      if (loss !== closed || !this.#settled) continue
      this.#settled = { least: this.#settled.least - taken, most: this.#settled.most - taken }
    }
    this.#open = this.#open.filter(({ count }) => count > 0)
    return true
  }

  /** Between two exact readings the sum of the losses is exact, and so is each one only if it is the only one. */
  #close(reading: Reading, missing: Bounds, wasExact: boolean): void {
    const [only, another] = this.#open
    if (only && !another) only.isExact = wasExact
    this.#lastClosed = this.#open.at(-1) ?? this.#lastClosed
    this.#reset(reading, missing)
  }

  #startOver(reading: Reading, missing: Bounds): Finding {
    this.#lastClosed = null
    this.#reset(reading, missing)
    return 'unknown'
  }

  #reset(reading: Reading, missing: Bounds): void {
    this.#settled = missing
    this.#lastExact = reading
    this.#open = []
    this.#doubt = null
    this.#wasSuspected = false
  }
}
