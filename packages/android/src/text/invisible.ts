/**
 * Controls, format and bidi marks, every space but the plain one, fillers, and the blank Braille cell. Plain spaces too,
 * at either end or in a run that could push the rest out of sight.
 */
const INVISIBLE = /((?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}\u2800]| {20,}|^ +| +$)/u

const NAMES: Record<string, string> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' }

interface TextPiece {
  text: string
  /** What to show in place of a character that cannot be seen. */
  name: string | null
}

export function splitInvisible(text: string): TextPiece[] {
  const codeOf = (piece: string): string =>
    piece.startsWith(' ')
      ? `${piece.length} × space`
      : `U+${piece.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`
  return text
    .split(INVISIBLE)
    .map((piece, index) => ({ text: piece, name: index % 2 === 1 ? (NAMES[piece] ?? codeOf(piece)) : null }))
    .filter((piece) => piece.text !== '')
}

/** On one line, with nothing hidden. */
export function showInvisible(text: string): string {
  return splitInvisible(text)
    .map(({ text, name }) => (name ? `⟨${name}⟩` : text))
    .join('')
}
