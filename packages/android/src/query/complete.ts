import { LEVEL_NAMES } from './terms.ts'
import { PLAIN_KEYS, type QueryKey, quoteQueryValue, type Span, TEXT_KEYS, tokenizeQuery } from './tokens.ts'

/** Values seen in the log, most frequent first. */
export type KnownValues = Partial<Record<QueryKey, readonly string[]>>

export interface Completion extends Span {
  label: string
  /** What replaces the span. */
  insert: string
  key: QueryKey
}

const MAX_COMPLETIONS = 50
const LEVELS = Object.values(LEVEL_NAMES)
const FIXED_VALUES: KnownValues = {
  level: LEVELS,
  is: ['crash', 'stacktrace', ...LEVELS],
  age: ['30s', '5m', '1h', '1d'],
  package: ['mine'],
}

function completeValue(key: QueryKey, typed: string, span: Span, known: KnownValues): Completion[] {
  const position = (value: string): number => value.toLowerCase().indexOf(typed.toLowerCase())
  const values = [...(FIXED_VALUES[key] ?? []), ...(known[key] ?? [])]
  const isText = TEXT_KEYS.some((textKey) => textKey === key)
  return [
    ...values.filter((value) => position(value) === 0),
    ...values.filter((value) => isText && position(value) > 0),
  ]
    .filter((value) => value !== typed)
    .slice(0, MAX_COMPLETIONS)
    .map((value) => ({ ...span, label: value, insert: `${quoteQueryValue(value)} `, key }))
}

function completeKey(typed: string, span: Span): Completion[] {
  // The exact and regex forms would crowd the list before a key has been chosen.
  const variants = typed.length >= 2 ? [':', '=:', '~:'] : [':']
  const keys = [
    ...TEXT_KEYS.flatMap((key) => variants.map((variant) => ({ key, label: key + variant }))),
    ...PLAIN_KEYS.map((key) => ({ key, label: `${key}:` })),
  ]
  return keys
    .filter(({ label }) => label.startsWith(typed.toLowerCase()))
    .map((key) => ({ ...span, ...key, insert: key.label }))
}

/** What could stand at the caret. */
export function completeQuery(query: string, caret: number, known: KnownValues): Completion[] {
  const tokens = tokenizeQuery(query).filter((token) => token.start < caret)
  const previous = tokens.at(-2)
  const last = tokens.at(-1)
  const here = { start: caret, end: caret }

  if (last?.type === 'key') {
    const follows = query.slice(caret, caret + 1).trim() === ''
    return caret >= last.end && follows && last.mode !== 'regex' ? completeValue(last.key, '', here, known) : []
  }
  if (!last || caret > last.end || !('text' in last)) return completeKey('', here)
  const span = { start: last.start, end: last.end }
  if (previous?.type === 'key') {
    return previous.mode === 'regex' ? [] : completeValue(previous.key, last.text, span, known)
  }
  return last.quoted ? [] : completeKey(last.text, span)
}
