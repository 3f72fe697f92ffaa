// Gives each row its `loggedAt`: a time on this computer's clock that never decreases along the log. A device's own
// stamps cannot order anything, since its clock may be set at any time, or start in 2010 at every boot.
import type { LogBlock } from '../ring/block.ts'
import { loadBlock } from '../ring/kept-blocks.ts'
import type { LogRing } from '../ring/ring.ts'
import type { DeviceClock } from './captured-device.ts'

/** A line of a flowing stream that is stamped further back was stamped by another clock. Android sets its own by 2 s or more. */
const MAX_DELAY_MS = 1500
/** Writers stamp their own lines, so a backlog's are out of order by up to 5 s (logd/LogBuffer.cpp, `too_far_back`). */
export const MAX_DISORDER_MS = 5000
/** No log is silent for so long. A clock that started from nothing has been set. */
const MAX_SILENCE_MS = 365 * 86_400_000
/** Dates that were given piece by piece stand, unless a line had to be dated so much later to keep them in order. */
const MAX_PIECE_ERROR_MS = 100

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
    let latest = Math.min(arrivedAt, this.#ring.loggedBefore(fromSeq))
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
 * Dates rows that nobody saw arrive. Only a backlog's end tells for sure, but a history stores rows before that. So
 * each piece is dated as if it were the last, and only where the clock was set are the stored rows dated again.
 */
export class BacklogDating {
  readonly #ring: LogRing
  readonly #fromSeq: number
  readonly #clock: DeviceClock
  readonly #firstShift: number
  #isInDoubt = false

  constructor(ring: LogRing, clock: DeviceClock) {
    this.#ring = ring
    this.#fromSeq = ring.endSeq
    this.#clock = clock
    this.#firstShift = shiftOf(clock)
  }

  /** For the rows from `fromSeq` on, which have just been added. */
  datePiece(fromSeq: number, now: number): void {
    const ring = this.#ring
    if (!ring.history || fromSeq === ring.endSeq) return
    const earliest = Math.min(now, ring.loggedBefore(fromSeq))
    const { shift, following } = walkBack(ring, fromSeq, shiftOf(this.#clock), now, dateBlock)
    const isHeldBack = fromSeq > this.#fromSeq && following.loggedAt < earliest - MAX_PIECE_ERROR_MS
    this.#isInDoubt ||= isHeldBack || Math.abs(shift - this.#firstShift) > MAX_PIECE_ERROR_MS
    // Markers at the end would be dated now, and hold back all that follows them.
    const [last] = ring.entriesBackTo(fromSeq).take(1)
    const markersSeq = last ? last.seq + 1 : fromSeq
    const loggedAt = Math.min(now, ring.loggedBefore(markersSeq))
    for (const { block, firstRow } of ring.blocksFrom(markersSeq))
      block.loggedAt.fill(loggedAt, firstRow, block.rowCount)
  }

  finish(now: number): void {
    if (!this.#ring.history || this.#isInDoubt) dateBacklog(this.#ring, this.#fromSeq, this.#clock, now)
  }
}

/**
 * Dates a whole backlog, from the newest row back. Where the stamps show that the clock was set, the rows before that
 * are taken to have come just before the rows after it.
 */
export function dateBacklog(ring: LogRing, fromSeq: number, clock: DeviceClock, now: number): void {
  const dateAgain: typeof dateBlock = (block, firstRow, walk) => {
    const before = block.loggedAt.slice(0, block.rowCount)
    const after = dateBlock(block, firstRow, walk)
    if (before.some((loggedAt, row) => loggedAt !== block.loggedAt[row])) ring.writer?.noteDates(block)
    return after
  }
  walkBack(ring, fromSeq, shiftOf(clock), now, ring.writer ? dateAgain : dateBlock)
  ring.revise(fromSeq)
}

function walkBack(ring: LogRing, fromSeq: number, shift: number, now: number, date: typeof dateBlock): Walk {
  const earliest = Math.min(now, ring.loggedBefore(fromSeq))
  const blocks = [...ring.blocksBackTo(fromSeq)]
  let walk: Walk = { shift, following: { stamp: now + shift, loggedAt: now } }
  for (const [index, kept] of blocks.entries()) {
    const block = loadBlock(kept)
    const firstRow = Math.max(0, fromSeq - block.firstSeq)
    const keptBefore = blocks[index + 1]
    const stampBefore = keptBefore ? loadBlock(keptBefore).time(keptBefore.rowCount - 1) : block.time(firstRow)
    walk = date(block, firstRow, { ...walk, stampBefore, earliest })
  }
  return walk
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
