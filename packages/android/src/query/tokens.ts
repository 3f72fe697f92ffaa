export const TEXT_KEYS = ['tag', 'package', 'process', 'message', 'line'] as const
export const PLAIN_KEYS = ['level', 'is', 'age', 'pid', 'tid', 'uid', 'buffer', 'name'] as const
export type TextKey = (typeof TEXT_KEYS)[number]
export type QueryKey = TextKey | (typeof PLAIN_KEYS)[number]
export type MatchMode = 'contains' | 'equals' | 'regex'

export interface Span {
  start: number
  end: number
}

export type KeyToken = Span & { type: 'key'; key: QueryKey; mode: MatchMode }
/** A `value` follows a key; a `word` stands alone. */
export type TextToken = Span & { type: 'value' | 'word'; text: string; quoted: boolean; closed: boolean }
export type Token = KeyToken | TextToken | (Span & { type: '(' | ')' | '|' | '&' | '-' })

const KEY = new RegExp(`(${[...TEXT_KEYS, ...PLAIN_KEYS].join('|')})([=~＝～]?)[:：]`, 'iy')
/** A Chinese keyboard types the full-width forms. */
const MODES: Record<string, MatchMode> = { '=': 'equals', '＝': 'equals', '~': 'regex', '～': 'regex' }

/** Backslashes escape only before the closing kind of quote, so that `"\d+"` and `"C:\temp"` mean what they say. */
function readQuoted(query: string, start: number): Omit<TextToken, 'type'> {
  const quote = query[start]
  let text = ''
  for (let at = start + 1; at < query.length; ) {
    let backslashes = 0
    while (query[at + backslashes] === '\\') backslashes++
    const next = query[at + backslashes] ?? ''
    at += backslashes + 1
    if (next !== quote) text += '\\'.repeat(backslashes) + next
    else {
      text += '\\'.repeat(backslashes >> 1)
      if (backslashes % 2 === 0) return { start, end: at, text, quoted: true, closed: true }
      text += quote
    }
  }
  return { start, end: query.length, text, quoted: true, closed: false }
}

/** Parentheses that the word opens are part of it, as in `onCreate()` and `tag~:(a|b)`. */
function readBare(query: string, start: number): Omit<TextToken, 'type'> {
  let text = ''
  let depth = 0
  let at = start
  for (; at < query.length; at++) {
    const char = query.charAt(at)
    if (char === '\\' && at + 1 < query.length) {
      const escaped = query.charAt(++at)
      text += escaped === ' ' ? ' ' : char + escaped
      continue
    }
    if (/\s/.test(char) || (char === ')' && depth === 0)) break
    if (char === '(') depth++
    if (char === ')') depth--
    text += char
  }
  return { start, end: at, text, quoted: false, closed: true }
}

/** Splits any text, well formed or not, so that a half-typed query can still be coloured and completed. */
export function tokenizeQuery(query: string): Token[] {
  const tokens: Token[] = []
  for (let at = 0; at < query.length; ) {
    const char = query.charAt(at)
    if (/\s/.test(char)) {
      at++
      continue
    }
    const token = readToken(query, at, tokens.at(-1))
    tokens.push(token)
    at = token.end
  }
  return tokens
}

function readToken(query: string, start: number, previous: Token | undefined): Token {
  const char = query.charAt(start)
  const text = char === '"' || char === "'" ? readQuoted : readBare
  if (char === ')' || char === '|' || char === '&') return { type: char, start, end: start + 1 }
  if (previous?.type === 'key') return { type: 'value', ...text(query, start) }
  if (char === '｜') return { type: '|', start, end: start + 1 }
  if (char === '(') return { type: char, start, end: start + 1 }
  // Rules such as "---" and arrows such as "-->" are common in logs, and are looked for as they stand.
  if (char === '-' && /[^\s)>|&-]/.test(query.charAt(start + 1))) return { type: '-', start, end: start + 1 }

  return readKey(query, start) ?? { type: 'word', ...text(query, start) }
}

function readKey(query: string, start: number): KeyToken | null {
  KEY.lastIndex = start
  const [whole, typed = '', operator = ''] = KEY.exec(query) ?? []
  if (!whole) return null
  const key = typed.toLowerCase() as QueryKey
  const end = start + whole.length
  // Logs are full of labels such as "Process: x" and "PID: 1", which are pasted to be looked for.
  // As a key, "Name:x" would match every line.
  const isLabel = key !== typed && (key === 'name' || !/[^\s)]/.test(query.charAt(end)))
  return isLabel ? null : { type: 'key', key, mode: MODES[operator] ?? 'contains', start, end }
}

/** Writes any text as a key's value. */
export function quoteQueryValue(text: string): string {
  if (/^[^\s"'()|&\\]+$/.test(text)) return text
  const escaped = text.replace(/(?<!\\)(\\*)("|$)/g, (_, backslashes: string, quote: string) =>
    backslashes.repeat(2).concat(quote && '\\"'),
  )
  return `"${escaped}"`
}
