// adb_logcat's result as an agent reads it.
import { runsOf } from '../../kernel/runs.ts'
import { clip, counted, fittingLines, TEXT_LIMIT, withCount } from '../../kernel/text-form.ts'
import { cursorBefore } from './cursors.ts'
import { inOrder } from './merge.ts'
import type { LogcatResult, Pattern } from './result.ts'
import { cutEvents, dividerText, isRepeat, itemText, oneLine, shownTime, stackFolder } from './row-text.ts'

/** Room for the last line apart from its cursor, and for what the conclusion says of the lines that are shown. */
const FRAME_CHARS = 320
const GAP_CHARS = 1200
const FAILURE_CHARS = 1000
const NOTE_CHARS = 800
const COUNT_CHARS = 400
const MAX_CURSOR_CHARS = 2500
const PATTERN_CHARS = 240
const HOUR_MS = 3_600_000

interface TextOptions {
  /** The oldest entries are kept, so that the cursor in the text skips nothing. Otherwise the newest are. */
  isPaging: boolean
  isFile: boolean
  namesDevices: boolean
  cursorsLast: boolean
  hasKeyword: boolean
}

function listed(lines: readonly string[], budget: number, what: string): string[] {
  const shown = fittingLines(
    lines.map((line) => clip(oneLine(line), 400)),
    budget,
  )
  return shown.length < lines.length ? [...shown, `… and ${counted(lines.length - shown.length, what)}`] : shown
}

function ageText(loggedAt: number): string | null {
  const hours = Math.floor((Date.now() - loggedAt) / HOUR_MS)
  if (hours < 1) return null
  return hours < 48 ? counted(hours, 'hour') : `${Math.floor(hours / 24)} days`
}

/** Keeps old matches from passing for today's. */
function ageWarning({ entries, logs }: LogcatResult, { isFile, isPaging }: TextOptions): string | null {
  const [oldest] = entries
  const newest = entries.at(-1)
  if (!oldest || !newest || isFile || isPaging || logs.some(({ since, until }) => since ?? until)) return null
  const age = ageText(newest.loggedAt)
  if (age) return `The newest match is ${age} old.`
  return Date.now() - oldest.loggedAt > 24 * HOUR_MS ? `Matches go back ${ageText(oldest.loggedAt)}.` : null
}

function conclusion(result: LogcatResult, options: TextOptions): string {
  const { total, searched, gapsTotal, events, eventsTotal, olderRows, logs, failures } = result
  const found = total === 0 ? 'No entry matches' : `${total} ${total === 1 ? 'entry matches' : 'entries match'}`
  const [first] = logs
  const bounds = `${first?.since ? ` since ${shownTime(first.since)}` : ''}${first?.until ? ` until ${shownTime(first.until)}` : ''}`
  const hasOneClock = logs.every(
    ({ since, until }) => shownTime(since ?? until) === shownTime(first?.since ?? first?.until ?? null),
  )
  const span = searched.from && searched.to ? ` from ${shownTime(searched.from)} to ${shownTime(searched.to)}` : ''
  const isPartial = searched.wholeFrom !== null && searched.wholeFrom !== searched.from
  const counts = logs
    .filter((log) => log.total > 0)
    .sort((a, b) => b.total - a.total)
    .map((log) => `${log.serial} ${log.total}`)
  const devices = options.namesDevices ? ` of ${counted(logs.length, 'device')}` : ''
  return [
    `${found}${bounds && hasOneClock ? `${bounds},` : ''} among ${searched.rows} rows${devices}${span}.`,
    options.namesDevices && counts[0] && `By device: ${listed(counts, COUNT_CHARS, 'other').join(', ')}.`,
    failures[0] && `${counted(failures.length, 'device')} could not be read in full.`,
    isPartial && `Before ${shownTime(searched.wholeFrom)}, only some buffers reach back.`,
    gapsTotal > 0 && `Lines may be missing in ${counted(gapsTotal, 'place')}.`,
    olderRows > 0 && `${counted(olderRows, 'older row')} not searched: set since to reach them, such as 7d.`,
    ageWarning(result, options),
    new Set(logs.flatMap((log) => log.searched.to?.slice(-6) ?? [])).size > 1 && "Times are in each device's own zone.",
    eventsTotal > events.length && cutEvents(eventsTotal - events.length),
    total === 0 && options.hasKeyword && 'keyword is case-sensitive, and query is not.',
  ]
    .filter(Boolean)
    .join(' ')
}

const prefixOf = ({ serial }: { serial: string | null }, { namesDevices }: TextOptions): string =>
  namesDevices ? `[${oneLine(serial ?? '')}] ` : ''

function caveats({ failures, notes, gaps }: LogcatResult, options: TextOptions): string[] {
  const failed = failures.map(({ serial, code, message }) => `[${serial}] ${code}: ${message}`)
  const gapLines = gaps.map((gap) => clip(prefixOf(gap, options) + dividerText(gap), 400))
  return [
    ...listed(failed, FAILURE_CHARS, 'other device'),
    ...listed(notes.map(String), NOTE_CHARS, 'other note'),
    ...fittingLines(gapLines.reverse(), GAP_CHARS).reverse(),
  ]
}

function wayOn(cursor: string, { searched }: LogcatResult, { cursorsLast }: TextOptions): string {
  if (cursor.length > MAX_CURSOR_CHARS) return 'fewer devices, since the cursor of so many does not fit here.'
  return cursorsLast ? `cursor ${cursor}` : `since ${searched.to ?? 'a time'}. A cursor needs a running droiddeck.`
}

interface Body {
  /** It goes on the conclusion's line. */
  remark: string
  lines: string[]
}

function entriesBody(result: LogcatResult, options: TextOptions, budget: number): Body {
  const { total, entries, events, nextCursor } = result
  const { isPaging, isFile, cursorsLast } = options
  const runs = [...runsOf([...entries, ...events].sort(inOrder), isRepeat)]
  if (!isPaging) runs.reverse()
  const messageOf = stackFolder()
  const lines = fittingLines(
    runs
      .values()
      .map(([item, ...repeats]) =>
        withCount(clip(prefixOf(item, options) + itemText(item, messageOf), budget - 20), 1 + repeats.length),
      ),
    budget,
  )
  const shown = runs
    .slice(0, lines.length)
    .flat()
    .filter((item) => !('kind' in item))
  const last = shown.toSorted(inOrder).at(-1)
  const cursor = isPaging ? cursorBefore(nextCursor, runs.slice(lines.length).flat()) : nextCursor
  const way = wayOn(cursor, result, options)
  const rest = total - shown.length
  const earlier = `${rest} earlier entries are left out; narrow the query or set until to see them.`
  const ending = (): string => {
    if (isPaging && rest > 0) return `${rest} later entries are left out. Read on with ${way}`
    if (isFile)
      return rest > 0
        ? `${earlier} To read from the start, call with cursor ${cursor.replace(/\d+$/, '0')}`
        : 'That is all.'
    return rest > 0 ? `${earlier} For newer ones, call with ${way}` : `For newer entries, call with ${way}`
  }
  return {
    remark: last && cursorsLast && !isFile ? ` For adb_annotate, the last one shown is at ${last.cursor}.` : '',
    lines: [...(isPaging ? lines : lines.reverse()), ending()],
  }
}

function patternLine(
  { isNew, count, level, tag, pattern, example, first, last, serials }: Pattern,
  options: TextOptions,
): string {
  const times = [...new Set([first.time, last.time].map(shownTime))].join(' to ')
  const devices = serials.length > 3 ? `${serials.length} devices` : serials.join(', ')
  const facts = [times, options.namesDevices && devices].filter(Boolean).join(', on ')
  const words = clip(oneLine(`${tag}: ${count === 1 ? example : pattern}`), PATTERN_CHARS)
  return `${isNew ? 'NEW ' : ''}${count}× ${level} ${words}${facts && ` (${oneLine(facts)})`}`
}

function patternsBody(result: LogcatResult, options: TextOptions, budget: number): Body {
  const { patterns = [], patternsTotal = 0, ungrouped = 0, comparedWith = 0 } = result
  const linesOf = (isNew: boolean): string[] =>
    patterns.filter((pattern) => pattern.isNew === isNew).map((pattern) => patternLine(pattern, options))
  const appeared = fittingLines(linesOf(true), Math.max(budget / 2, budget - linesOf(false).join('\n').length))
  const lines = fittingLines([...appeared, ...linesOf(false)], budget)
  const meaning =
    comparedWith > 0 ? `not among the ${comparedWith} entries before` : 'first seen in the last tenth of the rows'
  const rest = patternsTotal - lines.length
  const remarks = [
    ` They are of ${counted(patternsTotal, 'pattern')}${ungrouped > 0 ? `, apart from ${ungrouped} that were not grouped` : ''}.`,
    appeared[0] ? ` NEW means ${meaning}.` : '',
  ]
  const leftOut = rest > 0 ? `${counted(rest, 'rarer pattern')} left out; narrow the query to see them. ` : ''
  const later = options.isFile ? '' : ` For what appears later, call with ${wayOn(result.nextCursor, result, options)}`
  return {
    remark: patternsTotal > 0 ? remarks.join('') : '',
    lines: [...lines, `${leftOut}For a pattern's entries, search for its words without summary.${later}`],
  }
}

export function logcatText(result: LogcatResult, options: TextOptions): string {
  const head = conclusion(result, options)
  const warnings = caveats(result, options)
  const cursorChars = Math.min(result.nextCursor.length, MAX_CURSOR_CHARS)
  const budget = TEXT_LIMIT - FRAME_CHARS - cursorChars - [head, ...warnings].join('\n').length
  const { remark, lines } = (result.patterns ? patternsBody : entriesBody)(result, options, budget)
  return [head + remark, ...warnings, ...lines].join('\n')
}
