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
  if (` ${trimmed} `.includes(` ${term} `)) return trimmed
  // Two terms on one key that stand side by side mean either, which would widen it.
  const [added] = allTerms(parseQuery(term))
  const sharesKey = allTerms(parseQuery(trimmed)).some(
    (other) => added && 'field' in added && 'field' in other && other.field === added.field,
  )
  return sharesKey && !term.startsWith('-') ? `(${trimmed}) ${term}` : `${trimmed} ${term}`
}
