// What a capture leaves in the history, so that the next process goes on with the same boot as after an outage.

import { API, bufferId, CHATTY_TAG, isBefore, LOG_BUFFERS, type LogBuffer, parseChatty } from '@droiddeck/android'
import { z } from 'zod'
import { isLost, loadBlock } from '../ring/kept-blocks.ts'
import type { LogRing } from '../ring/ring.ts'
import type { Received } from './received.ts'

/** Without a resume point, each buffer's last line is looked for in so many rows. */
const TAIL_ROWS = 65_536

const balance = z.object({ accepted: z.number(), gone: z.object({ least: z.number(), most: z.number() }) })

const resumePoint = z.object({
  bootSeq: z.number(),
  /** The counts and stamps are those of the rows before this one. Later rows may have been stored since. */
  endSeq: z.number(),
  /** On this computer's clock. */
  takenAt: z.number(),
  buffers: z.array(z.enum(LOG_BUFFERS)),
  counts: z.array(z.number()).length(LOG_BUFFERS.length),
  lastStamps: z.array(z.number().nullable()).length(LOG_BUFFERS.length),
  newestStamp: z.number(),
  trailingDamage: z.number(),
  books: z.object({ balances: z.partialRecord(z.enum(LOG_BUFFERS), balance), suspectedFrom: z.number().nullable() }),
})

export type ResumePoint = z.infer<typeof resumePoint>

export interface Resumption {
  ring: LogRing
  /** What the history kept of the last `resumePointOf`. */
  stored: unknown
  bootSeq: number
  /** The first row that the device may still have. */
  retainedSeq: number
  sdk: number | null
  buffers: readonly LogBuffer[]
}

export function resumePointOf(
  { counts, lastStamps, newestStamp }: Received,
  rest: Omit<ResumePoint, 'counts' | 'lastStamps' | 'newestStamp'>,
): ResumePoint {
  const stamps = Array.from(lastStamps, (stamp) => (Number.isNaN(stamp) ? null : stamp))
  return { ...rest, counts: [...counts], lastStamps: stamps, newestStamp }
}

/** Makes `received` what it was when the last stored row had been read. Gives the point, if it fits those rows. */
export function restoreReceived(received: Received, resumption: Resumption): ResumePoint | null {
  const { ring, stored, bootSeq, retainedSeq, buffers } = resumption
  const { data } = resumePoint.safeParse(stored)
  const point = data?.bootSeq === bootSeq && data.endSeq >= ring.keptFromSeq && data.endSeq <= ring.endSeq ? data : null
  if (point) {
    received.counts.set(point.counts)
    received.lastStamps.set(point.lastStamps.map((stamp) => stamp ?? Number.NaN))
    received.newestStamp = point.newestStamp
  } else {
    for (const { maxTime } of ring.blocksBackTo(bootSeq)) received.newestStamp = Math.max(received.newestStamp, maxTime)
  }
  const isWhole = countRows(received, resumption, point?.endSeq ?? Math.max(retainedSeq, ring.endSeq - TAIL_ROWS))
  // A buffer that is no longer captured will not send its last line again.
  const captured = new Set(buffers.map(bufferId))
  for (const id of received.lastStamps.keys()) if (!captured.has(id)) received.lastStamps[id] = Number.NaN
  return isWhole ? point : null
}

/** Says whether all of the rows could be read. */
function countRows(received: Received, { ring, sdk }: Resumption, fromSeq: number): boolean {
  const hasChatty = isBefore(API.android12, sdk)
  let isWhole = true
  for (const kept of [...ring.blocksBackTo(fromSeq)].reverse()) {
    const block = loadBlock(kept)
    isWhole &&= !isLost(kept)
    for (let row = Math.max(0, fromSeq - block.firstSeq); row < block.rowCount; row++) {
      if (block.priorities[row] === 0) continue
      const chatty = hasChatty && block.tag(row) === CHATTY_TAG ? parseChatty(block.message(row)) : null
      received.add(block.header(row), chatty?.count ?? 1)
    }
  }
  return isWhole
}
