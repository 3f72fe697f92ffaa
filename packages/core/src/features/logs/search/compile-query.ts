import { allOf, allTerms, type LogBuffer, parseQuery, type Query, QueryError } from '@droiddeck/android'
import { RE2JS } from 're2js'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import type { LogQuery } from '../store/searches.ts'
import type { Parameter } from './entry-condition.ts'
import { LogFilter } from './filter.ts'
import { fromGrepPattern } from './grep-pattern.ts'
import { compileThreadtimeRegex } from './regex/compile.ts'

/** A tool's caller sees no underline, so the message says where the fault is. */
function inField<T>(field: string, work: () => T): T {
  try {
    return work()
  } catch (error) {
    if (!(error instanceof QueryError)) throw error
    const { wording: fault, span } = error
    const wording = span
      ? messages.faultAtCharacter({ field, character: span.start + 1, fault })
      : messages.faultInField({ field, fault })
    throw new DroidDeckError('ARGS_INVALID', wording, { span })
  }
}

function threadtime(pattern: string): Parameter {
  compileThreadtimeRegex(pattern)
  return { type: 'threadtime', patterns: [pattern] }
}

/** A pattern matches as plain text and, if it is one, as a regular expression: `onCreate()` and `pid=\d+` both work. */
function textOrPattern(pattern: string): Parameter {
  const quoted = RE2JS.quote(pattern)
  const asText = inField('pattern', () => threadtime(quoted))
  try {
    compileThreadtimeRegex(pattern)
    return { type: 'threadtime', patterns: [...new Set([quoted, pattern])] }
  } catch (error) {
    if (error instanceof QueryError) return asText
    throw error
  }
}

export function compileQuery(where: LogQuery, capturedBuffers: readonly LogBuffer[]): LogFilter {
  const { tag, level, buffer, keyword, filter, pattern } = where
  const { since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = where
  const query = inField('query', () => parseQuery(where.query ?? ''))
  const parts: Query[] = [query]
  if (level) parts.push({ type: 'level', level, andAbove: true })
  const also: Parameter[] = []
  if (buffer) also.push({ type: 'buffer', buffer })
  if (tag) also.push({ type: 'tag', tag })
  if (keyword) also.push({ type: 'keyword', keyword })
  if (filter) also.push(inField('filter', () => threadtime(fromGrepPattern(filter))))
  if (pattern !== undefined) also.push(textOrPattern(pattern))
  const options = {
    matchCase: false,
    app: where.package ?? null,
    onlyPackage: allTerms(query).some((term) => term.type === 'mine') ? undefined : where.package,
    capturedBuffers,
    span: where.since === undefined && where.until === undefined ? undefined : { since, until },
    cutsTypedInput: where.cutsTypedInput,
    also,
  }
  return inField('query', () => new LogFilter(allOf(parts), options))
}
