// Rows as an agent reads them.
import { messageLines, shortTime, showControls } from '@droiddeck/android'
import type { JobLine } from '../../kernel/jobs/output.ts'
import { runsOf } from '../../kernel/runs.ts'
import { withCount } from '../../kernel/text-form.ts'
import { type Entry, formatDivider, type SearchResult } from '../logs/index.ts'
import { logIdOf, seqOf } from './cursors.ts'

const CUT_NOTE = ' [… is a command or URL, which only a person can read or search]'
const FIRST_FRAME = /\n\s+at /

export type Item = SearchResult['entries'][number] | SearchResult['events'][number]

/** A file's lines may have no time. */
export const shownTime = (time: string | null): string => shortTime(time ?? '')

export const oneLine = (text: string): string => showControls(text).replaceAll('\n', ' ')

export function dividerText(item: Parameters<typeof formatDivider>[0]): string {
  return oneLine(formatDivider('from' in item ? item : { ...item, time: item.time ?? '' }))
}

export const cutEvents = (count: number): string => `${count} earlier starts and ends of processes are left out.`

export function isRepeat(a: Item, b: Item): boolean {
  if ('kind' in a || 'kind' in b || logIdOf(a.cursor) !== logIdOf(b.cursor)) return false
  return a.message === b.message && a.tag === b.tag && a.pid === b.pid && a.level === b.level
}

/** Gives each stack once. In a later message it is replaced by the time of the entry that has it. */
export function stackFolder(): (entry: Entry) => string {
  const shownAt = new Map<string, string>()
  return ({ message, time }) => {
    const start = message.search(FIRST_FRAME)
    if (start < 0) return message
    const stack = message.slice(start)
    const other = shownAt.get(stack)
    if (other === undefined) shownAt.set(stack, shownTime(time))
    return other === undefined
      ? message
      : `${message.slice(0, start)}\n[the same stack as ${other ? `at ${other}` : 'in another entry'}]`
  }
}

export function itemText(item: Item, messageOf = ({ message }: Entry): string => message): string {
  if ('kind' in item) return dividerText(item)
  const fields = [shownTime(item.time), String(item.pid ?? ''), item.level, oneLine(item.tag)]
  const header = `${fields.filter(Boolean).join(' ')}: `
  // Later lines are indented, so that no message can pass for another entry or for the last line.
  return header + messageLines(messageOf(item)).join('\n  ') + (item.isCut ? CUT_NOTE : '')
}

/** All of a result in order, with each gap where it lies. */
export function foldedLines({ entries, events, eventsTotal, gaps }: SearchResult): JobLine[] {
  const runs = runsOf(
    [...entries, ...events].sort((a, b) => seqOf(a.cursor) - seqOf(b.cursor)),
    isRepeat,
  )
  const lines = [...runs].map((run) => ({
    seq: seqOf(run[0].cursor),
    text: withCount(itemText(run[0]), run.length),
    entries: 'kind' in run[0] ? 0 : run.length,
  }))
  const gapLines = gaps.map(({ cursor, ...gap }) => ({
    seq: cursor ? seqOf(cursor) : gap.reason === 'disconnected' ? Number.MAX_SAFE_INTEGER : 0,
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
