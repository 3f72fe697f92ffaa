import { messages } from './messages.ts'
import { parseTerm, QueryError, type Term } from './terms.ts'
import { type QueryKey, type TextToken, type Token, tokenizeQuery } from './tokens.ts'

export type Query = Term | { type: 'and' | 'or'; parts: Query[] } | { type: 'not'; part: Query }

export const MAX_QUERY_LENGTH = 2000
const MAX_DEPTH = 32
const MAX_TERMS = 100

/** `field` is set on a lone positive term, the only kind that juxtaposition joins by OR. */
interface Operand {
  query: Query
  field?: QueryKey
}

function join(type: 'and' | 'or', parts: Query[]): Query {
  return parts.length === 1 && parts[0] ? parts[0] : { type, parts }
}

/** True when all parts are; with no parts, for everything. */
export function allOf(parts: readonly Query[]): Query {
  return join(
    'and',
    parts.flatMap((part) => (part.type === 'and' ? part.parts : [part])),
  )
}

class Parser {
  readonly #tokens: Token[]
  #next = 0

  constructor(text: string) {
    this.#tokens = tokenizeQuery(text)
  }

  parse(): Query {
    const query = this.#juxtaposed(0)
    const stray = this.#tokens[this.#next]
    if (stray) throw new QueryError(messages.closesNothing(), stray)
    return query
  }

  #juxtaposed(depth: number): Query {
    const groups = new Map<QueryKey | Operand, Query[]>()
    while (this.#next < this.#tokens.length && this.#tokens[this.#next]?.type !== ')') {
      const operand = this.#chain('|', () => this.#chain('&', () => this.#operand(depth)))
      const group = operand.field ?? operand
      groups.set(group, [...(groups.get(group) ?? []), operand.query])
    }
    return allOf([...groups.values()].map((alternatives) => join('or', alternatives)))
  }

  #chain(operator: '|' | '&', operand: () => Operand): Operand {
    const first = operand()
    const parts = [first.query]
    while (this.#tokens[this.#next]?.type === operator) {
      this.#next++
      parts.push(operand().query)
    }
    return parts.length === 1 ? first : { query: join(operator === '|' ? 'or' : 'and', parts) }
  }

  #operand(depth: number): Operand {
    const previous = this.#tokens[this.#next - 1]
    const token = this.#tokens[this.#next++]
    if (!token || token.type === ')')
      throw new QueryError(messages.termMustFollow({ operator: previous?.type ?? '' }), previous)
    switch (token.type) {
      case '-':
        return { query: { type: 'not', part: this.#operand(depth).query } }
      case '(':
        return { query: this.#group(token, depth + 1) }
      case 'key': {
        const value = this.#tokens[this.#next++]
        if (value?.type !== 'value') throw new QueryError(messages.needsValue({ key: token.key }), token)
        const query = parseTerm(token, closed(value))
        return query.type === 'mine' ? { query } : { query, field: token.key }
      }
      case 'value':
      case 'word': {
        const { text, start, end } = closed(token)
        return { query: { type: 'text', field: 'line', mode: 'contains', text, span: { start, end } } }
      }
      default:
        throw new QueryError(messages.needsTerms({ operator: token.type }), token)
    }
  }

  #group(open: Token, depth: number): Query {
    if (depth > MAX_DEPTH) throw new QueryError(messages.tooDeep({ most: MAX_DEPTH }), open)
    const first = this.#next
    const query = this.#juxtaposed(depth)
    const close = this.#tokens[this.#next++]
    if (!close) throw new QueryError(messages.groupNotClosed(), open)
    if (this.#next === first + 1) throw new QueryError(messages.emptyGroup(), { ...open, end: close.end })
    return query
  }
}

function closed(token: TextToken): TextToken {
  if (!token.closed) throw new QueryError(messages.quoteNotClosed(), token)
  return token
}

/** Throws a QueryError for a malformed query. Regular expressions are checked by whoever runs them. */
export function parseQuery(text: string): Query {
  if (text.length > MAX_QUERY_LENGTH) {
    const excess = { start: MAX_QUERY_LENGTH, end: text.length }
    throw new QueryError(messages.tooLong({ most: MAX_QUERY_LENGTH }), excess)
  }
  const query = new Parser(text).parse()
  const excess = allTerms(query)[MAX_TERMS]
  if (excess) throw new QueryError(messages.tooManyTerms({ most: MAX_TERMS }), excess.span)
  return query
}

export function allTerms(query: Query): Term[] {
  if (query.type === 'not') return allTerms(query.part)
  return 'parts' in query ? query.parts.flatMap(allTerms) : [query]
}

/** The terms that ask for something, as opposed to ruling it out. */
export function positiveTerms(query: Query): Term[] {
  if (query.type === 'not') return []
  return 'parts' in query ? query.parts.flatMap(positiveTerms) : [query]
}

/** A query that names packages itself is not narrowed to the chosen app as well. */
export function namesPackage(query: Query): boolean {
  return positiveTerms(query).some((term) => term.type === 'mine' || (term.type === 'text' && term.field === 'package'))
}
