import type { Gap, LogStore, MergedPosition, Row } from '../../logs/index.ts'
import type { Feed, Ready } from './feed.ts'

/** Once it is read, so is its log up to `seq`. */
export interface FeedRow extends MergedPosition {
  feed: Feed
  row: Row | ({ kind: 'gap' } & Gap)
}

export interface FeedPart {
  feed: Feed
  ready: Ready
  fromSeq: number
  endSeq: number
}

/** A part's matches, a page at a time. Rows that the log no longer holds are a gap in their place. */
export async function* feedRows(store: LogStore, part: FeedPart, signal: AbortSignal): AsyncGenerator<FeedRow[]> {
  const { feed, fromSeq, endSeq } = part
  const { source, where, logId } = part.ready.scope
  let lastLoggedAt = 0
  for await (const page of store.rows(source, { where, fromSeq, endSeq }, signal)) {
    const { missed, loggedAts } = page
    const rows = page.rows.map(
      (row, index): FeedRow => ({ feed, logId, row, loggedAt: loggedAts[index] ?? 0, seq: row.seq }),
    )
    const isBeforeSince = Date.parse(missed?.to ?? '') < (where.since ?? 0)
    const seq = (rows[0]?.seq ?? page.endSeq) - 1
    if (missed && !isBeforeSince)
      rows.unshift({ feed, logId, row: { kind: 'gap', ...missed }, loggedAt: lastLoggedAt, seq })
    lastLoggedAt = loggedAts.at(-1) ?? lastLoggedAt
    yield rows
  }
}
