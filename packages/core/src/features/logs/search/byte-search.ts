// Finds text in a block's raw bytes, 16 at a time. Node has no search that ignores case, and a regular expression
// or Horspool's algorithm in JavaScript is too slow to keep up with ripgrep.
import compile from 'watr/compile'
import { BLOCK_BYTES } from '../ring/block.ts'

const MAX_NEEDLE_BYTES = 8192
const VALUES = 0
const MASKS = MAX_NEEDLE_BYTES
const HAYSTACK = 2 * MAX_NEEDLE_BYTES
const PAGES = Math.ceil((HAYSTACK + BLOCK_BYTES + 16) / 65536)

// A byte matches when (byte & mask) == value. `find` gives the first position from $at to $last at which the whole
// needle matches, or -1. It compares the first, middle and last bytes of 16 positions at once, and the rest only then.
const probe = (name: string): string => `(i8x16.eq (local.get $${name}Value) (v128.and (local.get $${name}Mask)
  (v128.load offset=${HAYSTACK} (i32.add (local.get $at) (local.get $${name})))))`
const loadProbe = (name: string): string => `
  (local.set $${name}Value (v128.load8_splat offset=${VALUES} (local.get $${name})))
  (local.set $${name}Mask (v128.load8_splat offset=${MASKS} (local.get $${name})))`
const PROBES = ['first', 'middle', 'final']

const KERNEL = `(module
  (memory (export "memory") ${PAGES})
  (func $matchesAt (param $at i32) (param $left i32) (result i32)
    (loop $bytes
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (if (i32.ne (i32.load8_u offset=${VALUES} (local.get $left))
                  (i32.and (i32.load8_u offset=${MASKS} (local.get $left))
                           (i32.load8_u offset=${HAYSTACK} (i32.add (local.get $at) (local.get $left)))))
        (then (return (i32.const 0))))
      (br_if $bytes (local.get $left)))
    (i32.const 1))
  (func (export "find") (param $at i32) (param $last i32) (param $length i32) (result i32)
    (local $candidates i32) (local $position i32)
    ${PROBES.map((name) => `(local $${name} i32) (local $${name}Value v128) (local $${name}Mask v128)`).join(' ')}
    (local.set $middle (i32.shr_u (local.get $length) (i32.const 1)))
    (local.set $final (i32.sub (local.get $length) (i32.const 1)))
    ${PROBES.map(loadProbe).join('')}
    (block $done
      (loop $vectors
        (br_if $done (i32.gt_s (local.get $at) (local.get $last)))
        (local.set $candidates (i8x16.bitmask (v128.and ${probe('first')} (v128.and ${probe('middle')} ${probe('final')}))))
        (loop $lanes
          (if (local.get $candidates) (then
            (local.set $position (i32.add (local.get $at) (i32.ctz (local.get $candidates))))
            (br_if $done (i32.gt_s (local.get $position) (local.get $last)))
            (if (call $matchesAt (local.get $position) (local.get $length)) (then (return (local.get $position))))
            (local.set $candidates (i32.and (local.get $candidates) (i32.sub (local.get $candidates) (i32.const 1))))
            (br $lanes))))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br $vectors)))
    (i32.const -1)))`

interface Kernel {
  memory: Uint8Array
  find(at: number, last: number, length: number): number
}

let kernel: Kernel | undefined

function loadKernel(): Kernel {
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(compile(KERNEL)))
  return { memory: new Uint8Array((exports.memory as WebAssembly.Memory).buffer), find: exports.find as Kernel['find'] }
}

export class ByteSearch {
  readonly length: number
  /** False where a hit is only likely: outside ASCII, masking the bits in which the cases differ lets in other letters. */
  readonly isExact: boolean
  readonly #values: Uint8Array
  readonly #masks: Uint8Array

  /** `text` is not empty, and has at most 2,000 characters. */
  constructor(text: string, matchCase: boolean) {
    this.#values = Buffer.from(text)
    this.#masks = new Uint8Array(this.#values.length).fill(0xff)
    this.length = this.#values.length
    this.isExact = true
    let at = 0
    for (const char of matchCase ? '' : text) {
      const own = Buffer.from(char)
      for (const other of [char.toLowerCase(), char.toUpperCase()].map((variant) => Buffer.from(variant))) {
        if (other.length !== own.length || other.equals(own)) continue
        if (own.length > 1) this.isExact = false
        for (const [index, byte] of own.entries()) {
          this.#masks[at + index] = (this.#masks[at + index] ?? 0) & ~(byte ^ (other[index] ?? 0))
        }
      }
      at += own.length
    }
    this.#values = this.#values.map((byte, index) => byte & (this.#masks[index] ?? 0))
  }

  /** Gives a function for the first hit at or after a position in `bytes`, or -1. It is valid until the next `within`. */
  within(bytes: Buffer, start: number, end: number): (from: number) => number {
    kernel ??= loadKernel()
    const { memory, find } = kernel
    memory.set(this.#values, VALUES)
    memory.set(this.#masks, MASKS)
    bytes.copy(memory, HAYSTACK + start, start, end)
    const { length } = this
    return (from) => find(from, end - length, length)
  }
}
