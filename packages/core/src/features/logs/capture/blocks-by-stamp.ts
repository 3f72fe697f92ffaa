import type { KeptBlock } from '../ring/kept-blocks.ts'

const PERIOD_MS = 10_000

/**
 * Finds the blocks that may hold a stamp. A boot may have days of them on disk, so it goes back only as far as it must,
 * and keeps those near the last stamp at hand.
 */
export class BlocksByStamp {
  readonly #unseen: Iterator<KeptBlock>
  readonly #seen: KeptBlock[] = []
  #period = Number.NaN
  #near: KeptBlock[] = []

  constructor(newestFirst: Iterator<KeptBlock>) {
    this.#unseen = newestFirst
  }

  some(stamp: number, test: (block: KeptBlock) => boolean): boolean {
    const period = Math.floor(stamp / PERIOD_MS)
    const isNear = ({ minTime, maxTime }: KeptBlock): boolean =>
      minTime < (period + 1) * PERIOD_MS && maxTime >= period * PERIOD_MS
    const passes = (block: KeptBlock): boolean => stamp >= block.minTime && stamp <= block.maxTime && test(block)
    if (period !== this.#period) this.#near = this.#seen.filter(isNear)
    this.#period = period
    if (this.#near.some(passes)) return true
    for (let next = this.#unseen.next(); !next.done; next = this.#unseen.next()) {
      this.#seen.push(next.value)
      if (isNear(next.value)) this.#near.push(next.value)
      if (passes(next.value)) return true
    }
    return false
  }
}
