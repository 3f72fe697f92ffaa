import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import type { ShownLog } from '../device-log.ts'
import { type Row, readRow } from '../ring/rows.ts'
import type { LogFilter } from '../search/filter.ts'
import { LogView } from '../search/view.ts'
import type { RowPage } from '../store/log-store.ts'

const PAGE_CHARS = 512 * 1024
/** About what a row takes as text, beside its message. */
const HEADER_CHARS = 64

/** The last page may have no rows. */
export async function* rowPages(
  log: ShownLog,
  filter: LogFilter,
  fromSeq: number,
  signal: AbortSignal,
): AsyncGenerator<RowPage> {
  const { endSeq } = log.ring
  const view = new LogView(log, filter, fromSeq)
  await view.advance(signal)
  const matches = view.snapshot()
  const { firstSeq } = log.ring
  const pacer = new Pacer(signal)
  let missed = log.evictedGap(fromSeq)
  let rows: Row[] = []
  let chars = 0
  for (const place of matches.between(0, matches.countBefore(endSeq))) {
    const row = readRow(place.block, place.row, log.zone)
    rows.push(filter.cutsTypedInput ? sharedRow(row) : row)
    chars += HEADER_CHARS + (row.kind === 'entry' ? row.message.length : 0)
    if (chars < PAGE_CHARS) continue
    yield { rows, missed, endSeq: row.seq + 1 }
    missed = null
    rows = []
    chars = 0
    if (pacer.isDue) await pacer.pause()
  }
  yield { rows, missed, endSeq: Math.max(fromSeq, firstSeq, endSeq) }
}
