// The output of `logcat -B`: struct logger_entry (liblog/include/log/log_read.h), then its payload.
import { bufferId, LOG_BUFFERS, type LogBuffer } from './buffers.ts'
import { type Level, priorityOf } from './levels.ts'

const V1_HEADER = 20
const V3_HEADER = 24
const V4_HEADER = 28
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
  time = 0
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
    this.time = view.getUint32(start + 12, true) * 1000 + Math.floor(view.getUint32(start + 16, true) / 1e6)
    this.buffer = headerSize >= V3_HEADER ? view.getInt32(start + 20, true) : 0
    this.uid = headerSize >= V4_HEADER ? view.getInt32(start + 24, true) : UNKNOWN_UID
    return this
  }

  /** The size of the header at `start`, or 0 if those bytes cannot be one. It looks at the first 20 bytes alone. */
  headerSizeAt(start: number): number {
    const view = this.#view
    const headerSize = view.getUint16(start + 2, true) || V1_HEADER
    const length = view.getUint16(start, true)
    const plausible =
      headerSize >= V1_HEADER &&
      headerSize <= 64 &&
      headerSize % 4 === 0 &&
      length > 0 &&
      headerSize + length <= MAX_ENTRY_BYTES &&
      view.getUint32(start + 16, true) < 1e9
    return plausible ? headerSize : 0
  }
}

export interface EntrySink {
  /** `entry` and its bytes are valid until the next call of `batchEnded`. */
  entry(entry: RawEntry): void
  /** Bytes that belong to no entry. */
  skipped(byteCount: number): void
  batchEnded(): void
}

/** Cuts a byte stream into entries, however it is chunked. After damage it looks for the next header and goes on. */
export class EntryScanner {
  readonly #sink: EntrySink
  readonly #entry = new RawEntry(new Uint8Array(128 * 1024))
  #filled = 0
  /** A device uses one header size, which keeps chance bytes inside damage from passing for an entry. */
  #headerSize: number | null = null
  #damaged = false

  constructor(sink: EntrySink) {
    this.#sink = sink
  }

  /** The bytes of an entry that has begun and not ended. */
  get pendingBytes(): number {
    return this.#filled
  }

  push(chunk: Uint8Array): void {
    const { bytes } = this.#entry
    for (let taken = 0; taken < chunk.length; ) {
      const piece = chunk.subarray(taken, taken + bytes.length - this.#filled)
      bytes.set(piece, this.#filled)
      taken += piece.length
      this.#filled += piece.length
      const consumed = this.#scan()
      this.#sink.batchEnded()
      bytes.copyWithin(0, consumed, this.#filled)
      this.#filled -= consumed
    }
  }

  #scan(): number {
    const entry = this.#entry
    let at = 0
    while (at + V1_HEADER <= this.#filled) {
      const headerSize = entry.headerSizeAt(at)
      const expected = this.#headerSize ?? (this.#damaged ? V4_HEADER : headerSize)
      if (headerSize !== 0 && headerSize === expected) {
        if (at + headerSize > this.#filled) break
        entry.moveTo(at)
        if (entry.buffer >= 0 && entry.buffer < LOG_BUFFERS.length) {
          if (entry.end > this.#filled) break
          this.#headerSize = headerSize
          at = entry.end
          this.#sink.entry(entry)
          continue
        }
      }
      this.#damaged = true
      this.#sink.skipped(1)
      at++
    }
    return at
  }
}

/** The NUL after the tag in a text payload (priority, tag, NUL, message, NUL), or -1 if the payload has none. */
export function findTagEnd({ bytes, payloadStart, end }: RawEntry): number {
  for (let at = payloadStart + 1; at < end; at++) if (bytes[at] === 0) return at
  return -1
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
