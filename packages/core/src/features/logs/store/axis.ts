// A log as a timeline draws it.
import type { Gap } from './gaps.ts'

export interface Stretch {
  from: number
  to: number
}

/** A stretch of a timeline, which has one setting of the device's clock throughout. */
export interface Axis extends Stretch {
  /** That clock less this computer's. */
  skewMs: number
}

export type GapStretch = Stretch & Pick<Gap, 'message'>

/** How many counts a histogram has for each bucket. */
export const PRIORITIES = 8

export interface Histogram {
  /** Each entry is counted at its bucket times `PRIORITIES`, plus its priority. */
  counts: Uint32Array
  /** Where lines may be missing, the log's two ends included. */
  gaps: GapStretch[]
}

export interface Life extends Stretch {
  pid: number
  name: string | null
  /** Why it ended, if the log tells. */
  reason: string | null
}

export interface LivesRequest extends Partial<Stretch> {
  apps: readonly string[]
  now: number
  skewMs: number
}

export interface RowsWithin {
  /** Of the first row, or of the nearest if there is none. */
  cursor: string
  firstSeq: number
  /** The row after the last. */
  endSeq: number
  /** The log has no row of the stretch. A moment lies between rows as a rule, so it lacks only one before its start. */
  isLacking: boolean
}

/** A stamp that is further than this from where the timeline's clock puts it is of another setting of the clock. */
export const SAME_CLOCK_MS = 2000

/** Where something lies on a timeline. `happenedAt` is on this computer's clock. */
export function timeOnAxis(stamp: number, happenedAt: number, skewMs: number): number {
  return Math.abs(stamp - happenedAt - skewMs) < SAME_CLOCK_MS ? stamp : happenedAt + skewMs
}

export function stretchOf({ from, to, message }: Gap, within: Stretch): GapStretch {
  return { from: from ? Date.parse(from) : within.from, to: to ? Date.parse(to) : within.to, message }
}
