// Takes out of a message what differs from one time to the next. It works on bytes, since it runs for millions.

/** What is left of a message is cut at this length. */
export const MAX_PATTERN_BYTES = 200

const MASK = '#'.charCodeAt(0)
const AT = '@'.charCodeAt(0)
const MINUS = '-'.charCodeAt(0)
/** A word of this length in which digits come twice is a token or a key, and no name with a number. */
const MIN_ID_LENGTH = 8

const DIGIT = 1
const HEX_LETTER = 2
const LETTER = 4
const JOINER = 8
const END = 16
const IN_WORD = DIGIT | HEX_LETTER | LETTER

const KINDS = Uint8Array.from({ length: 256 }, (_, byte) => {
  const character = String.fromCharCode(byte)
  if (/\d/.test(character)) return DIGIT
  if (/[a-fA-F]/.test(character)) return HEX_LETTER
  if (/[a-zA-Z]/.test(character)) return LETTER
  if ('-.:'.includes(character)) return JOINER
  return '\0\r\n'.includes(character) ? END : 0
})

const kindAt = (bytes: Uint8Array, at: number): number => KINDS[bytes[at] as number] as number

/** One mask stands for all of a UUID, an address or a decimal, and takes in a minus sign. Gives the new length. */
function addMask(into: Uint8Array, length: number): number {
  if (isJoined(into, length)) return length - 1
  const isSigned = into[length - 1] === MINUS && (length === 1 || (kindAt(into, length - 2) & IN_WORD) === 0)
  const at = isSigned ? length - 1 : length
  into[at] = MASK
  return at + 1
}

const isJoined = (into: Uint8Array, length: number): boolean =>
  length >= 2 && into[length - 2] === MASK && kindAt(into, length - 1) === JOINER

function digitRuns(bytes: Uint8Array, start: number, end: number): number {
  let runs = 0
  for (let at = start; at < end; at++)
    if (kindAt(bytes, at) === DIGIT && (at === start || kindAt(bytes, at - 1) !== DIGIT)) runs++
  return runs
}

function isId(bytes: Uint8Array, start: number, end: number, kinds: number): boolean {
  const hasHexPrefix = bytes[start] === 0x30 && ((bytes[start + 1] as number) | 0x20) === 0x78
  return (kinds & LETTER) === 0 || hasHexPrefix || (end - start >= MIN_ID_LENGTH && digitRuns(bytes, start, end) > 1)
}

/** Writes the first line with a `#` for each number, hexadecimal number and id. Gives how many bytes that took. */
export function maskMessage(bytes: Uint8Array, start: number, end: number, into: Uint8Array): number {
  let length = 0
  let at = start
  while (at < end && kindAt(bytes, at) === END) at++
  while (at < end && length < MAX_PATTERN_BYTES) {
    const kind = kindAt(bytes, at)
    if (kind === END) break
    if ((kind & IN_WORD) === 0) {
      into[length++] = bytes[at++] as number
      continue
    }
    const wordStart = at
    let kinds = 0
    for (let next = kind; (next & IN_WORD) !== 0; next = at < end ? kindAt(bytes, at) : END) {
      kinds |= next
      into[length + at - wordStart] = bytes[at] as number
      at++
    }
    // By chance, a hash code or a part of a UUID may have no digit.
    const isHashOfLetters =
      kinds === HEX_LETTER && (at - wordStart >= MIN_ID_LENGTH || into[length - 1] === AT || isJoined(into, length))
    if (isHashOfLetters || ((kinds & DIGIT) !== 0 && isId(bytes, wordStart, at, kinds))) length = addMask(into, length)
    else if ((kinds & DIGIT) === 0) length += at - wordStart
    else {
      for (let from = wordStart; from < at && length < MAX_PATTERN_BYTES; from++) {
        if (kindAt(bytes, from) !== DIGIT) into[length++] = bytes[from] as number
        else if (from === wordStart || kindAt(bytes, from - 1) !== DIGIT) length = addMask(into, length)
      }
    }
  }
  return Math.min(length, MAX_PATTERN_BYTES)
}
