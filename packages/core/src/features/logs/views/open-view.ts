import { Changes } from '../../../kernel/async/changes.ts'
import type { LogPart } from '../reading/log-part.ts'
import type { LogView } from '../search/view.ts'

/** A panel asks again within this time. If none does, scanning stops. */
const LINGER_MS = 500
/** A slow query shows what it has found after this long. */
const SCAN_BUDGET_MS = 100
/** A page that is full waits this long for the rest of the scan, which spares a short history a second frame. */
const FULL_PAGE_MS = 20
/** These fill a page with any word that is in one line of five hundred. */
const FIRST_PAGE_BLOCKS = 12

interface Run {
  readonly stop: AbortController
  isOver: boolean
  /** A later run has taken on its blocks, perhaps in another order. */
  isSuperseded: boolean
  failure: { cause: unknown } | null
}

export interface Advance {
  /** The row from which the scan spreads. */
  aroundSeq: number
  isCancelled: boolean
  /** Whether what has been found fills the page. */
  isEnough(): boolean
}

const distance = ({ firstSeq, endSeq }: LogPart, seq: number): number => Math.max(0, firstSeq - seq, seq - endSeq + 1)

/** A view that a panel reads while it is being scanned. The scan goes on between the panel's requests. */
export class OpenView {
  readonly view: LogView
  /** The log's end when the view was opened. */
  readonly #openedAtSeq: number
  readonly #runs = new Set<Run>()
  readonly #changes = new Changes()
  #askers = 0
  #linger: NodeJS.Timeout | undefined

  constructor(view: LogView, endSeq: number) {
    this.view = view
    this.#openedAtSeq = endSeq
  }

  /** Says whether every row that was to be scanned has been. */
  async advance({ aroundSeq, isCancelled, isEnough }: Advance, signal: AbortSignal): Promise<boolean> {
    const { view } = this
    if (isCancelled) this.stop()
    const isWanted = (part: LogPart): boolean =>
      !isCancelled || part.endSeq > this.#openedAtSeq || view.scannedEnd(part) !== null
    const parts = view.outdated.filter(isWanted)
    if (parts.length === 0) return true
    // New rows come first wherever the reader is, or they would wait for all of the past.
    const rank = (part: LogPart): number => (view.scannedEnd(part) === null ? distance(part, aroundSeq) : -1)
    const ranks = new Map(parts.map((part) => [part, rank(part)]))
    const run = this.#start(parts.reverse().sort((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)))
    clearTimeout(this.#linger)
    this.#askers++
    try {
      await this.#changes.until(() => run.isOver, signal, FULL_PAGE_MS)
      await this.#changes.until(() => run.isOver || isEnough(), signal, SCAN_BUDGET_MS - FULL_PAGE_MS)
    } finally {
      if (--this.#askers === 0 && this.#runs.size > 0) {
        if (signal.aborted) this.stop()
        else this.#linger = setTimeout(() => this.stop(), LINGER_MS).unref()
      }
    }
    if (run.failure) throw run.failure.cause
    return run.isOver && !run.isSuperseded && !run.stop.signal.aborted
  }

  stop(): void {
    for (const { stop } of this.#runs) stop.abort()
  }

  #start(parts: readonly LogPart[]): Run {
    const run: Run = { stop: new AbortController(), isOver: false, isSuperseded: false, failure: null }
    this.#runs.add(run)
    const goesOn = (): boolean => {
      this.#changes.notify()
      // A run that somebody waits for goes on, since two panels would otherwise keep ending each other's.
      run.isSuperseded ||= [...this.#runs].reverse().indexOf(run) >= Math.max(1, this.#askers)
      return !run.isSuperseded
    }
    void this.view
      .scan(parts, run.stop.signal, { goesOn, singleBlocks: FIRST_PAGE_BLOCKS })
      .catch((cause: unknown) => {
        if (!run.stop.signal.aborted) run.failure = { cause }
      })
      .finally(() => {
        run.isOver = true
        this.#runs.delete(run)
        this.#changes.notify()
      })
    return run
  }
}
