import escapeStringRegexp from 'escape-string-regexp'
import type { ReactNode } from 'react'

/** A pattern for literal texts, or null if there are none. It cannot backtrack far. */
export function highlightPattern(texts: readonly string[], matchCase: boolean): RegExp | null {
  const literals = texts.filter((text) => text !== '').sort((a, b) => b.length - a.length)
  const escaped = literals.map(escapeStringRegexp)
  return escaped.length > 0 ? new RegExp(`(${escaped.join('|')})`, matchCase ? '' : 'i') : null
}

export function highlighted(text: string, pattern: RegExp | null): ReactNode {
  if (!pattern?.test(text)) return text
  // biome-ignore lint/suspicious/noArrayIndexKey: the pieces of one string have no other identity
  return text.split(pattern).map((piece, index) => (index % 2 === 1 ? <mark key={index}>{piece}</mark> : piece))
}
