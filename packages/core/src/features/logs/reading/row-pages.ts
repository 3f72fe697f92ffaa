import { sharedRow } from '@droiddeck/android'
import type { LogView } from '../search/view.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { RowPage } from '../store/searches.ts'
import { evictedGap } from './gap-lookup.ts'
import { partsOf } from './log-parts.ts'
import { matchRuns } from './match-runs.ts'
import { loggedAtOf, rowAt } from './part-rows.ts'

const PAGE_CHARS = 512 * 1024
/** About what a row takes as text, beside its message. */
const HEADER_CHARS = 64
/** The few matches of a long search are not kept waiting for a full page. */
const MAX_PAGE_MS = 200

/** The last page may have no rows. */
export async function* rowPages(log: RingLog, view: LogView, signal: AbortSignal): AsyncGenerator<RowPage> {
  const { fromSeq } = view.range
  const endSeq = Math.min(view.range.endSeq, partsOf(log).endSeq)
  let page: Omit<RowPage, 'endSeq'> = { rows: [], loggedAts: [], missed: evictedGap(log, fromSeq) }
  let chars = 0
  let dueAt = performance.now() + MAX_PAGE_MS
  const take = (nextSeq: number): RowPage => {
    const full = { ...page, endSeq: nextSeq }
    page = { rows: [], loggedAts: [], missed: null }
    chars = 0
    dueAt = performance.now() + MAX_PAGE_MS
    return full
  }
  for await (const { part, rows } of matchRuns(view, view.parts, { fromSeq, endSeq }, signal)) {
    for (const row of rows) {
      const whole = rowAt({ part, row }, log.zone)
      page.rows.push(view.filter.cutsTypedInput ? sharedRow(whole) : whole)
      page.loggedAts.push(loggedAtOf({ part, row }))
      chars += HEADER_CHARS + (whole.kind === 'entry' ? whole.message.length : 0)
      if (chars >= PAGE_CHARS) yield take(whole.seq + 1)
      // A block may be lost while its reader waits, and one gap then stands for the rest of it.
      if (whole.kind === 'gap' && part.isLost) break
    }
    const last = page.rows.at(-1)
    if (last && performance.now() > dueAt) yield take(last.seq + 1)
  }
  yield take(Math.max(fromSeq, endSeq))
}
