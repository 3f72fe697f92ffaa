// Entries as logd keeps them: the bytes that a reader is sent, with their header already read.
import {
  bufferId,
  decodeEvent,
  decodeText,
  type EntryFields,
  encodeEntry,
  holdsEvents,
  LOG_BUFFERS,
  levelOf,
  RawEntry,
  V4_HEADER,
} from '@droiddeck/android'

/** LOGGER_ENTRY_MAX_PAYLOAD (liblog/include/log/log_read.h). */
export const MAX_PAYLOAD = 4068
export const EVENTS = bufferId('events')

const INT_EVENT = 0
const STRING_EVENT = 2

/** It is never changed, so many logs can share it. */
export interface LogEntry {
  readonly bytes: Buffer
  readonly buffer: number
  readonly pid: number
  readonly tid: number
  readonly uid: number
  /** Microseconds since the epoch. */
  readonly stamp: number
  /** Above 0 for a `chatty` entry, which has only the header of the lines that it stands for. */
  readonly standsFor: number
}

/** An entry of the events buffer with one value. */
export interface EventFields extends Pick<EntryFields, 'time' | 'pid' | 'tid' | 'uid'> {
  event: number
  value: number | string
}

export type Loggable = EntryFields | EventFields | LogEntry

/** A payload is cut as liblog cuts it, which may take its last NUL. */
export function toLogEntry(source: Loggable): LogEntry {
  if ('stamp' in source) return source
  if ('event' in source) {
    const { event, value, ...writer } = source
    const empty = toLogEntry({ ...writer, buffer: 'events', level: 'I', tag: '', message: '' })
    return withPayload(empty, eventPayload(event, value))
  }
  const encoded = encodeEntry(source)
  const bytes = Buffer.from(encoded.subarray(0, V4_HEADER + MAX_PAYLOAD))
  bytes.writeUInt16LE(bytes.length - V4_HEADER, 0)
  return parseEntry(bytes)
}

export function parseEntry(bytes: Buffer): LogEntry {
  return {
    bytes,
    buffer: bytes.readUInt32LE(20),
    pid: bytes.readInt32LE(4),
    tid: bytes.readInt32LE(8),
    uid: bytes.readInt32LE(24),
    stamp: bytes.readUInt32LE(12) * 1e6 + Math.round(bytes.readUInt32LE(16) / 1000),
    standsFor: 0,
  }
}

export const payloadOf = (entry: LogEntry): Buffer => entry.bytes.subarray(V4_HEADER)
export const payloadSize = (entry: LogEntry): number => (entry.standsFor > 0 ? 0 : entry.bytes.length - V4_HEADER)

/** Another entry by the same writer at the same time. */
export function withPayload(entry: LogEntry, payload: Uint8Array, buffer = entry.buffer): LogEntry {
  const bytes = Buffer.concat([entry.bytes.subarray(0, V4_HEADER), payload])
  bytes.writeUInt16LE(payload.length, 0)
  bytes.writeUInt32LE(buffer, 20)
  return parseEntry(bytes)
}

export function eventPayload(tag: number, value: number | string): Buffer {
  const text = Buffer.from(typeof value === 'string' ? value : '')
  const head = Buffer.alloc(9)
  head.writeUInt32LE(tag, 0)
  head.writeUInt8(typeof value === 'string' ? STRING_EVENT : INT_EVENT, 4)
  head.writeInt32LE(typeof value === 'string' ? text.length : value, 5)
  return Buffer.concat([head, text])
}

/** The value of an event that has this tag and one integer, or null for any other entry. */
export function intEventValue(entry: LogEntry, tag: number): number | null {
  if (entry.buffer !== EVENTS || payloadSize(entry) !== 9) return null
  const payload = payloadOf(entry)
  return payload.readUInt32LE(0) === tag && payload[4] === INT_EVENT ? payload.readInt32LE(5) : null
}

export function fieldsOf(entry: LogEntry, eventNames: ReadonlyMap<number, string> = new Map()): EntryFields {
  const { bytes, pid, tid, uid } = entry
  const header = { time: entry.stamp / 1000, pid, tid, uid, buffer: LOG_BUFFERS[entry.buffer] ?? 'main' }
  if (holdsEvents(entry.buffer)) {
    const event = decodeEvent(new RawEntry(bytes).moveTo(0), eventNames)
    return { ...header, level: 'I', tag: event?.tag ?? '', message: event?.message ?? '' }
  }
  const [tag = '', message = ''] = decodeText(bytes, V4_HEADER + 1, bytes.length).split('\0')
  return { ...header, level: levelOf(bytes[V4_HEADER] ?? 0), tag, message }
}
