// A piece of a search as plain data, and the work that it asks for. Any thread can do it.
import { DeviceZone } from '@droiddeck/android'
import { BlockReader } from '../history/file-access.ts'
import { unlessUnreadable } from '../history/frame.ts'
import { BLOCK_ROWS } from '../ring/block.ts'
import { type FormChange, WrittenForms } from '../ring/written-forms.ts'
import type { Condition } from './condition.ts'
import { FiledBlock, type FiledPlace } from './filed-block.ts'
import type { FilterSource } from './filter.ts'
import { HotBlock, type HotColumns } from './hot-block.ts'
import { Mask } from './mask.ts'
import type { SearchedBlock } from './searched-block.ts'
import { Stretch, type Surroundings } from './stretch.ts'

export interface TaskPart {
  block: HotColumns | FiledPlace
  from: number
  to: number
}

export interface ScanTask {
  filter: FilterSource
  zone: Pick<DeviceZone, 'name' | 'offsetMinutes'>
  forms: FormChange[] | undefined
  now: number
  parts: TaskPart[]
  /** After every so many rows it stops if its time is up. */
  stepRows: number
  budgetMs: number
}

/** The matching entries' rows. Words stand for the common answers, which then cost nothing to send or keep. */
export type Found = Uint16Array | 'none' | 'all' | 'unreadable'

export interface ScanResult {
  /** For the first parts, as far as it got. */
  found: Found[]
  /** The row of the last of those that it stopped before, if that is not done. */
  stoppedAt: number | null
}

const reader = new BlockReader()
const mask = new Mask()
const matches = new Uint16Array(BLOCK_ROWS)

/** Adds the entries that are in the mask to `matches`, and gives their new count. */
function collect({ block, from, to }: Stretch, before: number): number {
  if (mask.isEmpty({ from, to })) return before
  const { priorities } = block.shape
  let count = before
  for (let row = mask.next(from, to); row < to; row = mask.next(row + 1, to)) {
    if (priorities[row] !== 0) matches[count++] = row
  }
  return count
}

/** Making one takes longer than a search of many blocks. */
let lastZone: DeviceZone | undefined

function surroundingsOf({ filter, zone: { name, offsetMinutes }, forms, now }: ScanTask): Surroundings {
  let zone = lastZone
  if (!zone || zone.name !== name || zone.offsetMinutes !== offsetMinutes) zone = new DeviceZone(name, offsetMinutes)
  lastZone = zone
  const cutsTypedInput = filter.options.cutsTypedInput === true
  return { zone, forms: forms && new WrittenForms(forms), now, cutsTypedInput }
}

/** `condition` is that of the task's filter. */
export function runTask(task: ScanTask, condition: Condition): ScanResult {
  const deadline = performance.now() + task.budgetMs
  const surroundings = surroundingsOf(task)
  const result: ScanResult = { found: [], stoppedAt: null }

  const scan = (block: SearchedBlock, { from, to }: TaskPart): Found => {
    const verdict = condition.verdict?.(block) ?? null
    if (verdict === false) return 'none'
    let count = 0
    let row = from
    while (row < to && result.stoppedAt === null) {
      const stretch = new Stretch(block, row, Math.min(to, row + task.stepRows), surroundings)
      mask.fill(stretch)
      if (verdict === null) condition.narrow(stretch, mask)
      count = collect(stretch, count)
      row = stretch.to
      if (row < to && performance.now() > deadline) result.stoppedAt = row
    }
    return count === 0 ? 'none' : count === row - from ? 'all' : matches.slice(0, count)
  }

  try {
    for (const part of task.parts) {
      const block = 'location' in part.block ? new FiledBlock(part.block, reader) : new HotBlock(part.block)
      result.found.push(unlessUnreadable(() => scan(block, part)) ?? 'unreadable')
      if (block instanceof FiledBlock) block.release()
      if (performance.now() > deadline) break
    }
  } finally {
    reader.close()
  }
  return result
}
