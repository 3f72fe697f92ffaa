// How the panel names places in the merged logs. A key is one position in the merged order, and sorts as text.
// A list of cursors has one row for each log, for what is not to move when a device's lines come late.
import type { MergedPosition } from './order.ts'

const LATEST_TIME = 8e12

/** The empty key lies before every row. */
export const KEY = /^(\d{13}\.\d{4}_[\da-f]{8}_\d{15})?$/

/** Four decimals tell any two times of this century apart, and the number can be read back exactly. */
export function keyOf({ loggedAt, logId, seq }: MergedPosition): string {
  const time = Math.min(LATEST_TIME, Math.max(0, loggedAt))
  return `${time.toFixed(4).padStart(18, '0')}_${logId}_${String(seq).padStart(15, '0')}`
}

/** The key before every row of that time. */
export const keyAtTime = (loggedAt: number): string => keyOf({ loggedAt, logId: '00000000', seq: 0 })

/** Where one log's rows at or after a key begin. */
export function startIn(logId: string, key: string): { seq: number } | { loggedAt: number } {
  const [time, keyLogId, seq] = key.split('_')
  if (keyLogId === undefined) return { seq: 0 }
  if (keyLogId === logId) return { seq: Number(seq) }
  return { loggedAt: logId > keyLogId ? Number(time) : Number(time) * (1 + Number.EPSILON) }
}

export function cursorIn(cursors: string | null, logId: string): string | null {
  return cursors?.split(',').find((cursor) => cursor.startsWith(`${logId}:`)) ?? null
}

/** 0 for a log that the list lacks. */
export const seqIn = (cursors: string, logId: string): number => Number(cursorIn(cursors, logId)?.split(':')[1]) || 0
