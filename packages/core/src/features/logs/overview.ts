// What the profiler and the health checks need of a log.
import { type Level, levelOf, parseQuery, priorityOf, sharedMessage } from '@droiddeck/android'
import { Pacer } from '../../kernel/async/pacer.ts'
import { clip } from '../../kernel/text-form.ts'
import type { LogBlock } from './ring/block.ts'
import { readRow } from './ring/read-row.ts'
import type { LogRing } from './ring/ring.ts'
import { LogFilter } from './search/filter.ts'
import { LogView } from './search/view.ts'
import type { DeviceLog } from './sources/device-log.ts'
import type { Entry, LoggedProcess } from './store/rows.ts'

export interface TagWarnings {
  tag: string
  count: number
  /** The highest. */
  level: Level
  /** The first line of the latest. Every caller can read a report, so it has no command or URL. */
  example: string
}

/** The processes whose start the rows from `fromSeq` on announce. */
export function processStarts(ring: LogRing, fromSeq: number): LoggedProcess[] {
  return ring
    .blocksFrom(fromSeq)
    .flatMap(({ block, firstRow }) =>
      [...block.markers].flatMap(([row, marker]) =>
        marker.kind === 'process-started' && row >= firstRow ? marker.process : [],
      ),
    )
}

/** By buffer id, when its oldest entry was logged, on this computer's clock. Each buffer wraps by itself. */
export async function reachOf({ ring }: DeviceLog, signal: AbortSignal): Promise<Map<number, number>> {
  const reach = new Map<number, number>()
  const pacer = new Pacer(signal)
  for (const block of [...ring.blocks]) {
    for (let row = 0; row < block.rowCount; row++) {
      if (block.priorities[row] === 0) continue
      const { buffer } = block.header(row)
      if (!reach.has(buffer)) reach.set(buffer, block.loggedAt[row] ?? 0)
    }
    if (pacer.isDue) await pacer.pause()
  }
  return reach
}

/** Every entry of the crash buffer from a row on, the oldest first. */
export async function* crashBufferEntries(log: DeviceLog, fromSeq: number, signal: AbortSignal): AsyncGenerator<Entry> {
  const filter = new LogFilter(parseQuery('buffer:crash'), { matchCase: false, app: null, capturedBuffers: ['crash'] })
  const view = new LogView(log, filter, fromSeq)
  await view.advance(signal)
  const entries = view.snapshot().withoutMarkers()
  const pacer = new Pacer(signal)
  for (const place of [...entries.between(0, entries.countBefore(log.ring.endSeq))]) {
    const row = readRow(place.block, place.row, log.zone)
    if (row.kind === 'entry') yield row
    if (pacer.isDue) await pacer.pause()
  }
}

/** Entries of level W and above, from a row on. The tag with the most comes first. */
export async function warningsByTag({ ring }: DeviceLog, fromSeq: number, signal: AbortSignal): Promise<TagWarnings[]> {
  const tags = new Map<string, { count: number; priority: number; block: LogBlock; row: number }>()
  const pacer = new Pacer(signal)
  const warning = priorityOf('W')
  for (const { block, firstRow } of ring.blocksFrom(fromSeq)) {
    for (let row = firstRow; row < block.rowCount; row++) {
      const priority = block.priorities[row] ?? 0
      if (priority < warning) continue
      const tag = block.tag(row)
      const known = tags.get(block.tag(row))
      tags.set(tag, { count: (known?.count ?? 0) + 1, priority: Math.max(priority, known?.priority ?? 0), block, row })
    }
    if (pacer.isDue) await pacer.pause()
  }
  return [...tags]
    .sort(([, a], [, b]) => b.count - a.count)
    .map(([tag, { count, priority, block, row }]) => ({
      tag,
      count,
      level: levelOf(priority),
      example: clip(sharedMessage(tag, block.message(row)).split('\n', 1)[0] ?? '', 300),
    }))
}
