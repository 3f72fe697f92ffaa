// From a query to the condition that its entries meet.
import {
  bufferId,
  hasStackFrames,
  type LogBuffer,
  priorityOf,
  type Query,
  QueryError,
  type Term,
} from '@droiddeck/android'
import escapeStringRegexp from 'escape-string-regexp'
import { messages } from '../messages.ts'
import { ALWAYS, byProcess, byRange, byRow, type Condition, Cost, every, not, some } from './condition.ts'
import { byLine, byMessage, lineContains, messageContains, nameGrams, tagHas } from './contains.ts'
import { compileRegex, compileThreadtimeRegex } from './regex/compile.ts'
import { lineMatches, messageMatches, tagMatches, threadtimeMatches } from './regex-terms.ts'
import { appOf, plainTest, processTest, type TextTerm } from './text-terms.ts'

/** A condition from outside the query language, such as a tool's. */
export type Parameter =
  | { type: 'buffer'; buffer: LogBuffer }
  | { type: 'tag'; tag: string }
  | { type: 'keyword'; keyword: string }
  | { type: 'threadtime'; patterns: string[] }

export interface FilterOptions {
  matchCase: boolean
  /** What `package:mine` means. */
  app: string | null
  capturedBuffers: readonly LogBuffer[]
  also?: readonly Parameter[]
  /** Keeps this package alone, and shows its processes' starts and ends. */
  onlyPackage?: string
  /** Device times, both included. */
  span?: { since: number; until: number }
  /** For an agent, which neither reads nor finds the commands and URLs that the device logged. */
  cutsTypedInput?: boolean
}

const NO_LIMIT = Number.POSITIVE_INFINITY

const byPriority = (least: number, most: number): Condition =>
  byRange(
    ({ shape }) => shape.priorities,
    () => [least, most],
  )

const inApp = (app: string): Condition => byProcess((process) => appOf(process) === app, nameGrams(app, true))

function inBuffer(buffer: LogBuffer): Condition {
  const id = bufferId(buffer)
  return byRow(Cost.column, ({ block }, row) => block.buffer(row) === id)
}

function inSpan({ since, until }: { since: number; until: number }): Condition {
  return {
    ...byRange(
      ({ stamps }) => stamps.times,
      () => [since, until],
    ),
    verdict({ minTime, maxTime }) {
      if (maxTime < since || minTime > until) return false
      return minTime >= since && maxTime <= until ? true : null
    },
  }
}

function hasId({ field, id }: Extract<Term, { type: 'id' }>): Condition {
  if (field === 'uid') return byRow(Cost.column, ({ block }, row) => block.uid(row) === id)
  const isWritten = byRow(Cost.column, ({ block, surroundings: { forms } }, row) =>
    forms ? forms.at(block.firstSeq + row)[field === 'pid' ? 'hasPid' : 'hasTid'] : true,
  )
  const isSame =
    field === 'pid'
      ? byProcess(({ pid }) => pid === id)
      : byRange(
          ({ origins }) => origins.tids,
          () => [id, id],
        )
  return every([isSame, isWritten])
}

/** `com.example.app` is not named by `com.example.apples` or `com.example.app.debug`, but is by its own classes. */
function namesApp(app: string): Condition {
  const whole = new RegExp(`(?<![\\w.])${escapeStringRegexp(app)}(?!\\w|(\\.[a-z_]\\w*)+(?![\\w.]))`)
  return every([messageContains(app, true), byMessage((message) => whole.test(message))])
}

const REGEX_CONDITIONS = { tag: tagMatches, message: messageMatches, line: lineMatches }

function hasText(term: TextTerm, matchCase: boolean): Condition {
  const { field, mode, text, span } = term
  if (field === 'package' || field === 'process') {
    return byProcess(processTest(term, matchCase), mode === 'regex' ? undefined : nameGrams(text, matchCase))
  }
  if (mode === 'regex')
    return REGEX_CONDITIONS[field](compileRegex(text, { matchCase, span, onMessages: field !== 'tag' }))
  if (field === 'tag') return tagHas(mode, text, matchCase)
  const contains = (field === 'line' ? lineContains : messageContains)(text, matchCase)
  if (mode === 'contains') return contains
  return every([contains, (field === 'line' ? byLine : byMessage)(plainTest(mode, text, matchCase))])
}

function meetsQuery(query: Query, options: FilterOptions): Condition {
  const { matchCase, app, capturedBuffers } = options
  switch (query.type) {
    case 'and':
      return every(query.parts.map((part) => meetsQuery(part, options)))
    case 'or':
      return some(query.parts.map((part) => meetsQuery(part, options)))
    case 'not':
      return not(meetsQuery(query.part, options))
    case 'text':
      return hasText(query, matchCase)
    case 'level':
      return byPriority(priorityOf(query.level), query.andAbove ? NO_LIMIT : priorityOf(query.level))
    case 'id':
      return hasId(query)
    case 'age':
      return byRange(
        ({ stamps }) => stamps.loggedAt,
        ({ surroundings }) => [surroundings.now - query.milliseconds, NO_LIMIT],
      )
    case 'buffer':
      if (!capturedBuffers.includes(query.buffer)) {
        const captured = capturedBuffers.join(', ')
        throw new QueryError(messages.bufferNotCaptured({ buffer: query.buffer, captured }), query.span)
      }
      return inBuffer(query.buffer)
    case 'mine':
      if (app === null) throw new QueryError(messages.mineNeedsApp(), query.span)
      return some([inApp(app), every([byPriority(priorityOf('E'), NO_LIMIT), namesApp(app)])])
    case 'crash':
      return byRange(
        ({ origins }) => origins.crashFlags,
        () => [1, 1],
      )
    case 'stacktrace':
      return every([some([messageContains('at ', true), messageContains(' pc ', true)]), byMessage(hasStackFrames)])
    case 'name':
      return ALWAYS
  }
}

function meetsParameter(parameter: Parameter): Condition {
  switch (parameter.type) {
    case 'buffer':
      return inBuffer(parameter.buffer)
    case 'tag':
      return tagHas('equals', parameter.tag, true)
    case 'keyword':
      return messageContains(parameter.keyword, true, true)
    case 'threadtime':
      return some(parameter.patterns.map((pattern) => threadtimeMatches(compileThreadtimeRegex(pattern))))
  }
}

function meetsAll(query: Query, options: FilterOptions): Condition {
  const { also = [], onlyPackage } = options
  const inPackage = onlyPackage === undefined ? ALWAYS : inApp(onlyPackage)
  return every([inPackage, meetsQuery(query, options), ...also.map(meetsParameter)])
}

const MAX_RECENT = 6
/** So that automata keep their states from task to task, and from one device's log to the next, whose span differs. */
const recent = new Map<string, Condition>()

/** Throws a QueryError for a query that cannot be run. */
export function entryCondition(query: Query, { span, ...options }: FilterOptions): Condition {
  const key = JSON.stringify([query, options])
  const condition = recent.get(key) ?? meetsAll(query, options)
  recent.delete(key)
  recent.set(key, condition)
  for (const oldest of [...recent.keys()].slice(0, -MAX_RECENT)) recent.delete(oldest)
  return span ? every([inSpan(span), condition]) : condition
}
