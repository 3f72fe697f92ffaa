import { BLOCK_ROWS } from '../ring/block.ts'

interface Rows {
  readonly from: number
  readonly to: number
}

/** 1 for each row of a block that is still in. It works on four rows at a time, so those next to a stretch are 0. */
export class Mask {
  readonly #words = new Int32Array(BLOCK_ROWS / 4)
  readonly rows = new Uint8Array(this.#words.buffer)

  fill({ from, to }: Rows): void {
    this.#words.fill(0, from >> 2, (to + 3) >> 2)
    this.rows.fill(1, from, to)
  }

  clear({ from, to }: Rows): void {
    this.#words.fill(0, from >> 2, (to + 3) >> 2)
  }

  /** The first row that is in, from `from` on; or `to`. */
  next(from: number, to: number): number {
    const { rows } = this
    let row = from
    while (row < to && rows[row] === 0) row = (row & 3) === 0 && this.#words[row >> 2] === 0 ? row + 4 : row + 1
    return Math.min(row, to)
  }

  isEmpty({ from, to }: Rows): boolean {
    return this.next(from, to) === to
  }

  copy(other: Mask, { from, to }: Rows): void {
    this.#words.set(other.#words.subarray(from >> 2, (to + 3) >> 2), from >> 2)
  }

  subtract(subset: Mask, { from, to }: Rows): void {
    const words = this.#words
    const taken = subset.#words
    for (let at = from >> 2; at < (to + 3) >> 2; at++) words[at] = (words[at] as number) ^ (taken[at] as number)
  }
}

const spares: Mask[] = []

export function withCopy(mask: Mask, rows: Rows, use: (copy: Mask) => void): void {
  const copy = spares.pop() ?? new Mask()
  copy.copy(mask, rows)
  use(copy)
  spares.push(copy)
}
