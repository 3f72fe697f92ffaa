import { QueryError } from '@droiddeck/android'
import { messages } from '../messages.ts'

/** An escape, or a bracket expression, inside which `\<` is no word boundary. */
const PIECE = /\[\[:[<>]:\]\]|\\.|\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]/gs
const WORD_BOUNDARIES = new Set(['\\<', '\\>', '[[:<:]]', '[[:>:]]'])

/** RE2 has all else of `grep -E` but back-references. It would take `\<` for a plain `<`. */
export function fromGrepPattern(pattern: string): string {
  return pattern.replace(PIECE, (piece) => {
    if (/^\\[1-9]$/.test(piece)) throw new QueryError(messages.backReference(), undefined)
    return WORD_BOUNDARIES.has(piece) ? '\\b' : piece
  })
}
