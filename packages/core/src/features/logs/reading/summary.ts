import { type Level, LOG_BUFFERS, levelOf, priorityOf, sharedMessage } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { clip } from '../../../kernel/text-form.ts'
import type { LogBlock } from '../ring/block.ts'
import type { LogRing } from '../ring/ring.ts'
import type { EntryGroup } from '../store/log-store.ts'

const MAX_EXAMPLE_CHARS = 300

const GROUP_NAMES = {
  tag: (block: LogBlock, row: number): string => block.tag(row),
  buffer: (block: LogBlock, row: number): string => LOG_BUFFERS[block.header(row).buffer] ?? '',
}

interface Tally {
  count: number
  priority: number
  firstLoggedAt: number
  /** Where the latest entry is. */
  block: LogBlock
  row: number
}

export async function summarize(
  ring: LogRing,
  { by, level, fromSeq = 1 }: { by: keyof typeof GROUP_NAMES; level?: Level; fromSeq?: number },
  signal: AbortSignal,
): Promise<EntryGroup[]> {
  const tallies = new Map<string, Tally>()
  const pacer = new Pacer(signal)
  const nameOf = GROUP_NAMES[by]
  // A marker's priority is 0.
  const least = level ? priorityOf(level) : 1
  for (const { block, firstRow } of ring.blocksFrom(fromSeq)) {
    for (let row = firstRow; row < block.rowCount; row++) {
      const priority = block.priorities[row] ?? 0
      if (priority < least) continue
      const name = nameOf(block, row)
      const tally = tallies.get(name)
      if (!tally) {
        tallies.set(name, { count: 1, priority, firstLoggedAt: block.loggedAt[row] ?? 0, block, row })
        continue
      }
      tally.count++
      tally.priority = Math.max(priority, tally.priority)
      tally.block = block
      tally.row = row
    }
    if (pacer.isDue) await pacer.pause()
  }
  return [...tallies]
    .sort(([, a], [, b]) => b.count - a.count)
    .map(([name, { count, priority, firstLoggedAt, block, row }]) => {
      const [firstLine = ''] = sharedMessage(block.tag(row), block.message(row)).split('\n', 1)
      return { name, count, level: levelOf(priority), firstLoggedAt, example: clip(firstLine, MAX_EXAMPLE_CHARS) }
    })
}
