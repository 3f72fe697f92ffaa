// A device's output with nothing left of its words: enough to see a layout, and not to read a name.

const MAX_LINES = 120
const MAX_LINE_CHARS = 600

/** ASCII punctuation and white space stay. Every other character becomes the sign of its kind. */
function masked(line: string): string {
  return line.replace(/[^\t\r !-/:-@[-`{-~]/gu, (character) => {
    if (/[a-z]/.test(character)) return 'a'
    if (/[A-Z]/.test(character)) return 'A'
    if (/\d/.test(character)) return '9'
    if (/\p{Nd}/u.test(character)) return '٩'
    return /\p{L}/u.test(character) ? 'ä' : '¿'
  })
}

/** Each distinct line once. Where some lines match `relevant`, only those. */
export function shapeOf(text: string, relevant?: RegExp): string[] {
  if (text === '') return []
  const lines = text.replace(/\n$/, '').split('\n')
  const matching = lines.filter((line) => relevant?.test(line))
  const shapes = new Set<string>()
  for (const line of matching.length > 0 ? matching : lines) {
    if (shapes.size === MAX_LINES) break
    shapes.add(masked(line.slice(0, MAX_LINE_CHARS)))
  }
  return [...shapes]
}
