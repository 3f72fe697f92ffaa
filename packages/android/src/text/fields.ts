// Values in a device's text, which may hold anything where a number should be.

/** null for what is not a whole number from 0 that can be held exactly. */
export function countOf(digits: string | null | undefined): number | null {
  return digits && /^\d{1,15}$/.test(digits) ? Number(digits) : null
}

/** The pattern's first group. */
export function fieldIn(text: string, pattern: RegExp): string | null {
  return pattern.exec(text)?.[1] ?? null
}

export function countIn(text: string, pattern: RegExp): number | null {
  return countOf(fieldIn(text, pattern))
}
