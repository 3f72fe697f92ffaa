/** Nothing in the log tells of a kill for memory, or of a crash whose lines logd dropped. */
const CATCH_UP_MS = 5 * 60_000
/** Catch-ups that fall due within one step are one, so a stream of gaps or of ANRs asks for few. */
const DUE_STEP_MS = 1000

/** When a device's own records are to be read. Times are on performance.now()'s clock. */
export class CatchUpSchedule {
  readonly #requested = new Set<number>()
  #caughtUpFrom = Number.NEGATIVE_INFINITY

  /** When the last catch-up that has ended began. */
  get caughtUpFrom(): number {
    return this.#caughtUpFrom
  }

  get dueAt(): number {
    return Math.min(this.#caughtUpFrom + CATCH_UP_MS, ...this.#requested)
  }

  request(delayMs: number): void {
    this.#requested.add(delayMs === 0 ? 0 : Math.ceil((performance.now() + delayMs) / DUE_STEP_MS) * DUE_STEP_MS)
  }

  /** One catch-up serves all requests that are due. A request that is made while it runs gets another. */
  async run(catchUp: () => Promise<void>): Promise<void> {
    const startedAt = performance.now()
    for (const time of this.#requested) if (time <= startedAt) this.#requested.delete(time)
    await catchUp()
    this.#caughtUpFrom = startedAt
  }
}
