import { type Message, WordedError } from '@droiddeck/messages'
import { LOG_BUFFERS, type LogBuffer } from '../log/buffers.ts'
import type { Level } from '../log/levels.ts'
import { parseUserName } from '../system/uid.ts'
import { countOf } from '../text/fields.ts'
import { messages } from './messages.ts'
import { type KeyToken, type MatchMode, type Span, TEXT_KEYS, type TextKey, type TextToken } from './tokens.ts'

export type Term = (
  | { type: 'text'; field: TextKey; mode: MatchMode; text: string }
  | { type: 'level'; level: Level; andAbove: boolean }
  | { type: 'id'; field: 'pid' | 'tid' | 'uid'; id: number }
  | { type: 'age'; milliseconds: number }
  | { type: 'buffer'; buffer: LogBuffer }
  | { type: 'mine' | 'crash' | 'stacktrace' | 'name' }
) & {
  /** Where the term's value stands in the query, for errors that only show when it is run. */
  span?: Span
}

/** A malformed query, and the characters at fault. */
export class QueryError extends WordedError {
  readonly span: Span | null

  constructor(wording: Message, span: Span | null | undefined) {
    super(wording)
    this.name = 'QueryError'
    this.span = span ? { start: span.start, end: span.end } : null
  }
}

export const LEVEL_NAMES = { V: 'verbose', D: 'debug', I: 'info', W: 'warn', E: 'error', F: 'assert' } as const

const LEVEL_SPELLINGS = new Map<string, Level>([
  ...Object.entries(LEVEL_NAMES).flatMap(([level, name]) =>
    [name, level.toLowerCase()].map((spelling) => [spelling, level as Level] as const),
  ),
  ['warning', 'W'],
  ['fatal', 'F'],
  ['a', 'F'],
])

export function parseLevel(text: string): Level | null {
  return LEVEL_SPELLINGS.get(text.toLowerCase()) ?? null
}

const AGE_UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 }
const LEVEL_LIST = Object.values(LEVEL_NAMES).join(', ')

export function parseTerm({ key, mode, ...keySpan }: KeyToken, value: TextToken): Term {
  const { text } = value
  const span = { start: value.start, end: value.end }
  const refuse = (expected: Message): never => {
    throw new QueryError(messages.wrongValue({ key, expected, text }), span)
  }

  const field = TEXT_KEYS.find((textKey) => textKey === key)
  if (field) {
    const mine = field === 'package' && mode === 'contains' && text === 'mine' && !value.quoted
    return mine ? { type: 'mine', span } : { type: 'text', field, mode, text, span }
  }
  if (mode !== 'contains') throw new QueryError(messages.notTextKey({ key }), keySpan)

  const lower = text.toLowerCase()
  switch (key) {
    case 'level':
      return {
        type: 'level',
        level: parseLevel(text) ?? refuse(messages.oneOf({ values: LEVEL_LIST })),
        andAbove: true,
        span,
      }
    case 'is':
      if (lower === 'crash' || lower === 'stacktrace') return { type: lower, span }
      return { type: 'level', level: parseLevel(text) ?? refuse(messages.kindOrLevel()), andAbove: false, span }
    case 'age': {
      const [, count, unit = ''] = /^(\d{1,9})([smhd])$/.exec(lower) ?? refuse(messages.age())
      return { type: 'age', milliseconds: Number(count) * (AGE_UNITS[unit] ?? 0), span }
    }
    case 'pid':
    case 'tid':
      return { type: 'id', field: key, id: countOf(text) ?? refuse(messages.number()), span }
    case 'uid':
      return { type: 'id', field: key, id: parseUserName(lower) ?? refuse(messages.uid()), span }
    case 'buffer': {
      const buffer =
        LOG_BUFFERS.find((name) => name === lower) ?? refuse(messages.oneOf({ values: LOG_BUFFERS.join(', ') }))
      return { type: 'buffer', buffer, span }
    }
    default:
      return { type: 'name', span }
  }
}
