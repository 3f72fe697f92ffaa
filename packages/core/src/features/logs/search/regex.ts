import { QueryError, type Span } from '@droiddeck/android'
import { RE2JS } from 're2js'

/** Matching takes time in proportion to this and to the entry's length. At this size, the longest entry takes 30 ms. */
const MAX_PROGRAM_SIZE = 1000

const PIECE = /\\[pPx]\{[^}]*\}|\\.|\[(?:\\.|[^\]\\])*\]|\{(\d+)(?:,(\d*))?\}|./gs

/** About how many characters the pattern has once its counted repeats are written out, which compiling does. */
function expandedSize(pattern: string): number {
  const outer: number[] = []
  let [size, lastPiece] = [0, 0]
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

/** Compiles to RE2, which takes linear time whatever the pattern, and so has no look-around or back-references. */
export function compileRegex(pattern: string, matchCase: boolean, span: Span | undefined): (text: string) => boolean {
  const tooLarge = new QueryError('This regular expression is too large. Shorten it or lower its counts.', span)
  if (expandedSize(pattern) > MAX_PROGRAM_SIZE) throw tooLarge
  let regex: RE2JS
  try {
    regex = RE2JS.compile(pattern, matchCase ? 0 : RE2JS.CASE_INSENSITIVE)
  } catch (error) {
    const reason = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? 'look-around and back-references are not supported. To leave lines out, negate a term, as in -tag~:x'
      : (error as Error).message.replace(/^error parsing regexp: /, '').replace(/`(\(\?[im]\))+/, '`')
    throw new QueryError(`Bad regular expression: ${reason}.`, span)
  }
  if (regex.programSize() > MAX_PROGRAM_SIZE) throw tooLarge
  return (text) => regex.test(text)
}

/** Syntax that `requiredWords` does not follow: flags, escapes that take arguments, and classes with a ] inside. */
const UNFOLLOWED = /\(\?(?!:)|\\[^\WdDwWsSbBnt]|\[\^?\]|\[:/

/** Words of which every match holds at least one, or null if none can be told. Finding those first is far faster. */
export function requiredWords(pattern: string): string[] | null {
  if (UNFOLLOWED.test(pattern)) return null
  let [outline, depth] = ['', 0]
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
