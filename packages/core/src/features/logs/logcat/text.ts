import { messageLines, shortTime, showControls } from '@droiddeck/android'
import type { JobLine } from '../../../kernel/jobs/output.ts'
import { runsOf } from '../../../kernel/runs.ts'
import { clip, fittingLines, TEXT_LIMIT, withCount } from '../../../kernel/text-form.ts'
import { type Entry, formatDivider } from '../store/rows.ts'
import type { SearchResult } from '../store/searches.ts'

/** Room for the conclusion and the last line. */
const FRAME_CHARS = 720
const GAP_CHARS = 1200
const CUT_NOTE = ' [… is a command or URL, which only a person can read or search]'
const FIRST_FRAME = /\n\s+at /

type Item = SearchResult['entries'][number] | SearchResult['events'][number]

const seqOf = ({ cursor }: { cursor: string }): number => Number(cursor.slice(cursor.indexOf(':') + 1))

const cutEvents = (count: number): string => `${count} earlier starts and ends of processes are left out.`

function isRepeat(a: Item, b: Item): boolean {
  if ('kind' in a || 'kind' in b) return false
  return a.message === b.message && a.tag === b.tag && a.pid === b.pid && a.level === b.level
}

/** Gives each stack once. In a later message it is replaced by the time of the entry that has it. */
function stackFolder(): (entry: Entry) => string {
  const shownAt = new Map<string, string>()
  return ({ message, time }) => {
    const start = message.search(FIRST_FRAME)
    if (start < 0) return message
    const stack = message.slice(start)
    const other = shownAt.get(stack)
    if (other === undefined) shownAt.set(stack, shortTime(time))
    return other === undefined ? message : `${message.slice(0, start)}\n[the same stack as at ${other}]`
  }
}

function itemText(item: Item, messageOf = ({ message }: Entry): string => message): string {
  if ('kind' in item) return formatDivider(item)
  const header = `${shortTime(item.time)} ${item.pid} ${item.level} ${showControls(item.tag).replaceAll('\n', ' ')}: `
  // Later lines are indented, so that no message can pass for another entry or for the last line.
  return header + messageLines(messageOf(item)).join('\n  ') + (item.isCut ? CUT_NOTE : '')
}

/** All of a result in order, with each gap where it lies. */
export function foldedLines({ entries, events, eventsTotal, gaps }: SearchResult): JobLine[] {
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
  const cutLines =
    eventsTotal > events.length
      ? [{ seq: 0, text: `--------- ${cutEvents(eventsTotal - events.length)}`, entries: 0, isGap: true }]
      : []
  return [...lines, ...gapLines, ...cutLines].sort((a, b) => a.seq - b.seq)
}

/** `isPaging` keeps the oldest entries, so that the cursor in the text skips nothing. Otherwise it keeps the newest. */
export function logcatText(
  { total, entries, events, eventsTotal, gaps, nextCursor, searched }: SearchResult,
  { isPaging, cursorsLast, hasKeyword }: { isPaging: boolean; cursorsLast: boolean; hasKeyword: boolean },
): string {
  const gapLines = fittingLines(gaps.map((gap) => clip(formatDivider(gap), 400)).reverse(), GAP_CHARS).reverse()
  const budget = TEXT_LIMIT - FRAME_CHARS - gapLines.join('\n').length

  const items = [...entries, ...events].sort((a, b) => seqOf(a) - seqOf(b))
  const runs = [...runsOf(items, isRepeat)]
  if (!isPaging) runs.reverse()
  const messageOf = stackFolder()
  const lines = fittingLines(
    runs.values().map((run) => withCount(clip(itemText(run[0], messageOf), budget - 20), run.length)),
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
  const cut = eventsTotal > events.length ? ` ${cutEvents(eventsTotal - events.length)}` : ''
  const caseHint = total === 0 && hasKeyword ? ' keyword is case-sensitive, and query is not.' : ''
  const leftOut = isPaging
    ? `${total - shown} later entries are left out. Read on`
    : `${total - shown} earlier entries are left out; narrow the query or set until to see them. For newer ones, call`
  const next = cursorsLast
    ? `cursor ${cursor}`
    : `since ${searched.to ?? 'a time'}. A cursor needs a running droiddeck.`
  return [
    `${found} among ${searched.rows} rows${span}.${whole}${doubt}${cut}${caseHint}${where}`,
    ...gapLines,
    ...(isPaging ? lines : lines.reverse()),
    `${shown < total ? leftOut : 'For newer entries, call'} with ${next}`,
  ].join('\n')
}
