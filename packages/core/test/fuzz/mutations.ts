// Inputs are strings of one character a byte, so that text and binary formats take the same mutations.
import * as fc from 'fast-check'

const asBytes = (text) => Buffer.from(text).toString('latin1')

const NUMBERS = ['0', '-1', '1e999', '0x10', '4294967296', '9'.repeat(14), '9'.repeat(25), '9'.repeat(400)]
const FRAGMENTS = [
  ...[...' \t\n\r\0"\'\\/()[]{}<>:,.=-@$#1a', '\u2028', '\u00a0', '\ufeff', '会', '😀', '\r\n'].map(asBytes),
  ...['\xff\xff\xff\xff', '\xff\xff\xff\x7f', '\0\0\0\0', '\x03\x01', '\x80'],
  ...['__proto__', 'constructor', 'null', '"__proto__":{"polluted":1},', '{"toString":0,"valueOf":0}', '[]'],
]

function replacing(pattern, at, replacement) {
  return (input) => {
    const found = [...input.matchAll(pattern)]
    const { index = 0, 0: old = '' } = found[at % found.length] ?? {}
    return input.slice(0, index) + replacement + input.slice(index + old.length)
  }
}

/** `change` gets what lies before a stretch of the input, the stretch, and what follows it. */
function onStretch(at, length, change) {
  return (input) => {
    const start = at % (input.length + 1)
    return change(input.slice(0, start), input.slice(start, start + length), input.slice(start + length))
  }
}

/** Up to five mutations of a sample. A repeated stretch grows to `repeatBytes`. */
export function mutated(samples, repeatBytes) {
  const sample = fc.constantFrom(...samples)
  const fragment = fc.constantFrom(...FRAGMENTS)
  const at = fc.noBias(fc.nat(2 ** 24))
  const length = fc.oneof(fc.nat(4), fc.nat(120))
  const stretch = (extra, change) =>
    fc.tuple(at, length, extra).map(([at, length, value]) => onStretch(at, length, change(value)))
  const swap = (pattern, replacement) => fc.tuple(at, replacement).map(([at, text]) => replacing(pattern, at, text))
  const repeated = (unit) => ''.padEnd(repeatBytes - (repeatBytes % (unit.length || 1)), unit)
  const mutation = fc.oneof(
    stretch(fc.boolean(), (keepsRest) => (before, _, after) => before + (keepsRest ? after : '')),
    stretch(fc.nat(255), (byte) => (before, part, after) => before + String.fromCharCode(byte) + part.slice(1) + after),
    stretch(fragment, (text) => (before, part, after) => before + text + part.slice(text.length) + after),
    stretch(fragment, (text) => (before, part, after) => before + text + part + after),
    stretch(
      fc.tuple(sample, at),
      ([other, from]) =>
        (before) =>
          before + other.slice(from % other.length),
    ),
    stretch(fc.option(fragment), (unit) => (before, part, after) => before + repeated(unit ?? part) + after),
    stretch(fc.constant(), () => (before, part, after) => before + repeated(part) + after),
    swap(/\d+/g, fc.constantFrom(...NUMBERS)),
    swap(/"[^"\n]*"|\w+/g, fragment),
  )
  return fc
    .tuple(sample, fc.array(mutation, { minLength: 1, maxLength: 5 }))
    .map(([start, mutations]) => mutations.reduce((input, mutate) => mutate(input), start))
}
