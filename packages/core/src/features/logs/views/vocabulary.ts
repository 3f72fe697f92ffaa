import type { KnownValues, LogBuffer } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { LogPart } from '../reading/log-part.ts'
import { partsOf, RECENT_ENTRIES } from '../reading/log-parts.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { LoggedProcess } from '../store/rows.ts'

const MAX_VALUES = 2000
/** Frequency is judged by the newest blocks alone, which keeps this to milliseconds. */
const COUNTED_BLOCKS = 4

interface KnownTags {
  rowCount: number
  tags: readonly string[]
}

interface Names {
  tags: readonly string[]
  processes: readonly LoggedProcess[]
}

/** Kept so that only the first question reads the blocks' text. */
const knownTags = new WeakMap<RingLog, WeakMap<LogPart, KnownTags>>()

function namesIn(part: LogPart, known: KnownTags): Names {
  if (known.rowCount < part.rowCount) {
    const block = part.content()
    const tags = new Set(known.tags)
    for (let row = known.rowCount; row < block.rowCount && tags.size < MAX_VALUES; row++)
      if (block.priorities[row] !== 0) tags.add(block.tag(row))
    Object.assign(known, { rowCount: block.rowCount, tags: [...tags] })
  }
  return { tags: known.tags, processes: part.details().processes }
}

function mostFrequent(counts: Map<string, number>): string[] {
  const ranked = [...counts].filter(([value]) => value !== '').sort(([, a], [, b]) => b - a)
  return ranked.slice(0, MAX_VALUES).map(([value]) => value)
}

export async function vocabularyOf(
  log: RingLog,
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
  const parts = partsOf(log)
  const knownBefore = knownTags.get(log)
  const knownNow = new WeakMap<LogPart, KnownTags>()
  for (const [age, part] of parts.reachingBack(parts.endSeq, RECENT_ENTRIES).reverse().entries()) {
    if (pacer.isDue) await pacer.pause()
    const known = knownBefore?.get(part) ?? { rowCount: 0, tags: [] }
    knownNow.set(part, known)
    const names = namesIn(part, known)
    for (const tag of names.tags) add(tags, tag)
    for (const process of names.processes) {
      add(packages, process.package)
      add(processes, process.name)
    }
    if (age >= COUNTED_BLOCKS) continue
    const block = part.content()
    for (let row = 0; row < block.rowCount; row++) {
      if (block.priorities[row] === 0) continue
      add(tags, block.tag(row))
      add(packages, block.processes.get(row).package)
    }
  }
  knownTags.set(log, knownNow)
  return { tag: mostFrequent(tags), package: mostFrequent(packages), process: mostFrequent(processes), buffer: buffers }
}
