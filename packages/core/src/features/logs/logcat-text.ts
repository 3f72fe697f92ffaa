import { messageLines, shortTime, showControls } from '@droiddeck/android'
import type { JobLine } from '../../kernel/jobs.ts'
import { runsOf } from '../../kernel/runs.ts'
import { clip, fittingLines, TEXT_LIMIT, withCount } from '../../kernel/text-form.ts'
import type { SearchResult } from './log-search.ts'
import { formatDivider } from './ring/rows.ts'

/** Room for the conclusion and the last line. */
const FRAME_CHARS = 570
const GAP_CHARS = 1200

type Item = SearchResult['entries'][number] | SearchResult['events'][number]

const seqOf = ({ cursor }: { cursor: string }): number => Number(cursor.slice(cursor.indexOf(':') + 1))

function isRepeat(a: Item, b: Item): boolean {
  if ('kind' in a || 'kind' in b) return false
  return a.message === b.message && a.tag === b.tag && a.pid === b.pid && a.level === b.level
}

function itemText(item: Item): string {
  if ('kind' in item) return formatDivider(item)
  const header = `${shortTime(item.time)} ${item.pid} ${item.level} ${showControls(item.tag).replaceAll('\n', ' ')}: `
  // Later lines are indented, so that no message can pass for another entry or for the last line.
  return header + messageLines(item.message).join('\n  ')
}

/** All of a result in order, with each gap where it lies. */
export function foldedLines({ entries, events, gaps }: SearchResult): JobLine[] {
  const runs = runsOf(
    [...entries, ...events].sort((a, b) => seqOf(a) - seqOf(b)),
    isRepeat,
  )
  const lines = [...runs].map((run) => ({
    seq: seqOf(run[0]),
    text: withCount(itemText(run[0]), run.length),
    entries: 'kind' in run[0] ? 0 : run.length,
  }))
  const gapLines = gaps.map(({ cursor, ...gap }) => ({
    seq: cursor ? seqOf({ cursor }) : gap.reason === 'disconnected' ? Number.MAX_SAFE_INTEGER : 0,
    text: formatDivider(gap),
    entries: 0,
    isGap: true,
  }))
  return [...lines, ...gapLines].sort((a, b) => a.seq - b.seq)
}

/** `isPaging` keeps the oldest entries, so that the cursor in the text skips nothing. Otherwise it keeps the newest. */
export function logcatText(
  { total, entries, events, gaps, nextCursor, searched }: SearchResult,
  { isPaging, cursorsLast }: { isPaging: boolean; cursorsLast: boolean },
): string {
  const gapLines = fittingLines(gaps.map((gap) => clip(formatDivider(gap), 400)).reverse(), GAP_CHARS).reverse()
  const budget = TEXT_LIMIT - FRAME_CHARS - gapLines.join('\n').length

  const items = [...entries, ...events].sort((a, b) => seqOf(a) - seqOf(b))
  const runs = [...runsOf(items, isRepeat)]
  if (!isPaging) runs.reverse()
  const lines = fittingLines(
    runs.values().map((run) => withCount(clip(itemText(run[0]), budget - 20), run.length)),
    budget,
  )
  const shownItems = runs.slice(0, lines.length).flat()
  const shown = shownItems.filter((item) => !('kind' in item)).length
  const cursor = isPaging && lines.length < runs.length ? shownItems.at(-1)?.cursor : nextCursor

  const span = searched.from && searched.to ? ` from ${shortTime(searched.from)} to ${shortTime(searched.to)}` : ''
  const isPartial = searched.wholeFrom !== null && searched.wholeFrom !== searched.from
  const whole = isPartial ? ` Before ${shortTime(searched.wholeFrom ?? '')}, only some buffers reach back.` : ''
  const found = total === 0 ? 'No entry matches' : `${total} ${total === 1 ? 'entry matches' : 'entries match'}`
  const doubt =
    gaps.length > 0 ? ` Lines may be missing in ${gaps.length} ${gaps.length === 1 ? 'place' : 'places'}.` : ''
  const last = (isPaging ? shownItems : shownItems.toReversed()).findLast((item) => !('kind' in item))
  const where = last && cursorsLast ? ` For adb_annotate, the last one shown is at ${last.cursor}.` : ''
  const leftOut = isPaging
    ? `${total - shown} later entries are left out. Read on`
    : `${total - shown} earlier entries are left out; narrow the query or set until to see them. For newer ones, call`
  const next = cursorsLast
    ? `cursor ${cursor}`
    : `since ${searched.to ?? 'a time'}. A cursor needs a running droiddeck.`
  return [
    `${found} among ${searched.rows} rows${span}.${whole}${doubt}${where}`,
    ...gapLines,
    ...(isPaging ? lines : lines.reverse()),
    `${shown < total ? leftOut : 'For newer entries, call'} with ${next}`,
  ].join('\n')
}
