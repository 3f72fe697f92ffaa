// Chooses how to read a file by its first bytes. Its name says nothing.
import { LineCutter, type TextKind, TextReader } from '@droiddeck/android'
import { textDecoderFor } from '../../../kernel/host-files/host-io.ts'
import { messages } from '../messages.ts'
import { binaryLogReader } from './binary-log.ts'
import { type ByteReader, type Collectors, unreadable } from './byte-reader.ts'
import { opensStudioExport, studioReader } from './studio-export.ts'

/** Text that has shown nothing known by now is refused, however long it goes on. */
const UNKNOWN_CHARS = 16 * 1024 * 1024

/** `kind` is for text that is known to be of that kind, whatever its first lines. */
export function textReader(
  head: Buffer,
  { log, crashes, notes }: Collectors,
  kind: TextKind | null = null,
): ByteReader {
  const decoder = textDecoderFor(head)
  const start = textDecoderFor(head).decode(head)
  const breaksAtCr = start.includes('\r') && !start.includes('\n')
  const reader = new TextReader(log, crashes)
  reader.kind = kind
  const lines = new LineCutter((line) => reader.add(line))
  let chars = 0
  return {
    push(chunk) {
      const text = decoder.decode(chunk, { stream: true })
      lines.push(breaksAtCr ? text.replaceAll('\r', '\n') : text)
      chars += text.length
      if (reader.kind === null && chars > UNKNOWN_CHARS) throw unreadable(messages.unknownStart())
    },
    end() {
      lines.push(decoder.decode())
      lines.end()
      const dumps = reader.end()
      if (reader.kind === null) throw unreadable(messages.unknownKind())
      if (lines.cutCount > 0) notes.push(messages.cutLines({ count: lines.cutCount }))
      return { kind: reader.kind, ...dumps }
    },
  }
}

export function readerFor(head: Buffer, collectors: Collectors): ByteReader {
  const binary = binaryLogReader(head, collectors.log, collectors.notes)
  if (binary) return binary
  const text = textDecoderFor(head).decode(head)
  // tombstone.proto starts with the architecture and the build's fingerprint.
  if ((head[0] === 0x12 || (head[0] === 0x08 && head[2] === 0x12)) && /\w\/[\w.-]+:/.test(text.slice(0, 200))) {
    throw unreadable(messages.protobufTombstone())
  }
  if (opensStudioExport(text)) return studioReader(textDecoderFor(head), collectors.log)
  return textReader(head, collectors)
}
