import { allOf, allTerms, bufferId, type LogBuffer, parseQuery, type Query, QueryError } from '@droiddeck/android'
import { RE2JS } from 're2js'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import { messageContains } from '../search/contains.ts'
import { LogFilter, threadtimeMatches } from '../search/filter.ts'
import { byColumn, type Narrow, some } from '../search/selection.ts'
import { byTag } from '../search/text-terms.ts'
import type { LogQuery } from '../store/searches.ts'
import { fromGrepPattern } from './grep-pattern.ts'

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

/** A pattern matches as plain text and, if it is one, as a regular expression: `onCreate()` and `pid=\d+` both work. */
function patternMatches(pattern: string): Narrow {
  const asText = inField('pattern', () => threadtimeMatches(RE2JS.quote(pattern)))
  try {
    return some([asText, threadtimeMatches(pattern)])
  } catch (error) {
    if (error instanceof QueryError) return asText
    throw error
  }
}

function inBuffer(buffer: LogBuffer): Narrow {
  const id = bufferId(buffer)
  return byColumn((block, row) => block.header(row).buffer === id)
}

/** `also` has conditions that no caller can put into a query. */
export function compileQuery(where: LogQuery, capturedBuffers: readonly LogBuffer[], also: Narrow[] = []): LogFilter {
  const { tag, level, buffer, keyword, filter, pattern } = where
  const { since = Number.NEGATIVE_INFINITY, until = Number.POSITIVE_INFINITY } = where
  const query = inField('query', () => parseQuery(where.query ?? ''))
  const parts: Query[] = [query]
  if (level) parts.push({ type: 'level', level, andAbove: true })
  const options = {
    matchCase: false,
    app: where.package ?? null,
    onlyPackage: allTerms(query).some((term) => term.type === 'mine') ? undefined : where.package,
    capturedBuffers,
    span: where.since === undefined && where.until === undefined ? undefined : { since, until },
    cutsTypedInput: where.cutsTypedInput,
    also: [
      ...also,
      ...(buffer ? [inBuffer(buffer)] : []),
      ...(tag ? [byTag((candidate) => candidate === tag)] : []),
      ...(keyword ? [messageContains(keyword, true, true)] : []),
      ...(filter ? [inField('filter', () => threadtimeMatches(fromGrepPattern(filter)))] : []),
      ...(pattern === undefined ? [] : [patternMatches(pattern)]),
    ],
  }
  return inField('query', () => new LogFilter(allOf(parts), options))
}
