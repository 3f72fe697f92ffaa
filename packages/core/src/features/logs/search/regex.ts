import { QueryError, type Span, type Term } from '@droiddeck/android'
import { RE2JS } from 're2js'
import { messages } from '../messages.ts'

// Matching takes time in proportion to the text's length and the program's size. For 4 KB of the worst text, an
// instruction costs 0.3 ms in re2js's DFA, which is the faster on ordinary text, and 0.09 ms in its NFA.
const MAX_SIZE_FOR_DFA = 80
const MAX_SIZE_ON_MESSAGES = 400
/** Tags and package names are short. This also bounds the time to compile all of a query's patterns. */
const MAX_SIZE = 2000
/** Ignoring case, these are compiled letter by letter. */
const UNICODE_CLASS = { pattern: /\\[pP]/g, size: 20 }
const WIDE_RANGE = { pattern: /-(?:\\x\{|[^\p{ASCII}])/gu, size: 300 }

const PIECE = /\\[pPx]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{(\d+)(?:,(\d*))?\}|./gs

/** About how many characters the pattern has once its counted repeats are written out, which compiling does. */
function expandedSize(pattern: string): number {
  const outer: number[] = []
  let size = 0
  let lastPiece = 0
  for (const [piece, min, max] of pattern.matchAll(PIECE)) {
    if (min !== undefined) {
      size += lastPiece * Math.max(Number(max || min) - 1, 0)
    } else if (piece === '(') {
      outer.push(size)
      size = 0
    } else {
      lastPiece = piece === ')' ? size : 1
      size += piece === ')' ? (outer.pop() ?? 0) : 1
    }
  }
  return outer.reduce((sum, part) => sum + part, size)
}

export function checkRegexTotal(terms: readonly Term[]): void {
  let total = 0
  for (const term of terms) {
    if (term.type === 'text' && term.mode === 'regex') total += compileCost(term.text)
    if (total > MAX_SIZE) throw tooLarge(term.span)
  }
}

function compileCost(pattern: string): number {
  const costs = [UNICODE_CLASS, WIDE_RANGE].map((kind) => (pattern.match(kind.pattern)?.length ?? 0) * kind.size)
  return costs.reduce((sum, cost) => sum + cost, expandedSize(pattern))
}

const tooLarge = (span: Span | undefined): QueryError => new QueryError(messages.regexTooLarge(), span)

interface RegexOptions {
  matchCase: boolean
  onMessages: boolean
  span?: Span
}

/** Compiles to RE2, which takes linear time whatever the pattern, and so has no look-around or back-references. */
export function compileRegex(
  pattern: string,
  { matchCase, onMessages, span }: RegexOptions,
): (text: string) => boolean {
  if (compileCost(pattern) > MAX_SIZE) throw tooLarge(span)
  let regex: RE2JS
  try {
    regex = RE2JS.compile(pattern, matchCase ? 0 : RE2JS.CASE_INSENSITIVE)
  } catch (error) {
    if (/\(\?<?[=!]|\\[1-9]/.test(pattern)) throw new QueryError(messages.lookAround(), span)
    const reason = (error as Error).message.replace(/^error parsing regexp: /, '').replace(/`(\(\?[im]\))+/, '`')
    throw new QueryError(messages.badRegex({ reason }), span)
  }
  const size = regex.programSize()
  if (size > (onMessages ? MAX_SIZE_ON_MESSAGES : MAX_SIZE)) throw tooLarge(span)
  return size > MAX_SIZE_FOR_DFA ? (text) => regex.matcher(text).find() : (text) => regex.test(text)
}

/** Syntax that `requiredWords` does not follow: flags, escapes that take arguments, and classes with a ] inside. */
const UNFOLLOWED = /\(\?(?!:)|\\[^\WdDwWsSbBnt]|\[\^?\]|\[:/

/** Words of which every match holds at least one, or null if none can be told. Finding those first is far faster. */
export function requiredWords(pattern: string): string[] | null {
  if (UNFOLLOWED.test(pattern)) return null
  let outline = ''
  let depth = 0
  for (const [piece] of pattern.matchAll(PIECE)) {
    if (piece === '(') depth++
    const isOptional = piece === '?' || piece === '*' || (piece.startsWith('{') && piece.length > 1)
    if (depth === 0 && isOptional) outline = `${outline.replace(/[a-z]$/i, '')} `
    else outline += depth === 0 && /^[a-z|]$/i.test(piece) ? piece : ' '
    if (piece === ')') depth--
  }
  const words = outline.split('|').map((branch) => branch.split(' ').reduce((a, b) => (b.length > a.length ? b : a)))
  return words.length <= 8 && words.every((word) => word.length >= 3) ? words : null
}
