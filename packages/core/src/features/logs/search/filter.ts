import { allTerms, isAppUid, positiveTerms, priorityOf, type Query } from '@droiddeck/android'
import type { Marker } from '../ring/markers.ts'
import type { LoggedProcess } from '../store/rows.ts'
import type { Condition } from './condition.ts'
import { entryCondition, type FilterOptions } from './entry-condition.ts'
import { checkRegexTotal, expandedSize } from './regex/compile.ts'
import { appOf, processTest } from './text-terms.ts'

type ProcessTest = (process: LoggedProcess) => boolean

/** All that another thread needs to make the same condition. */
export interface FilterSource {
  readonly query: Query
  readonly options: FilterOptions
}

const conjunctsOf = (query: Query): Query[] => (query.type === 'and' ? query.parts.flatMap(conjunctsOf) : [query])
const ageOf = (part: Query): number[] => (part.type === 'age' ? [part.milliseconds] : [])

function leastPriorityOf(part: Query): number | null {
  if (part.type === 'level' && part.andAbove) return priorityOf(part.level)
  return part.type === 'age' || part.type === 'name' ? 1 : null
}

/** A query made ready to run over blocks. Making one throws a QueryError for a query that cannot be run. */
export class LogFilter {
  readonly source: FilterSource
  readonly condition: Condition
  /** How many passes over its text a row can cost at worst. */
  readonly weight: number
  /** Whether naming a process or dating a backlog later can change which rows match. */
  readonly isRevisable: boolean
  /** The age that every matching row is under. Infinite unless the query sets one. */
  readonly maxAge: number
  /** The least priority that matches, if nothing else counts but the span and `maxAge`. */
  readonly leastPriority: number | null
  /** Whose starts and ends it shows. */
  readonly showsProcesses: 'all' | 'some' | 'none'
  readonly #ages: number[]
  readonly #askedProcesses: ProcessTest[]
  /** What the process of every matching entry must pass. */
  readonly #requiredOfProcess: ProcessTest[]

  constructor(query: Query, options: FilterOptions) {
    this.source = { query, options }
    const terms = allTerms(query)
    checkRegexTotal(terms)
    this.condition = entryCondition(query, options)
    const { also = [], onlyPackage } = options
    const patterns = [
      ...terms.flatMap((term) => (term.type === 'text' && term.mode === 'regex' ? term.text : [])),
      ...also.flatMap((parameter) => (parameter.type === 'threadtime' ? parameter.patterns : [])),
    ]
    this.weight = patterns.reduce((sum, pattern) => sum + expandedSize(pattern), 1 + terms.length + also.length)

    const conjuncts = conjunctsOf(query)
    const inPackage: ProcessTest[] = onlyPackage === undefined ? [] : [(process) => appOf(process) === onlyPackage]
    const hasParameters = inPackage.length + also.length > 0
    this.#requiredOfProcess = [...inPackage, ...conjuncts.flatMap((part) => this.#processTest(part) ?? [])]
    this.#ages = terms.flatMap(ageOf)
    this.maxAge = Math.min(...conjuncts.flatMap(ageOf))
    this.isRevisable = hasParameters || terms.some((term) => term.type !== 'level')
    const priorities = conjuncts.map(leastPriorityOf)
    this.leastPriority = hasParameters || priorities.includes(null) ? null : Math.max(1, ...priorities.map(Number))

    // Starts and ends of every process would drown a narrow query, so they show for the processes it asks about.
    this.#askedProcesses =
      inPackage.length > 0 ? inPackage : positiveTerms(query).flatMap((term) => this.#processTest(term) ?? [])
    const isUnfiltered = !hasParameters && terms.every(({ type }) => type === 'age' || type === 'name')
    this.showsProcesses = isUnfiltered ? 'all' : this.#askedProcesses.length > 0 ? 'some' : 'none'
  }

  get dependsOnTime(): boolean {
    return this.#ages.length > 0
  }

  get cutsTypedInput(): boolean {
    return this.source.options.cutsTypedInput === true
  }

  /** The stamp before which no row can match. */
  get since(): number {
    return this.source.options.span?.since ?? Number.NEGATIVE_INFINITY
  }

  /** The stamp after which no row can match. */
  get until(): number {
    return this.source.options.span?.until ?? Number.POSITIVE_INFINITY
  }

  /** Whether any row that was logged from `oldest` to `newest` has passed an `age:` between two times. */
  hasAged(oldest: number, newest: number, then: number, now: number): boolean {
    const earlier = Math.min(then, now)
    const later = Math.max(then, now)
    return this.#ages.some((age) => newest >= earlier - age && oldest < later - age)
  }

  /** `repeatedMatches` is whether the row that an `identical` gap repeats has matched, or null if that is not known. */
  showsMarker(
    marker: Marker,
    { time, loggedAt }: { time: number; loggedAt: number },
    now: number,
    repeatedMatches: boolean | null,
  ): boolean {
    if (marker.kind === 'gap') {
      const isInSpan = marker.to >= this.since && (marker.from ?? Math.min(time, marker.to)) <= this.until
      if (marker.isWithdrawn || !isInSpan || marker.endedAt < now - this.maxAge) return false
      // A gap shows under any query, unless what is known of its lines rules them out.
      return marker.process === null || (repeatedMatches ?? this.#mayBeAskedFor(marker.process))
    }
    if (time < this.since || time > this.until || loggedAt < now - this.maxAge) return false
    if (!('process' in marker) || this.showsProcesses === 'all') return true
    return this.#askedProcesses.some((test) => test(marker.process))
  }

  /** The system's lines may be about any app, and a process without a name may yet be the one that is asked for. */
  #mayBeAskedFor(process: LoggedProcess): boolean {
    return !isAppUid(process.uid) || process.name === null || this.#requiredOfProcess.every((test) => test(process))
  }

  #processTest(term: Query): ProcessTest | null {
    const { app, matchCase } = this.source.options
    if (term.type === 'mine') return (process) => appOf(process) === app
    if (term.type === 'id' && term.field !== 'tid') return (process) => process[term.field as 'pid' | 'uid'] === term.id
    const isAboutProcess = term.type === 'text' && (term.field === 'package' || term.field === 'process')
    return isAboutProcess ? processTest(term, matchCase) : null
  }
}
