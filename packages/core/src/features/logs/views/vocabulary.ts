import type { KnownValues, LogBuffer } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { LogRing } from '../ring/ring.ts'

const MAX_VALUES = 2000
/** Frequency is judged by the newest blocks alone, which keeps this to milliseconds. */
const COUNTED_BLOCKS = 4

function mostFrequent(counts: Map<string, number>): string[] {
  const ranked = [...counts].filter(([value]) => value !== '').sort(([, a], [, b]) => b - a)
  return ranked.slice(0, MAX_VALUES).map(([value]) => value)
}

export async function vocabularyOf(
  ring: LogRing,
  buffers: readonly LogBuffer[],
  signal: AbortSignal,
): Promise<KnownValues> {
  const pacer = new Pacer(signal)
  const tags = new Map<string, number>()
  const packages = new Map<string, number>()
  const processes = new Map<string, number>()
  const add = (counts: Map<string, number>, value: string | null): void => {
    if (value !== null && (counts.size < 5 * MAX_VALUES || counts.has(value))) {
      counts.set(value, (counts.get(value) ?? 0) + 1)
    }
  }
  for (const [age, block] of ring.blocks.toReversed().entries()) {
    if (pacer.isDue) await pacer.pause()
    const blockTags = block.tags()
    for (const tag of blockTags.values) add(tags, tag)
    for (const process of block.processes.values) {
      add(packages, process.package)
      add(processes, process.name)
    }
    for (let row = 0; age < COUNTED_BLOCKS && row < block.rowCount; row++) {
      if (block.priorities[row] === 0) continue
      add(tags, blockTags.get(row))
      add(packages, block.processes.get(row).package)
    }
  }
  return { tag: mostFrequent(tags), package: mostFrequent(packages), process: mostFrequent(processes), buffer: buffers }
}
