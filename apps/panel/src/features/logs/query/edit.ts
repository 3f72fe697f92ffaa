import { allTerms, parseQuery, QueryError } from '@droiddeck/android'

export function errorIn(query: string): QueryError | null {
  try {
    parseQuery(query)
    return null
  } catch (error) {
    if (error instanceof QueryError) return error
    throw error
  }
}

/** The query, narrowed by one more term. */
export function narrowed(query: string, term: string): string {
  const trimmed = query.trim()
  if (trimmed === '' || errorIn(trimmed)) return term
  const [added] = allTerms(parseQuery(term))
  const onSameKey = allTerms(parseQuery(trimmed)).filter(
    (other) => added && 'field' in added && 'field' in other && other.field === added.field,
  )
  if (onSameKey.length === 1 && ` ${trimmed} `.includes(` ${term} `) && !trimmed.includes('|')) return trimmed
  // Two terms on one key that stand side by side mean either, which would widen it.
  return onSameKey.length > 0 && !term.startsWith('-') ? `(${trimmed}) ${term}` : `${trimmed} ${term}`
}
