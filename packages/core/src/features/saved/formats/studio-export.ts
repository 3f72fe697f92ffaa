// Android Studio's .logcat export. It is one JSON value, and is read a message at a time, so that it is never held whole.
import { knownProcess, type Level, type LogTally } from '@droiddeck/android'
import { z } from 'zod'
import { messages } from '../messages.ts'
import { type ByteReader, unreadable } from './byte-reader.ts'

const LIST = '"logcatMessages"'
const MAX_MESSAGE_CHARS = 1024 * 1024
/** Within the export's own braces, and the list's brackets. */
const MESSAGE_DEPTH = 2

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
    pid: z.int32(),
    tid: z.int32(),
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

export const opensStudioExport = (text: string): boolean =>
  /^\s*\{\s*"(metadata|logcatMessages)"/.test(text) && text.includes(LIST)

function parsed(json: string): z.output<typeof studioMessage> | undefined {
  try {
    return json.length > MAX_MESSAGE_CHARS ? undefined : studioMessage.parse(JSON.parse(json))
  } catch {
    // The caller counts it.
    return undefined
  }
}

function addMessage(json: string, log: LogTally): void {
  const { header, message = '' } = parsed(json) ?? {}
  if (!header) log.counts.unparsedLines++
  // Studio's own rows, such as PROCESS STARTED, have no pid.
  if (!header || header.pid < 0) return
  const { pid, tid, tag, processName, logLevel, timestamp } = header
  log.add({
    pid,
    tid: tid < 0 ? null : tid,
    uid: null,
    tag,
    message,
    continues: null,
    stamp: (timestamp.seconds + Math.floor(timestamp.nanos / 1e6) / 1000).toFixed(3),
    process: knownProcess(processName),
    level: LEVELS[logLevel] ?? 'V',
  })
}

/** Follows strings and brackets, and gives the text of each member of the list. */
class MessageCutter {
  readonly #onMessage: (json: string) => void
  #depth = 0
  #isInString = false
  #isEscaped = false
  /** The start of the last string outside any inner value, which before a bracket is its key. */
  #key = ''
  #list: 'ahead' | 'open' | 'closed' = 'ahead'
  #held = ''

  constructor(onMessage: (json: string) => void) {
    this.#onMessage = onMessage
  }

  get isWhole(): boolean {
    return this.#list === 'closed' && this.#depth === 0
  }

  push(text: string): void {
    let start = 0
    for (let at = 0; at < text.length; at++) {
      const char = text.charAt(at)
      if (this.#isInString) this.#takeInString(char)
      else if (char === '"') {
        this.#isInString = true
        if (this.#depth === 1) this.#key = char
      } else if (char === '{' || char === '[') {
        this.#depth++
        if (this.#depth === MESSAGE_DEPTH && this.#key === LIST) this.#list = 'open'
        if (this.#depth === MESSAGE_DEPTH + 1) {
          start = at
          this.#held = ''
        }
      } else if (char === '}' || char === ']') {
        this.#depth--
        if (this.#list !== 'open') continue
        if (this.#depth === MESSAGE_DEPTH) this.#onMessage(this.#held + text.slice(start, at + 1))
        if (this.#depth < MESSAGE_DEPTH) this.#list = 'closed'
      }
    }
    if (this.#depth > MESSAGE_DEPTH && this.#held.length <= MAX_MESSAGE_CHARS) this.#held += text.slice(start)
  }

  #takeInString(char: string): void {
    if (this.#depth === 1 && this.#key.length <= LIST.length) this.#key += char
    this.#isInString = this.#isEscaped || char !== '"'
    this.#isEscaped = !this.#isEscaped && char === '\\'
  }
}

export function studioReader(decoder: TextDecoder, log: LogTally): ByteReader {
  const cutter = new MessageCutter((json) => addMessage(json, log))
  return {
    push: (chunk) => cutter.push(decoder.decode(chunk, { stream: true })),
    end() {
      if (cutter.isWhole) return { kind: 'logcat' }
      throw unreadable(messages.damagedStudioExport())
    },
  }
}
