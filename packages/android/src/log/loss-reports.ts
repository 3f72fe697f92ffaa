// The two ways in which Android's log tells of lines that it has lost.
import { API, isBefore } from '../system/releases.ts'
import type { RawEntry } from './binary.ts'

const INT_EVENT_BYTES = 9
const EVENT_TYPE_INT = 0

/** How many lines an entry of the events buffer says that its process has dropped (liblog/logd_writer.cpp), or null. */
export function droppedLines({ bytes, payloadStart, end }: RawEntry, sdk: number | null): number | null {
  if (end - payloadStart !== INT_EVENT_BYTES) return null
  const payload = new DataView(bytes.buffer, bytes.byteOffset + payloadStart, INT_EVENT_BYTES)
  // LIBLOG_LOG_TAG in liblog/Android.bp.
  const liblogTag = isBefore(API.android8, sdk) ? 1005 : 1006
  if (payload.getUint32(0, true) !== liblogTag || payload.getUint8(4) !== EVENT_TYPE_INT) return null
  return payload.getUint32(5, true) || null
}

export const CHATTY_TAG = 'chatty'

export interface Chatty {
  /** `pruned` to make room, or left out as `identical` to the line before. */
  reason: 'pruned' | 'identical'
  count: number
}

/** The message that logd, up to Android 11, puts in the place of a process's lines (logd/LogBufferElement.cpp). */
export function parseChatty(message: string): Chatty | null {
  const [, verb, count] = /^uid=\d.* (expire|identical) ([1-9]\d{0,4}) lines?$/s.exec(message) ?? []
  return count ? { reason: verb === 'expire' ? 'pruned' : 'identical', count: Number(count) } : null
}
