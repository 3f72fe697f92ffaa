// The output of `logcat -B`: struct logger_entry (liblog/include/log/log_read.h), then its payload.
import { bufferId, type LogBuffer } from './buffers.ts'
import { type Level, priorityOf } from './levels.ts'

export const V1_HEADER = 20
export const V3_HEADER = 24
export const V4_HEADER = 28
/** LOGGER_ENTRY_MAX_LEN. Writers cut their payload at 4,068 bytes, so a longer entry is damage. */
export const MAX_ENTRY_BYTES = 5 * 1024
export const UNKNOWN_UID = -1

/** An entry's header and where its bytes lie. Readers reuse one instance, so that a million entries allocate nothing. */
export class RawEntry {
  readonly bytes: Uint8Array
  readonly #view: DataView
  start = 0
  payloadStart = 0
  end = 0
  pid = 0
  tid = 0
  /** Milliseconds since the epoch on the device's clock. */
  time = Number.NaN
  buffer = 0
  uid = UNKNOWN_UID

  constructor(bytes: Uint8Array) {
    this.bytes = bytes
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength)
  }

  /** Reads the header at `start`, whose bytes must all be there. */
  moveTo(start: number): this {
    const view = this.#view
    const headerSize = view.getUint16(start + 2, true) || V1_HEADER
    this.start = start
    this.payloadStart = start + headerSize
    this.end = this.payloadStart + view.getUint16(start, true)
    this.pid = view.getInt32(start + 4, true)
    this.tid = view.getInt32(start + 8, true)
    this.time = view.getUint32(start + 12, true) * 1000 + ((view.getInt32(start + 16, true) / 1e6) | 0)
    this.buffer = headerSize >= V3_HEADER ? view.getInt32(start + 20, true) : 0
    this.uid = headerSize >= V4_HEADER ? view.getInt32(start + 24, true) : UNKNOWN_UID
    return this
  }
}

export function hasBytesAt(bytes: Uint8Array, start: number, wanted: Uint8Array): boolean {
  for (let index = 0; index < wanted.length; index++) if (bytes[start + index] !== wanted[index]) return false
  return true
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true })
const encoder = new TextEncoder()

export function decodeText(bytes: Uint8Array, start: number, end: number): string {
  return decoder.decode(bytes.subarray(start, end))
}

/** Where a message's text ends: a cut entry lacks the last NUL, and logcat does not print final line breaks. */
export function trimMessageEnd(bytes: Uint8Array, start: number, entryEnd: number): number {
  let end = entryEnd
  while (end > start && (bytes[end - 1] === 0 || bytes[end - 1] === 0x0a)) end--
  return end
}

export interface EntryFields {
  /** Milliseconds since the epoch; a fraction is kept. */
  time: number
  pid: number
  tid: number
  uid: number
  buffer: LogBuffer
  level: Level
  tag: string
  message: string
}

/** An entry as Android 7 and later send it. */
export function encodeEntry({ time, pid, tid, uid, buffer, level, tag, message }: EntryFields): Uint8Array {
  const text = encoder.encode(`${tag}\0${message}\0`).subarray(0, MAX_ENTRY_BYTES - V4_HEADER - 1)
  const bytes = new Uint8Array(V4_HEADER + 1 + text.length)
  const view = new DataView(bytes.buffer)
  view.setUint16(0, 1 + text.length, true)
  view.setUint16(2, V4_HEADER, true)
  view.setInt32(4, pid, true)
  view.setInt32(8, tid, true)
  view.setUint32(12, Math.floor(time / 1000), true)
  view.setUint32(16, Math.floor((time % 1000) * 1e6), true)
  view.setUint32(20, bufferId(buffer), true)
  view.setInt32(24, uid, true)
  bytes[V4_HEADER] = priorityOf(level)
  bytes.set(text, V4_HEADER + 1)
  return bytes
}
