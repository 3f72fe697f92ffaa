import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises'

/** A stream that has been silent for so long has brought all that there was. */
export const SILENCE_MS = 200
const POLL_MS = 20

/** How far a following stream has come. Times are on performance.now()'s clock. */
export class StreamProgress {
  lastArrivalAt = 0
  /** When a follow that has just started was last seen to repeat old entries, or is expected to. */
  replayEndsAt = 0
  #isReplaying = false
  #lastStamp = 0

  noteStart(): void {
    this.#isReplaying = true
    this.replayEndsAt = performance.now() + SILENCE_MS
  }

  /** `lastStamp` is null for a piece with no new entry. */
  noteArrival(lastStamp: number | null): void {
    this.lastArrivalAt = performance.now()
    if (this.#isReplaying) this.replayEndsAt = this.lastArrivalAt
    if (lastStamp === null) return
    this.#isReplaying = false
    this.#lastStamp = lastStamp
  }

  /** Waits until the stream has brought a line that is stamped later, which gives true, or has fallen silent. */
  async passes(stamp: () => number, signal: AbortSignal): Promise<boolean> {
    const askedAt = performance.now()
    for (;;) {
      if (this.lastArrivalAt >= askedAt && this.#lastStamp > stamp()) return true
      if (performance.now() - Math.max(askedAt, this.lastArrivalAt) >= SILENCE_MS) return false
      await sleep(POLL_MS, null, { signal })
      // After a pause of this process, timers run before the sockets are read.
      await nextTurn()
    }
  }
}
