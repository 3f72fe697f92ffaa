// Logs of any length from the corpus's real lines. The same seed gives the same log.
//
// A log is made of bursts of 1 to 64 consecutive lines from a random place in the corpus. In each burst, every number
// of three digits or more gets new last digits, and the stamps are new throughout. The words are only those of the
// corpus, so each of them is common; two rare ones are put in once in a million entries.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { DeviceZone, parseLogLine, priorityOf, sharedMessage, threadtimeHeader, V4_HEADER } from '@droiddeck/android'
import { CORPUS } from '../machine/corpus.ts'

const FILES = ['api23-emulator-crlf', 'api27-emulator-with-anr', 'oplus-mediatek-cjk-bom', 'wsa-crcrlf-kernel']
const MAX_BURST = 64
const VARIED_DIGITS = 3
const BATCH_ENTRIES = 4096
const RARE_EVERY = 1_000_000
const STAMP_BYTES = 'MM-DD hh:mm:ss.fff'.length
const ENTRY_INTERVAL_MS = 5

export const RARE_WORDS = ['deadlock', 'NullPointerException'] as const
const RARE_LINE =
  '01-01 00:00:00.000  4321  4321 E Watchdog: java.lang.NullPointerException while looking for a deadlock'

interface Template {
  pid: number
  tid: number
  priority: number
  tag: Buffer
  /** The threadtime header from the pid to the level's following space. */
  ids: Buffer
  message: Buffer
  /** Where in the message each number's varied digits start, and the number. */
  numbers: { at: number; value: number }[]
}

function templateOf(line: string): Template[] {
  const parsed = parseLogLine(line)
  // A peer would see a control character otherwise than DroidDeck shows it.
  if (!parsed?.pid || !parsed.tid || !/^[!-~]+$/.test(parsed.tag) || /[^\P{Cc}\t]|\ufffd/u.test(parsed.message))
    return []
  const { pid, tid, level, tag } = parsed
  // An agent's search sees the cut text, and the counts must agree.
  const message = Buffer.from(sharedMessage(tag, parsed.message))
  const header = threadtimeHeader({ time: '2000-01-01T00:00:00.000', pid, tid, level, tag: '', message: '' })
  const numbers = [...message.toString('latin1').matchAll(/\d{3,}/g)].map(({ 0: digits, index }) => ({
    at: index + digits.length - VARIED_DIGITS,
    value: Number(digits.slice(-9)),
  }))
  const ids = Buffer.from(header.slice(STAMP_BYTES, -'        : '.length))
  return [{ pid, tid, priority: priorityOf(level), tag: Buffer.from(tag), ids, message, numbers }]
}

let corpus: Template[] | undefined

function corpusTemplates(): Template[] {
  const isRare = new RegExp(RARE_WORDS.join('|'), 'i')
  corpus ??= FILES.flatMap((name) =>
    readFileSync(join(CORPUS, 'logcat', `threadtime-${name}.txt`), 'utf8').split(/\r*\n/),
  )
    .filter((line) => !isRare.test(line))
    .flatMap(templateOf)
  return corpus
}

function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b)
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35)
  return (twice ^ (twice >>> 16)) >>> 0
}

export interface CorpusLog {
  seed: number
  entries: number
  /** The last entry's stamp. */
  endsAt: number
  /** Gives the entries this many tags of the form `Session00042`, in place of their own. */
  tagCount?: number
}

/** The same entries in both forms. They are valid until the next batch. */
export interface Batch {
  /** As `logcat -B` sends them. */
  binary: Buffer
  /** As `logcat -v threadtime` prints them, in UTC. */
  text: Buffer
}

export function* corpusLog({ seed, entries, endsAt, tagCount }: CorpusLog): Generator<Batch> {
  const templates = corpusTemplates()
  const [rare] = templateOf(RARE_LINE) as [Template]
  const tags = Array.from({ length: tagCount ?? 0 }, (_, index) =>
    Buffer.from(`Session${String(index).padStart(5, '0')}`),
  )
  const zone = new DeviceZone('UTC', 0)
  const binary = Buffer.alloc(BATCH_ENTRIES * 5120)
  const text = Buffer.alloc(BATCH_ENTRIES * 5120)
  let draws = mix(seed)
  const upTo = (limit: number): number => mix(++draws) % limit
  const rareAt = upTo(Math.min(entries, RARE_EVERY))
  let burst = { next: 0, end: 0, salt: 0 }
  let binaryEnd = 0
  let textEnd = 0

  for (let number = 0; number < entries; number++) {
    if (burst.next === burst.end) {
      const next = upTo(templates.length - MAX_BURST)
      burst = { next, end: next + 1 + upTo(MAX_BURST), salt: upTo(2 ** 30) }
    }
    const template = number % RARE_EVERY === rareAt ? rare : (templates[burst.next++] as Template)
    const { pid, tid, priority, ids, message, numbers } = template
    const tag = tagCount ? (tags[upTo(tagCount)] as Buffer) : template.tag
    const time = endsAt - (entries - 1 - number) * ENTRY_INTERVAL_MS - upTo(ENTRY_INTERVAL_MS)
    for (const { at, value } of numbers) {
      let digits = mix(value ^ burst.salt)
      for (let index = 0; index < VARIED_DIGITS; index++, digits >>>= 8) message[at + index] = 0x30 + (digits % 10)
    }

    const payloadLength = 1 + tag.length + 1 + message.length + 1
    const fields = [
      payloadLength | (V4_HEADER << 16),
      pid,
      tid,
      Math.floor(time / 1000),
      (time % 1000) * 1e6 + upTo(1e6),
      0,
      10_000 + (pid % 1000),
    ]
    for (const field of fields) binaryEnd = binary.writeUInt32LE(field, binaryEnd)
    binary[binaryEnd++] = priority
    for (const part of [tag, message]) {
      binary.set(part, binaryEnd)
      binaryEnd += part.length
      binary[binaryEnd++] = 0
    }

    textEnd += text.write(zone.formatLocal(time).slice('YYYY-'.length), textEnd, 'latin1')
    for (const part of [ids, tag, TAG_ENDS[Math.min(tag.length, 8)] as Buffer, message]) {
      text.set(part, textEnd)
      textEnd += part.length
    }
    text[textEnd++] = 0x0a

    if ((number + 1) % BATCH_ENTRIES > 0 && number + 1 < entries) continue
    yield { binary: binary.subarray(0, binaryEnd), text: text.subarray(0, textEnd) }
    binaryEnd = 0
    textEnd = 0
  }
}

/** By the tag's length, which logcat pads to eight. */
const TAG_ENDS = Array.from({ length: 9 }, (_, length) => Buffer.from(`${' '.repeat(8 - length)}: `))
