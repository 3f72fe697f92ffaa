import { type Level, LOG_BUFFERS, levelOf, priorityOf, sharedMessage } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { clip } from '../../../kernel/text-form.ts'
import type { LogBlock } from '../ring/block.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { EntryGroup } from '../store/log-store.ts'
import { partsOf } from './log-parts.ts'

const MAX_EXAMPLE_CHARS = 300

const GROUP_NAMES = {
  tag: (block: LogBlock, row: number): string => block.tag(row),
  buffer: (block: LogBlock, row: number): string => LOG_BUFFERS[block.header(row).buffer] ?? '',
}

interface Tally {
  count: number
  priority: number
  firstSeq: number
  firstLoggedAt: number
  example: string
}

/** The first line, without any command or URL. */
function exampleAt(block: LogBlock, row: number): string {
  const [firstLine = ''] = sharedMessage(block.tag(row), block.message(row)).split('\n', 1)
  return clip(firstLine, MAX_EXAMPLE_CHARS)
}

export async function summarize(
  log: RingLog,
  { by, level, fromSeq = 1 }: { by: keyof typeof GROUP_NAMES; level?: Level; fromSeq?: number },
  signal: AbortSignal,
): Promise<EntryGroup[]> {
  const tallies = new Map<string, Tally>()
  const pacer = new Pacer(signal)
  const nameOf = GROUP_NAMES[by]
  // A marker's priority is 0.
  const least = level ? priorityOf(level) : 1
  // From the newest back, so that a group's example is at hand when it is first met.
  for (const part of partsOf(log).between(fromSeq).reverse()) {
    if (part.stored?.levelCounts.slice(least).every((count) => count === 0)) continue
    const block = part.content()
    for (let row = block.rowCount - 1; row >= Math.max(0, fromSeq - part.firstSeq); row--) {
      const priority = block.priorities[row] ?? 0
      if (priority < least) continue
      const name = nameOf(block, row)
      const tally = tallies.get(name) ?? {
        count: 0,
        priority,
        firstSeq: 0,
        firstLoggedAt: 0,
        example: exampleAt(block, row),
      }
      if (tally.count++ === 0) tallies.set(name, tally)
      tally.priority = Math.max(priority, tally.priority)
      tally.firstSeq = part.firstSeq + row
      tally.firstLoggedAt = block.loggedAt[row] ?? 0
    }
    if (pacer.isDue) await pacer.pause()
  }
  return [...tallies]
    .sort(([, a], [, b]) => b.count - a.count || a.firstSeq - b.firstSeq)
    .map(([name, { priority, firstSeq: _firstSeq, ...tally }]) => ({ name, level: levelOf(priority), ...tally }))
}
