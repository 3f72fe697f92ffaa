const DIGIT = /\p{Nd}/u

/** Unicode gives each script's digits ten code points in a row from zero, and some such rows adjoin. */
function digitValue(digit: string): number {
  const code = digit.codePointAt(0) ?? 0
  let first = code
  while (DIGIT.test(String.fromCodePoint(first - 1))) first--
  return (code - first) % 10
}

/** Java writes dates in the digits of the system's locale, such as Persian, Arabic or Bengali. */
export function asciiDigits(text: string): string {
  return text.replace(/(?![0-9])\p{Nd}/gu, (digit) => String(digitValue(digit)))
}
