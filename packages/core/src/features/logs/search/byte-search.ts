// Node has no search that ignores case, and Horspool's algorithm in JavaScript is too slow to keep up with ripgrep.
import { FOLD_BIT, gramsOf } from './gram-bitmap.ts'
import { type Finder, kernel, LITERAL_MASKS, LITERAL_VALUES } from './kernel.ts'

/** Finds plain text in a block's raw bytes. */
export class ByteSearch implements Finder {
  readonly length: number
  /** False where a hit is only likely: outside ASCII, masking the bits in which the cases differ lets in other letters. */
  readonly isExact: boolean
  readonly grams: readonly number[]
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
    const isKnown = (index: number): boolean => ((this.#masks[index] ?? 0) | FOLD_BIT) === 0xff
    this.grams = gramsOf(Array.from(this.#values, (byte, index) => (isKnown(index) ? byte : null)))
  }

  prepare(): void {
    kernel().memory.set(this.#values, LITERAL_VALUES)
    kernel().memory.set(this.#masks, LITERAL_MASKS)
  }

  find(from: number, end: number): number {
    return kernel().find(from, end - this.length, this.length)
  }
}
