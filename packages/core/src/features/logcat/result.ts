// What adb_logcat gives, whichever logs it read.
import type { Level } from '@droiddeck/android'
import type { Message } from '@droiddeck/messages'
import type { SearchResult } from '../logs/index.ts'
import { formatCursor, type Positions, seqOf } from './cursors.ts'
import type { Answer, Answers } from './read-each.ts'
import type { Failure, SelectedLog } from './selection.ts'

/** A file's rows have no serial, and null for whatever else the file does not write. */
export type Labelled<Item> = Item & { serial: string | null }

type Searched = SearchResult['searched']

export interface Pattern {
  level: Level
  tag: string
  pattern: string
  count: number
  isNew: boolean
  first: Labelled<{ time: string; loggedAt: number; cursor: string }>
  last: Pattern['first']
  example: string
  serials: string[]
}

export interface LogcatResult {
  total: number
  truncated: boolean
  entries: Labelled<SearchResult['entries'][number]>[]
  gaps: Labelled<SearchResult['gaps'][number]>[]
  gapsTotal: number
  events: Labelled<SearchResult['events'][number]>[]
  eventsTotal: number
  nextCursor: string
  searched: Searched
  /** Rows that were left out since the call named no start. */
  olderRows: number
  logs: Labelled<{ total: number; searched: Searched; since: string | null; until: string | null; olderRows: number }>[]
  failures: Failure[]
  notes: Message[]
  patterns?: Pattern[]
  patternsTotal?: number
  /** Matches that are in no pattern. */
  ungrouped?: number
  /** How many earlier entries a new pattern is not among. With none, one is new if it began in the last tenth of the rows. */
  comparedWith?: number
}

type Found = Pick<SearchResult, 'total' | 'gaps' | 'gapsTotal' | 'searched' | 'nextCursor'>

export const sum = <Item>(items: readonly Item[], value: (item: Item) => number): number =>
  items.reduce((total, item) => total + value(item), 0)

export function labelled<Item extends object>({ serial, file }: SelectedLog, item: Item): Labelled<Item> {
  return { serial, ...(file ? file.asWritten(item) : item) }
}

function searchedInAll(answers: readonly Answer<Found>[]): Searched {
  const [only] = answers
  if (only && answers.length === 1) return only.log.file?.asWritten(only.found.searched) ?? only.found.searched
  const ends = answers
    .flatMap(({ found: { searched } }) => [searched.from ?? [], searched.to ?? []].flat())
    .sort((a, b) => Date.parse(a) - Date.parse(b))
  const rows = sum(answers, ({ found }) => found.searched.rows)
  return { from: ends[0] ?? null, to: ends.at(-1) ?? null, rows, wholeFrom: null }
}

/** A result with no rows but the gaps. A log that has failed keeps its place in the cursor. */
export function resultOf({ answers, failures }: Answers<Found>, after: Positions | null): LogcatResult {
  const positions = new Map(failures.length > 0 ? after : null)
  for (const { scope, found } of answers) positions.set(scope.logId, seqOf(found.nextCursor))
  const notes = answers.flatMap(({ log, scope, found }) => log.file?.notesFor(found.gaps) ?? scope.notStored ?? [])
  return {
    total: sum(answers, ({ found }) => found.total),
    truncated: false,
    entries: [],
    gaps: answers.flatMap(({ log, found }) => found.gaps.map((gap) => labelled(log, gap))),
    gapsTotal: sum(answers, ({ found }) => found.gapsTotal),
    events: [],
    eventsTotal: 0,
    nextCursor: formatCursor(positions),
    searched: searchedInAll(answers),
    olderRows: sum(answers, ({ olderRows }) => olderRows),
    logs: answers.map((answer) => {
      const { log, scope, found, olderRows } = answer
      const { since, until } = scope
      return labelled(log, { total: found.total, searched: searchedInAll([answer]), since, until, olderRows })
    }),
    failures,
    notes: [...new Map(notes.map((note) => [String(note), note])).values()],
  }
}
