// Writes a device's ordinary entries straight from their bytes, several times faster than through strings. What it
// writes is what `exportedText` would.

import { type DeviceZone, LOG_BUFFERS, levelOf, trimMessageEnd, UNKNOWN_UID } from '@droiddeck/android'
import type { LogBlock } from '../ring/block.ts'
import type { ExportFormat } from '../store/views.ts'

const SIZE = 128 * 1024
/** An entry has 5 KB at most. One whose lines outgrow this is left to the caller. */
const ROOM_FOR_ENTRY = 64 * 1024
const NEWLINE = 0x0a
const SPACE = 0x20
const BACKSLASH = 0x5c
const ID_WIDTH = 5
const TAG_WIDTH = 8

/** Bytes that are copied as they are. A C1 control starts with 0xc2, as do some signs such as °. */
const PLAIN_IN_TEXT = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte === 0x09 || (byte >= SPACE && byte !== 0x7f && byte !== 0xc2)),
)
const PLAIN_IN_JSON = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte >= SPACE && byte !== 0x22 && byte !== BACKSLASH),
)
const JSON_ESCAPES = Uint8Array.from({ length: 256 }, (_, byte) => {
  const escaped = JSON.stringify(String.fromCharCode(byte))
  return escaped.length === '"\\n"'.length ? escaped.charCodeAt(2) : 0
})
const LEVEL_LETTERS = Uint8Array.from({ length: 256 }, (_, priority) => levelOf(priority).charCodeAt(0))

const JSON_START = Buffer.from('{"kind":"entry","seq":')
const JSON_TID = Buffer.from(',"tid":')
const JSON_LEVEL = Buffer.from(',"level":"')
const JSON_TAG = Buffer.from('","tag":"')
const JSON_MESSAGE = Buffer.from('","message":"')

export class EntryWriter {
  readonly #zone: DeviceZone
  readonly #format: ExportFormat
  readonly #out = Buffer.allocUnsafeSlow(SIZE + ROOM_FOR_ENTRY)
  #length = 0
  #written = ''
  /** What stands on each side of the milliseconds during one second. */
  #second = { start: Number.NaN, before: Buffer.alloc(0), after: Buffer.alloc(0) }
  /** What follows a message in JSON, by the process's slot and the buffer. */
  #endings: ({ uid: number; bytes: Buffer } | undefined)[] = []
  #endingsOf: LogBlock | null = null

  constructor(zone: DeviceZone, format: ExportFormat) {
    this.#zone = zone
    this.#format = format
  }

  /** About how many characters `take` would give. */
  get size(): number {
    return this.#written.length + this.#length
  }

  /** Says whether the entry was an ordinary one. Otherwise it writes nothing. */
  addEntry(block: LogBlock, row: number): boolean {
    if (this.#length >= SIZE) this.#decode()
    const end = this.#format === 'jsonl' ? this.#json(block, row) : this.#threadtime(block, row)
    if (end >= 0) this.#length = end
    return end >= 0
  }

  addText(text: string): void {
    if (this.#length + 3 * text.length <= this.#out.length) {
      this.#length += this.#out.write(text, this.#length)
      return
    }
    this.#decode()
    this.#written += text
  }

  take(): string {
    this.#decode()
    const text = this.#written
    this.#written = ''
    return text
  }

  #decode(): void {
    this.#written += this.#out.toString('utf8', 0, this.#length)
    this.#length = 0
  }

  #threadtime(block: LogBlock, row: number): number {
    const out = this.#out
    const { bytes } = block
    const { pid, tid } = block.header(row)
    if (pid < 0 || tid < 0) return -1
    const start = this.#length
    let at = writeNumber(out, this.#time(block.time(row), start), pid, ID_WIDTH, SPACE)
    out[at++] = SPACE
    at = writeNumber(out, at, tid, ID_WIDTH, SPACE)
    out[at++] = SPACE
    out[at++] = LEVEL_LETTERS[block.priorities[row] as number] as number
    out[at++] = SPACE
    const messageStart = block.messageStarts[row] as number
    const paddedEnd = at + TAG_WIDTH
    for (let from = block.tagStart(row); from < messageStart - 1; from++) {
      const byte = bytes[from] as number
      if (byte < SPACE || byte >= 0x7f) return -1
      out[at++] = byte
    }
    while (at < paddedEnd) out[at++] = SPACE
    out[at++] = 0x3a
    out[at++] = SPACE
    const headerEnd = at
    const end = trimMessageEnd(bytes, messageStart, block.starts[row + 1] as number)
    for (let from = messageStart; from < end; from++) {
      const byte = bytes[from] as number
      out[at++] = byte
      if (PLAIN_IN_TEXT[byte] === 1) continue
      if (byte !== NEWLINE || at - start + (headerEnd - start) + (end - from) >= ROOM_FOR_ENTRY) return -1
      out.copyWithin(at, start, headerEnd)
      at += headerEnd - start
    }
    out[at++] = NEWLINE
    return at
  }

  #json(block: LogBlock, row: number): number {
    const out = this.#out
    const { bytes } = block
    const { pid, tid, uid, buffer } = block.header(row)
    if (pid < 0 || tid < 0) return -1
    let at = writeNumber(out, writeBytes(out, this.#length, JSON_START), block.firstSeq + row, 1, SPACE)
    at = writeNumber(out, this.#time(block.time(row), at), pid, 1, SPACE)
    at = writeNumber(out, writeBytes(out, at, JSON_TID), tid, 1, SPACE)
    at = writeBytes(out, at, JSON_LEVEL)
    out[at++] = LEVEL_LETTERS[block.priorities[row] as number] as number
    const messageStart = block.messageStarts[row] as number
    at = writeEscaped(out, writeBytes(out, at, JSON_TAG), bytes, block.tagStart(row), messageStart - 1)
    if (at < 0) return -1
    const end = trimMessageEnd(bytes, messageStart, block.starts[row + 1] as number)
    at = writeEscaped(out, writeBytes(out, at, JSON_MESSAGE), bytes, messageStart, end)
    const ending = this.#ending(block, row, uid, buffer)
    return at < 0 || at + ending.length > out.length ? -1 : writeBytes(out, at, ending)
  }

  #ending(block: LogBlock, row: number, uid: number, buffer: number): Buffer {
    if (block !== this.#endingsOf) this.#endings = []
    this.#endingsOf = block
    const name = LOG_BUFFERS[buffer] ?? null
    const key = (block.processes.slots[row] as number) * (LOG_BUFFERS.length + 1) + (name ? buffer + 1 : 0)
    const known = this.#endings[key]
    if (known?.uid === uid) return known.bytes
    const process = block.processes.get(row)
    const rest = {
      package: process.package,
      process: process.name,
      uid: uid === UNKNOWN_UID ? null : uid,
      buffer: name,
    }
    const bytes = Buffer.from(`",${JSON.stringify(rest).slice(1)}\n`)
    this.#endings[key] = { uid, bytes }
    return bytes
  }

  /** Writes all that lies between the row's start or its number, and its pid. */
  #time(time: number, at: number): number {
    const start = Math.floor(time / 1000) * 1000
    if (start !== this.#second.start) {
      const iso = this.#zone.formatIso(start)
      const isJson = this.#format === 'jsonl'
      const before = isJson ? `,"time":"${iso.slice(0, 20)}` : `${iso.slice(5, 10)} ${iso.slice(11, 20)}`
      const after = isJson ? `${iso.slice(23)}","pid":` : ' '
      this.#second = { start, before: Buffer.from(before), after: Buffer.from(after) }
    }
    const out = this.#out
    const afterDigits = writeNumber(out, writeBytes(out, at, this.#second.before), Math.floor(time - start), 3, 0x30)
    return writeBytes(out, afterDigits, this.#second.after)
  }
}

/** For so few bytes, a loop is faster than a call. Like the others, it gives the position after what it wrote. */
function writeBytes(out: Uint8Array, at: number, bytes: Uint8Array): number {
  for (let index = 0; index < bytes.length; index++) out[at + index] = bytes[index] as number
  return at + bytes.length
}

function writeNumber(out: Uint8Array, at: number, number: number, width: number, padding: number): number {
  let digits = 1
  for (let limit = 10; limit <= number; limit *= 10) digits++
  const end = at + Math.max(width, digits)
  for (let index = at; index < end - digits; index++) out[index] = padding
  for (let index = end - 1, rest = number; index >= end - digits; index--, rest = Math.floor(rest / 10))
    out[index] = 0x30 + (rest % 10)
  return end
}

/** -1 for text that needs more than a backslash and a letter. */
function writeEscaped(out: Uint8Array, start: number, bytes: Uint8Array, from: number, to: number): number {
  let at = start
  for (let index = from; index < to; index++) {
    const byte = bytes[index] as number
    if (PLAIN_IN_JSON[byte] === 1) {
      out[at++] = byte
      continue
    }
    if (JSON_ESCAPES[byte] === 0) return -1
    out[at++] = BACKSLASH
    out[at++] = JSON_ESCAPES[byte] as number
  }
  return at
}
