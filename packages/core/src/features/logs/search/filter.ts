import {
  allTerms,
  bufferId,
  hasStackFrames,
  isAppUid,
  type LogBuffer,
  positiveTerms,
  priorityOf,
  type Query,
  QueryError,
} from '@droiddeck/android'
import escapeStringRegexp from 'escape-string-regexp'
import { messages } from '../messages.ts'
import type { LogBlock } from '../ring/block.ts'
import type { Marker } from '../ring/markers.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { lineContains, messageContains } from './contains.ts'
import { checkRegexTotal, compileRegex, requiredWords } from './regex.ts'
import { byColumn, every, type Narrow, not, type Selection, some } from './selection.ts'
import {
  appOf,
  byLine,
  byMessage,
  byProcess,
  byTag,
  byThreadtime,
  processTest,
  type TextTerm,
  textTest,
} from './text-terms.ts'

export interface FilterOptions {
  matchCase: boolean
  /** What `package:mine` means. */
  app: string | null
  capturedBuffers: readonly LogBuffer[]
  /** Conditions from outside the query language, such as a tool's parameters. */
  also?: readonly Narrow[]
  /** Keeps this package alone, and shows its processes' starts and ends. */
  onlyPackage?: string
  /** Device times, both included. */
  span?: { since: number; until: number }
  /** For an agent, which neither reads nor finds the commands and URLs that the device logged. */
  cutsTypedInput?: boolean
}

type ProcessTest = (process: LoggedProcess) => boolean

const atLeast = (priority: number): Narrow => byColumn((block, row) => (block.priorities[row] ?? 0) >= priority)

/** A query made ready to run over blocks. Making one throws a QueryError for a query that cannot be run. */
export class LogFilter {
  /** Whether naming a process or dating a backlog later can change which rows match. */
  readonly isRevisable: boolean
  /** The age that every matching row is under. Infinite unless the query sets one. */
  readonly maxAge: number
  readonly #options: FilterOptions
  readonly #narrow: Narrow
  readonly #ages: number[]
  readonly #showsProcess: ProcessTest
  /** What the process of every matching entry must pass. */
  readonly #requiredOfProcess: ProcessTest[]

  constructor(query: Query, options: FilterOptions) {
    this.#options = options
    const terms = allTerms(query)
    checkRegexTotal(terms)
    const { also = [], onlyPackage, span } = options
    const inPackage: ProcessTest[] = onlyPackage === undefined ? [] : [(process) => appOf(process) === onlyPackage]
    const inSpan = span
      ? [byColumn((block, row) => block.time(row) >= span.since && block.time(row) <= span.until)]
      : []
    this.#narrow = every([...inSpan, ...inPackage.map(byProcess), this.#compile(query), ...also])

    const conjuncts = query.type === 'and' ? query.parts : [query]
    const required = (part: Query): ProcessTest[] =>
      part.type === 'and' ? part.parts.flatMap(required) : [this.#processTest(part) ?? []].flat()
    this.#requiredOfProcess = [...inPackage, ...required(query)]
    const ageOf = (part: Query): number[] => (part.type === 'age' ? [part.milliseconds] : [])
    this.#ages = terms.flatMap(ageOf)
    this.maxAge = Math.min(...conjuncts.flatMap(ageOf))
    this.isRevisable = inPackage.length > 0 || also.length > 0 || terms.some((term) => term.type !== 'level')

    // Starts and ends of every process would drown a narrow query, so they show for the processes it asks about.
    const asked =
      inPackage.length > 0 ? inPackage : positiveTerms(query).flatMap((term) => this.#processTest(term) ?? [])
    const isUnfiltered =
      asked.length + also.length === 0 && terms.every(({ type }) => type === 'age' || type === 'name')
    this.#showsProcess = (process) => isUnfiltered || asked.some((test) => test(process))
  }

  get dependsOnTime(): boolean {
    return this.#ages.length > 0
  }

  get cutsTypedInput(): boolean {
    return this.#options.cutsTypedInput === true
  }

  /** The stamp before which no row can match. */
  get since(): number {
    return this.#options.span?.since ?? Number.NEGATIVE_INFINITY
  }

  /** Whether any of a block's rows has passed an `age:` between two times. */
  hasAged(block: LogBlock, then: number, now: number): boolean {
    const earlier = Math.min(then, now)
    const later = Math.max(then, now)
    const gapEnds = [...block.markers.values()].flatMap((marker) => (marker.kind === 'gap' ? marker.endedAt : []))
    const oldest = Math.min(block.loggedAt[0] ?? 0, ...gapEnds)
    const newest = Math.max(block.loggedAt[block.rowCount - 1] ?? 0, ...gapEnds)
    return this.#ages.some((age) => newest >= earlier - age && oldest < later - age)
  }

  /** Sets the mask to the rows that match, markers included. It is given as all ones. */
  async select(selection: Selection): Promise<void> {
    const { block, from, mask, now } = selection
    const markers = [...block.markers].filter(([row]) => row >= from && row < from + mask.length)
    for (const [row] of markers) mask[row - from] = 0
    await this.#narrow(selection)
    for (const [row, marker] of markers) {
      const isShown = this.#shows(marker, block, row, now) && (await this.#mayHideMatch(marker, selection))
      if (isShown) mask[row - from] = 1
      if (selection.pacer.isDue) await selection.pacer.pause()
    }
  }

  /** A gap shows under any query, unless what is known of its lines rules them out. */
  async #mayHideMatch(marker: Marker, selection: Selection): Promise<boolean> {
    if (marker.kind !== 'gap' || marker.process === null) return true
    const { process, repeatedSeq } = marker
    const repeatedRow = (repeatedSeq ?? -1) - selection.block.firstSeq
    if (repeatedSeq !== null && repeatedRow >= 0) {
      const mask = Buffer.of(1)
      await this.#narrow({ ...selection, from: repeatedRow, mask })
      return mask[0] === 1
    }
    // The system's lines may be about any app, and a process without a name may yet be the one that is asked for.
    return !isAppUid(process.uid) || process.name === null || this.#requiredOfProcess.every((test) => test(process))
  }

  #shows(marker: Marker, block: LogBlock, row: number, now: number): boolean {
    const until = this.#options.span?.until ?? Number.POSITIVE_INFINITY
    const time = block.time(row)
    if (marker.kind === 'gap') {
      const isInSpan = marker.to >= this.since && (marker.from ?? Math.min(time, marker.to)) <= until
      return !marker.isWithdrawn && isInSpan && marker.endedAt >= now - this.maxAge
    }
    if (time < this.since || time > until || (block.loggedAt[row] ?? 0) < now - this.maxAge) return false
    return !('process' in marker) || this.#showsProcess(marker.process)
  }

  #processTest(term: Query): ProcessTest | null {
    if (term.type === 'mine') return (process) => appOf(process) === this.#options.app
    if (term.type === 'id' && term.field !== 'tid') return (process) => process[term.field as 'pid' | 'uid'] === term.id
    const isAboutProcess = term.type === 'text' && (term.field === 'package' || term.field === 'process')
    return isAboutProcess ? processTest(term, this.#options.matchCase) : null
  }

  #compile(query: Query): Narrow {
    const { matchCase, app, capturedBuffers } = this.#options
    switch (query.type) {
      case 'and':
        return every(query.parts.toSorted((a, b) => costOf(a) - costOf(b)).map((part) => this.#compile(part)))
      case 'or':
        return some(query.parts.map((part) => this.#compile(part)))
      case 'not':
        return not(this.#compile(query.part))
      case 'text':
        return compileTextTerm(query, matchCase)
      case 'level': {
        const priority = priorityOf(query.level)
        return query.andAbove ? atLeast(priority) : byColumn((block, row) => block.priorities[row] === priority)
      }
      case 'id':
        return byColumn((block, row, { forms }) => {
          if (block.header(row)[query.field] !== query.id) return false
          if (!forms || query.field === 'uid') return true
          return forms.at(block.firstSeq + row)[query.field === 'pid' ? 'hasPid' : 'hasTid']
        })
      case 'age':
        return byColumn((block, row, { now }) => (block.loggedAt[row] ?? 0) >= now - query.milliseconds)
      case 'buffer': {
        if (!capturedBuffers.includes(query.buffer)) {
          const captured = capturedBuffers.join(', ')
          throw new QueryError(messages.bufferNotCaptured({ buffer: query.buffer, captured }), query.span)
        }
        const id = bufferId(query.buffer)
        return byColumn((block, row) => block.header(row).buffer === id)
      }
      case 'mine':
        if (app === null) throw new QueryError(messages.mineNeedsApp(), query.span)
        return some([byProcess((process) => appOf(process) === app), every([atLeast(priorityOf('E')), namesApp(app)])])
      case 'crash':
        return byColumn((block, row) => block.crashFlags[row] === 1)
      case 'stacktrace':
        return every([some([messageContains('at ', true), messageContains(' pc ', true)]), byMessage(hasStackFrames)])
      case 'name':
        return () => undefined
    }
  }
}

function compileTextTerm(term: TextTerm, matchCase: boolean): Narrow {
  const { field, mode, text } = term
  if (field === 'package' || field === 'process') return byProcess(processTest(term, matchCase))
  if (field === 'tag') return byTag(textTest(term, matchCase))
  const contains = (part: string): Narrow => (field === 'line' ? lineContains : messageContains)(part, matchCase)
  if (mode === 'contains') return contains(text)
  const exactly = (field === 'line' ? byLine : byMessage)(textTest(term, matchCase))
  const parts = mode === 'equals' ? [text] : requiredWords(text)
  return parts ? every([some(parts.map(contains)), exactly]) : exactly
}

/** As `logcat | grep -E` would. `^` and `$` also match at each line of the message alone. */
export function threadtimeMatches(pattern: string): Narrow {
  const test = compileRegex(`(?m)${pattern}`, { matchCase: true, onMessages: true })
  const exactly = some([byMessage(test), byThreadtime(test)])
  const words = requiredWords(pattern)
  return words ? every([some(words.map((word) => messageContains(word, true, true))), exactly]) : exactly
}

/** `com.example.app` is not named by `com.example.apples` or `com.example.app.debug`, but is by its own classes. */
function namesApp(app: string): Narrow {
  const whole = new RegExp(`(?<![\\w.])${escapeStringRegexp(app)}(?!\\w|(\\.[a-z_]\\w*)+(?![\\w.]))`)
  return every([messageContains(app, true), byMessage((message) => whole.test(message))])
}

/** Cheap terms go first, so that the costly ones see fewer rows. */
function costOf(query: Query): number {
  const costs = allTerms(query).map((term) => {
    if (term.type !== 'text' || (term.field !== 'line' && term.field !== 'message'))
      return term.type === 'stacktrace' ? 2 : 0
    return term.mode === 'contains' ? 1 : 3
  })
  return Math.max(0, ...costs)
}
