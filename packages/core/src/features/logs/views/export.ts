import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { readRow } from '../ring/read-row.ts'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import { type Gap, gapOf } from '../store/gaps.ts'
import type { ExportChunk, ExportRequest } from '../store/views.ts'
import { exportedText } from './export-formats.ts'
import { firstSeqOf } from './open-views.ts'

const CHUNK_CHARS = 256 * 1024

/** The rows that were asked for, and that the ring has let go. */
function evictedAmong(log: RingLog, { view, ranges }: ExportRequest): Gap | null {
  const first = Math.max(ranges?.[0]?.[0] ?? 0, firstSeqOf(log, view))
  const last = ranges?.at(-1)?.[1] ?? Number.POSITIVE_INFINITY
  const gap = first <= last ? log.evictedGap(first) : null
  return gap && last + 1 < log.ring.firstSeq ? gapOf({ ...gap, to: null, count: last + 1 - first }) : gap
}

/** Writes a view as it stands at the call, gaps included, in chunks that each say how far the export has come. */
export async function* exportView(
  log: RingLog,
  view: LogView,
  request: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<ExportChunk> {
  const { format, ranges, isCopy } = request
  await view.advance(signal)
  const matches = view.snapshot()
  const gapText = (gap: Gap | null): string => (gap ? exportedText(log, { kind: 'gap', ...gap }, format) : '')
  const ending = ranges ? '' : gapText(log.openGap())
  const spans = ranges?.map(([first, last]) => [matches.countBefore(first), matches.countBefore(last + 1)] as const)

  const { zone } = log
  const pacer = new Pacer(signal)
  let text = gapText(evictedAmong(log, request))
  for (const [start, end] of spans ?? [[0, matches.length] as const]) {
    let position = start
    for (const { block, row } of matches.between(start, end)) {
      const whole = readRow(block, row, zone)
      text += exportedText(log, isCopy ? whole : sharedRow(whole), format)
      position++
      if (text.length < CHUNK_CHARS) continue
      yield { text, progress: position / matches.length }
      text = ''
      await pacer.pause()
    }
  }
  yield { text: text + ending, progress: 1 }
}
