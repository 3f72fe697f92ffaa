/** Names a row of the list, and orders it: its number in one log, or among all logs a text that ends in that number. */
export type RowKey = number | string

const SEQ_DIGITS = 15

export const keyFromText = (text: string): RowKey => (/^\d+$/.test(text) ? Number(text) : text)

/** The key next to this one. No row need have it, and none lies between the two. */
export function keyBeside(key: RowKey, by: 1 | -1): RowKey {
  if (typeof key === 'number') return Math.max(0, key + by)
  const seq = Math.max(0, Number(key.slice(-SEQ_DIGITS)) + by)
  return key && key.slice(0, -SEQ_DIGITS) + String(seq).padStart(SEQ_DIGITS, '0')
}

export const inKeyOrder = (a: RowKey, b: RowKey): number => Number(a > b) - Number(a < b)
export const earlierKey = (a: RowKey, b: RowKey): RowKey => (a < b ? a : b)
export const laterKey = (a: RowKey, b: RowKey): RowKey => (a > b ? a : b)
