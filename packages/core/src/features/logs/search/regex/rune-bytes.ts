import { RE2JS } from 're2js'
import { type ByteSet, byteSet, type Needle } from '../needle.ts'
import { type Instruction, ignoresCase, type Program, readsRune } from './program.ts'

type Range = readonly [first: number, last: number]

const LAST_RUNE = 0x10ffff
const REPLACEMENT = 0xfffd
/** They fold to s and k. Every search for needles also finds the odd characters, so these letters can count as ASCII. */
const ODD_RUNES = [0x17f, 0x212a]
const MAX_LISTED_RUNES = 64

export interface RuneBytes {
  needle: Needle
  /** False where the characters differ in length. The needle is then any one of their bytes, and cannot go on. */
  isWhole: boolean
}

function rangesOf(instruction: Instruction): Range[] {
  const { runes } = instruction
  const [first = 0] = runes
  if (ignoresCase(instruction)) {
    // re2js lists a letter's cases only for a class, so this makes one with a character that has no case.
    const pattern = `[\\x{${first.toString(16)}}\\x{${LAST_RUNE.toString(16)}}]`
    const program: Program = RE2JS.compile(pattern, RE2JS.CASE_INSENSITIVE).re2().prog
    return program.inst.filter(readsRune).flatMap(rangesOf).slice(0, -1)
  }
  if (runes.length === 1) return [[first, first]]
  return Array.from({ length: runes.length / 2 }, (_, index) => [runes[2 * index] ?? 0, runes[2 * index + 1] ?? 0])
}

const encode = (rune: number): Buffer => Buffer.from(String.fromCodePoint(rune))

function admit(needle: ByteSet[], [first, last]: Range): void {
  if (last - first < MAX_LISTED_RUNES) {
    for (let rune = first; rune <= last; rune++) {
      for (const [index, byte] of encode(rune).entries()) needle[index]?.fill(1, byte, byte + 1)
    }
    return
  }
  needle[0]?.fill(1, encode(first)[0], (encode(last)[0] ?? 0) + 1)
  for (const set of needle.slice(1)) set.fill(1, 0x80, 0xc0)
}

/** The bytes of the characters that an instruction takes, and perhaps others. */
export function runeBytes(instruction: Instruction): RuneBytes {
  const ranges = rangesOf(instruction).filter(([first, last]) => first !== last || !ODD_RUNES.includes(first))
  const lengths = new Set(ranges.flat().map((rune) => encode(rune).length))
  // U+FFFD stands for any damaged bytes, and a surrogate would be encoded as it.
  const takesDamage = ranges.some(
    ([first, last]) => (first <= REPLACEMENT && last >= REPLACEMENT) || (first <= 0xdfff && last >= 0xd800),
  )
  if (lengths.size !== 1 || takesDamage) return { needle: [byteSet(...ranges, [0x80, 0xff])], isWhole: false }
  const needle = Array.from({ length: [...lengths][0] ?? 0 }, () => byteSet())
  for (const range of ranges) admit(needle, range)
  return { needle, isWhole: true }
}
