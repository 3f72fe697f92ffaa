import { namesPackage, parseQuery, positiveTerms } from '@droiddeck/android'
import { useMemo } from 'react'
import { useRouteParam } from '../../routing/route.ts'
import type { Source } from '../../shared/source.ts'
import type { View } from './log-calls.ts'
import { errorIn } from './query/edit.ts'

export interface LogViewChoice {
  /** null while the query is malformed. */
  view: View | null
  /** The chosen app, where it narrows the view without the query saying so. */
  scopedApp: string | null
  /** The texts that the query looks for in messages. */
  soughtTexts: readonly string[]
}

/** The view that the URL describes. A line's context is all lines. */
export function useLogView({ id: device, app, kind }: Source): LogViewChoice {
  const query = useRouteParam('query') ?? ''
  const cleared = useRouteParam('after')
  // A link out of all devices may have brought their list of cursors along.
  const after = kind !== 'all' && cleared?.includes(',') ? null : cleared
  const matchCase = useRouteParam('case') !== null
  const isUnfiltered = useRouteParam('context') !== null
  return useMemo(() => {
    if (errorIn(query)) return { view: null, scopedApp: null, soughtTexts: [] }
    const parsed = parseQuery(query)
    const soughtTexts = positiveTerms(parsed).flatMap((term) =>
      term.type === 'text' && term.mode !== 'regex' && (term.field === 'line' || term.field === 'message')
        ? [term.text]
        : [],
    )
    if (isUnfiltered) return { view: { device, query: '', matchCase }, scopedApp: null, soughtTexts }
    return { view: { device, query, matchCase, app, after }, scopedApp: namesPackage(parsed) ? null : app, soughtTexts }
  }, [device, query, app, after, matchCase, isUnfiltered])
}
