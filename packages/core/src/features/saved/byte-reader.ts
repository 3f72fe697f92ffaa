// Chooses how to read a file by its first bytes. Its name says nothing.
import {
  type Dumps,
  type FoundCrashes,
  type Level,
  LineCutter,
  type LogTally,
  type TextKind,
  TextReader,
} from '@droiddeck/android'
import { z } from 'zod'
import { DroidDeckError } from '../../kernel/error.ts'
import { textDecoderFor } from '../../kernel/host-io.ts'
import { binaryLogReader } from './binary-log.ts'

/** Text that has shown nothing known by now is refused, however long it goes on. */
const UNKNOWN_CHARS = 16 * 1024 * 1024
/** It is one JSON value, which has to be held whole. */
const MAX_STUDIO_CHARS = 256 * 1024 * 1024

export type FileKind = TextKind | 'logcat-binary'

export interface ByteReader {
  push(chunk: Buffer): void
  end(): { kind: FileKind } & Partial<Dumps>
}

export interface Collectors {
  log: LogTally
  crashes: FoundCrashes
  /** What a reader of the result should know of how it was read. */
  notes: string[]
}

export const unreadable = (why: string): DroidDeckError => new DroidDeckError('FILE_UNREADABLE', why)

const unknownKind = (): DroidDeckError =>
  unreadable(
    'It is none of the kinds that DroidDeck reads: a logcat, a stack trace, a tombstone, an ANR trace, a dropbox, meminfo or gfxinfo dump, or a bugreport.',
  )

const LEVELS: Record<string, Level> = {
  VERBOSE: 'V',
  DEBUG: 'D',
  INFO: 'I',
  WARN: 'W',
  ERROR: 'E',
  ASSERT: 'F',
  FATAL: 'F',
}
const studioMessage = z.object({
  message: z.string(),
  header: z.object({
    logLevel: z.enum(Object.keys(LEVELS)),
    pid: z.int(),
    tid: z.int(),
    tag: z.string(),
    processName: z.string().optional(),
    timestamp: z.object({
      seconds: z
        .number()
        .min(0)
        .max(2 ** 32),
      nanos: z.number().min(0).max(1e9),
    }),
  }),
})

function readStudioExport(text: string, log: LogTally): void {
  let messages: unknown[]
  try {
    messages = z.object({ logcatMessages: z.array(z.unknown()) }).parse(JSON.parse(text)).logcatMessages
  } catch {
    throw unreadable("It starts as Android Studio's .logcat export does, but is cut short or damaged.")
  }
  for (const one of messages) {
    const { header, message = '' } = studioMessage.safeParse(one).data ?? {}
    if (!header) log.counts.unparsedLines++
    // Studio's own rows, such as PROCESS STARTED, have no pid.
    if (!header || header.pid < 0) continue
    const { pid, tid, tag, processName, logLevel, timestamp } = header
    const stamp = (timestamp.seconds + Math.floor(timestamp.nanos / 1e6) / 1000).toFixed(3)
    const process = processName && !/^(\?|pid-\d+)$/.test(processName) ? processName : null
    log.add({ pid, tid, tag, message, stamp, process, level: LEVELS[logLevel] ?? 'V', uid: null, continues: null })
  }
}

function studioReader(decoder: TextDecoder, log: LogTally): ByteReader {
  let text = ''
  return {
    push(chunk) {
      text += decoder.decode(chunk, { stream: true })
      if (text.length > MAX_STUDIO_CHARS)
        throw new DroidDeckError('LIMIT_EXCEEDED', 'A .logcat export may have 256 MB at most.')
    },
    end() {
      readStudioExport(text + decoder.decode(), log)
      return { kind: 'logcat' }
    },
  }
}

function textReader(decoder: TextDecoder, { log, crashes }: Collectors, breaksAtCr: boolean): ByteReader {
  const reader = new TextReader(log, crashes)
  const lines = new LineCutter((line) => reader.add(line))
  let chars = 0
  return {
    push(chunk) {
      const text = decoder.decode(chunk, { stream: true })
      lines.push(breaksAtCr ? text.replaceAll('\r', '\n') : text)
      chars += text.length
      if (reader.kind === null && chars > UNKNOWN_CHARS) throw unknownKind()
    },
    end() {
      lines.push(decoder.decode())
      lines.end()
      const dumps = reader.end()
      if (reader.kind === null) throw unknownKind()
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
    throw unreadable(
      'It is a protobuf tombstone, which DroidDeck does not read. Open the text tombstone of the same name, without .pb.',
    )
  }
  if (/^\s*\{\s*"(metadata|logcatMessages)"/.test(text) && text.includes('"logcatMessages"'))
    return studioReader(textDecoderFor(head), collectors.log)
  return textReader(textDecoderFor(head), collectors, text.includes('\r') && !text.includes('\n'))
}
