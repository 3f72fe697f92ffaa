// Gives each row its `loggedAt`: a time on this computer's clock that never decreases along the log. A device's own
// stamps cannot order anything, since its clock may be set at any time, or start in 2010 at every boot.
import type { LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import type { DeviceClock } from './captured-device.ts'

/** A line of a flowing stream that is stamped further back was stamped by another clock. Android sets its own by 2 s or more. */
const MAX_DELAY_MS = 1500
/** Writers stamp their own lines, so a backlog's are out of order by up to 5 s (logd/LogBuffer.cpp, `too_far_back`). */
const MAX_DISORDER_MS = 5000
/** No log is silent for so long. A clock that started from nothing has been set. */
const MAX_SILENCE_MS = 365 * 86_400_000

/** The latest that a stamp can mean, so that no line comes out earlier than the action that caused it. */
const shiftOf = ({ clockOffsetMs, clockErrorMs }: DeviceClock): number => clockOffsetMs - clockErrorMs - 1

/** Dates the rows of a stream as they arrive. */
export class StreamDating {
  readonly #ring: LogRing
  /** How late the last line came. On a slow link that grows little by little, unlike when a clock is set. */
  #delayMs = 0
  #arrivedAt = 0

  constructor(ring: LogRing) {
    this.#ring = ring
  }

  date(fromSeq: number, clock: DeviceClock, arrivedAt: number): void {
    const shift = shiftOf(clock)
    let delayMs = arrivedAt - this.#arrivedAt < MAX_DELAY_MS ? this.#delayMs : 0
    let latest = Math.min(arrivedAt, this.#ring.loggedAt(fromSeq - 1) ?? 0)
    for (const { block, firstRow } of this.#ring.blocksFrom(fromSeq)) {
      for (let row = firstRow; row < block.rowCount; row++) {
        if (block.priorities[row] !== 0) {
          const delay = Math.max(0, arrivedAt - (block.time(row) - shift))
          delayMs = delay <= delayMs + MAX_DELAY_MS ? delay : 0
          latest = Math.max(latest, arrivedAt - delayMs)
        }
        block.loggedAt[row] = latest
      }
    }
    this.#delayMs = delayMs
    this.#arrivedAt = arrivedAt
  }
}

/**
 * Dates rows that nobody saw arrive, from the newest back. Where the stamps show that the clock was set, the rows
 * before that are taken to have come just before the rows after it.
 */
export function dateBacklog(ring: LogRing, fromSeq: number, clock: DeviceClock, now: number): void {
  const earliest = Math.min(now, ring.loggedAt(fromSeq - 1) ?? 0)
  const parts = ring.blocksFrom(fromSeq).reverse()
  let walk: Walk = { shift: shiftOf(clock), following: { stamp: now + shiftOf(clock), loggedAt: now } }
  for (const [index, { block, firstRow }] of parts.entries()) {
    const blockBefore = parts[index + 1]?.block
    const stampBefore = blockBefore ? blockBefore.time(blockBefore.rowCount - 1) : block.time(firstRow)
    walk = dateBlock(block, firstRow, { ...walk, stampBefore, earliest })
  }
  ring.revise(fromSeq)
}

interface Walk {
  shift: number
  following: { stamp: number; loggedAt: number }
}

function dateBlock(block: LogBlock, firstRow: number, walk: Walk & { stampBefore: number; earliest: number }): Walk {
  const { times, priorities, loggedAt } = block
  let { shift } = walk
  let { stamp: nextStamp, loggedAt: next } = walk.following
  for (let row = block.rowCount - 1; row >= firstRow; row--) {
    if (priorities[row] !== 0) {
      const stamp = times[row] as number
      const stampBefore = row > firstRow ? (times[row - 1] as number) : walk.stampBefore
      // A line that is out of order between two that agree has an odd stamp, and says nothing of the clock.
      const typical = stampBefore <= nextStamp ? Math.min(Math.max(stamp, stampBefore), nextStamp) : stamp
      const ahead = typical - shift - next
      if (ahead > MAX_DISORDER_MS || ahead < -MAX_SILENCE_MS) shift += ahead
      next = Math.min(next, typical - shift)
      nextStamp = stamp
    }
    loggedAt[row] = Math.max(next, walk.earliest)
  }
  return { shift, following: { stamp: nextStamp, loggedAt: next } }
}
