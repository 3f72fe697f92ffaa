import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../kernel/async/pacer.ts'
import type { ShownLog } from './device-log.ts'
import { type ExportFormat, exportedText } from './export-formats.ts'
import { type Gap, gapOf } from './ring/gaps.ts'
import { readRow } from './ring/rows.ts'
import type { LogView } from './search/view.ts'

const CHUNK_CHARS = 256 * 1024

/** Rows by number, both ends included. */
type SeqRange = readonly [number, number]

interface ExportRequest {
  format: ExportFormat
  /** The view's first row, to tell whether the ring has let any of it go. */
  firstSeq: number
  /** Only these rows, in order; otherwise the whole view. */
  ranges?: readonly SeqRange[]
  /** A person who copies lines gets them as they are shown. A file has no command or URL. */
  isCopy?: boolean
}

/** The rows that were asked for, and that the ring has let go. */
function evictedAmong(log: ShownLog, { firstSeq, ranges }: ExportRequest): Gap | null {
  const first = Math.max(ranges?.[0]?.[0] ?? 0, firstSeq)
  const last = ranges?.at(-1)?.[1] ?? Number.POSITIVE_INFINITY
  const gap = first <= last ? log.evictedGap(first) : null
  return gap && last + 1 < log.ring.firstSeq ? gapOf({ ...gap, to: null, count: last + 1 - first }) : gap
}

/** Writes a view as it stands at the call, gaps included, in chunks that each say how far the export has come. */
export async function* exportView(
  log: ShownLog,
  view: LogView,
  request: ExportRequest,
  signal: AbortSignal,
): AsyncGenerator<{ text: string; progress: number }> {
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
