import { sharedRow } from '@droiddeck/android'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { readRow } from '../ring/read-row.ts'
import type { LogFilter } from '../search/filter.ts'
import { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Row } from '../store/rows.ts'
import type { RowPage } from '../store/searches.ts'

const PAGE_CHARS = 512 * 1024
/** About what a row takes as text, beside its message. */
const HEADER_CHARS = 64

/** The last page may have no rows. */
export async function* rowPages(
  log: RingLog,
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
  for (const blockRow of matches.between(0, matches.countBefore(endSeq))) {
    const row = readRow(blockRow.block, blockRow.row, log.zone)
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
