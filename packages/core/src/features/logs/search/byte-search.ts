// Finds text in a block's raw bytes, 16 at a time. Node has no search that ignores case, and a regular expression
// or Horspool's algorithm in JavaScript is too slow to keep up with ripgrep.
import { readFileSync } from 'node:fs'
import { BLOCK_BYTES } from '../ring/block.ts'

const MAX_NEEDLE_BYTES = 8192
// byte-search.wat has these three addresses too.
const VALUES = 0
const MASKS = MAX_NEEDLE_BYTES
const HAYSTACK = 2 * MAX_NEEDLE_BYTES
const PAGES = Math.ceil((HAYSTACK + BLOCK_BYTES + 16) / 65536)

interface Kernel {
  memory: Uint8Array
  find(at: number, last: number, length: number): number
}

let kernel: Kernel | undefined

function loadKernel(): Kernel {
  const memory = new WebAssembly.Memory({ initial: PAGES })
  const module = new WebAssembly.Module(readFileSync(new URL('./byte-search.wasm', import.meta.url)))
  const { exports } = new WebAssembly.Instance(module, { search: { memory } })
  return { memory: new Uint8Array(memory.buffer), find: exports.find as Kernel['find'] }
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
