// A filter works a column at a time: it is given the rows that are still in, and takes some of them out.
import type { DeviceZone } from '@droiddeck/android'
import type { Pacer } from '../../../kernel/async/pacer.ts'
import { BLOCK_ROWS, type LogBlock } from '../ring/block.ts'
import type { Dictionary } from '../ring/dictionary.ts'
import type { WrittenForms } from '../ring/written-forms.ts'

export interface Selection {
  readonly block: LogBlock
  /** The row that `mask[0]` stands for. */
  readonly from: number
  /** 1 for each row that is still in; markers never are. A Buffer, for its fast indexOf. */
  readonly mask: Buffer
  /** The present, on the clock of the rows' `loggedAt`. */
  readonly now: number
  readonly zone: DeviceZone
  /** An opened file has them. What its lines lack is made up in the ring, and must match nothing. */
  readonly forms?: WrittenForms
  /** Messages are matched as an agent gets them. Otherwise it could guess what is cut, a letter at a time. */
  readonly cutsTypedInput?: boolean
  readonly pacer: Pacer
}

/** It may keep scratch space, so it works on one selection at a time. */
export type Narrow = (selection: Selection) => void | Promise<void>

/** For a test that costs nanoseconds. */
export function byColumn(test: (block: LogBlock, row: number, selection: Selection) => boolean): Narrow {
  return (selection) => {
    const { block, from, mask } = selection
    for (let index = 0; index < mask.length; index++) {
      if (mask[index] === 1 && !test(block, from + index, selection)) mask[index] = 0
    }
  }
}

/** For a test that decodes the row, and may take milliseconds. */
export function byText(test: (block: LogBlock, row: number, selection: Selection) => boolean): Narrow {
  return async (selection) => {
    const { block, from, mask, pacer } = selection
    for (let index = 0; index < mask.length; index++) {
      if (mask[index] === 0) continue
      if (!test(block, from + index, selection)) mask[index] = 0
      if (pacer.isDue) await pacer.pause()
    }
  }
}

/** Tests each distinct value of a column once. */
export function byValue<Value>(
  column: (block: LogBlock) => Dictionary<Value>,
  test: (value: Value) => boolean,
): Narrow {
  return async ({ block, from, mask, pacer }) => {
    const { values, slots } = column(block)
    const verdicts = new Uint8Array(values.length)
    for (let slot = 0; slot < verdicts.length; slot++) {
      verdicts[slot] = test(values[slot] as Value) ? 1 : 0
      if (slot % 4 === 0 && pacer.isDue) await pacer.pause()
    }
    if (!verdicts.includes(1)) mask.fill(0)
    else keepBySlot(mask, slots.subarray(from), verdicts)
  }
}

function keepBySlot(mask: Uint8Array, slots: Uint16Array, verdicts: Uint8Array): void {
  for (let index = 0; index < mask.length; index++)
    mask[index] = (mask[index] ?? 0) & (verdicts[slots[index] ?? 0] ?? 0)
}

export function every(parts: readonly Narrow[]): Narrow {
  return async (selection) => {
    for (const part of parts) {
      if (!selection.mask.includes(1)) return
      await part(selection)
      if (selection.pacer.isDue) await selection.pacer.pause()
    }
  }
}

export function not(part: Narrow): Narrow {
  const spare = Buffer.allocUnsafeSlow(BLOCK_ROWS)
  return async (selection) => {
    const { mask } = selection
    spare.set(mask)
    const matching = spare.subarray(0, mask.length)
    await part({ ...selection, mask: matching })
    const first = matching.indexOf(1)
    if (first >= 0) subtract(mask, matching, first, matching.lastIndexOf(1))
  }
}

function subtract(mask: Uint8Array, subset: Uint8Array, first: number, last: number): void {
  for (let index = first; index <= last; index++) mask[index] = (mask[index] ?? 0) ^ (subset[index] ?? 0)
}

/** By De Morgan's law, so that each part sees only the rows that no earlier part has taken. */
export function some(parts: readonly Narrow[]): Narrow {
  return not(every(parts.map(not)))
}
