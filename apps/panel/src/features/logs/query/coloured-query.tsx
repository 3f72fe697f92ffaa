import { type Span, tokenizeQuery } from '@droiddeck/android'
import type { ReactElement } from 'react'

const CLASS_OF_TOKEN: Record<string, string> = { key: 'key', value: 'value', word: '', '-': 'negation' }

export function ColouredQuery({ query, fault }: { query: string; fault?: Span | null }): ReactElement {
  const tokens = tokenizeQuery(query)
  const edges = [0, query.length, ...[...tokens, ...(fault ? [fault] : [])].flatMap(({ start, end }) => [start, end])]
  const cuts = [...new Set(edges)].sort((a, b) => a - b)
  return (
    <span className="coloured-query">
      {cuts.slice(0, -1).map((start, index) => {
        const covers = (span: Span): boolean => span.start <= start && start < span.end
        const type = tokens.find(covers)?.type
        return (
          <span
            key={start}
            className={type && (CLASS_OF_TOKEN[type] ?? 'operator')}
            data-fault={(fault && covers(fault)) || undefined}
          >
            {query.slice(start, cuts[index + 1])}
          </span>
        )
      })}
    </span>
  )
}
