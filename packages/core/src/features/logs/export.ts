import { Pacer } from '../../kernel/pacer.ts'
import type { ShownLog } from './device-log.ts'
import type { Gap } from './ring/gaps.ts'
import { formatDivider, formatRow, type Row, readRow } from './ring/rows.ts'
import type { LogView } from './search/view.ts'

const CHUNK_CHARS = 256 * 1024

type ExportFormat = 'threadtime' | 'jsonl'

/** Rows by number, both ends included. */
type SeqRange = readonly [number, number]

interface ExportRequest {
  format: ExportFormat
  /** The view's first row, to tell whether the ring has let any of it go. */
  firstSeq: number
  /** Only these rows, in order; otherwise the whole view. */
  ranges?: readonly SeqRange[]
}

/** Writes a view as it stands at the call, gaps included, in chunks that each say how far the export has come. */
export async function* exportView(
  log: ShownLog,
  view: LogView,
  { format, firstSeq, ranges }: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<{ text: string; progress: number }> {
  await view.advance(signal)
  const matches = view.snapshot()
  const rowText = (row: Row): string => (format === 'jsonl' ? `${JSON.stringify(row)}\n` : formatRow(row))
  const gapText = (gap: Gap | null): string =>
    gap ? `${format === 'jsonl' ? JSON.stringify({ kind: 'gap', ...gap }) : formatDivider(gap)}\n` : ''
  const ending = ranges ? '' : gapText(log.openGap())
  const spans = ranges?.map(([first, last]) => [matches.countBefore(first), matches.countBefore(last + 1)] as const)

  const pacer = new Pacer(signal)
  let text = gapText(log.evictedGap(Math.max(ranges?.[0]?.[0] ?? 0, firstSeq)))
  for (const [start, end] of spans ?? [[0, matches.length] as const]) {
    let position = start
    for (const { block, row } of matches.between(start, end)) {
      text += rowText(readRow(block, row, log.zone))
      position++
      if (text.length < CHUNK_CHARS) continue
      yield { text, progress: position / matches.length }
      text = ''
      await pacer.pause()
    }
  }
  yield { text: text + ending, progress: 1 }
}
