// Where the user is. It lives in the URL, so that a reload or a link comes back to it.
import { useSyncExternalStore } from 'react'
import { isInDsh } from '../backend/dsh-page.ts'
import { createStore } from '../ui/store.ts'

type PlaceKey =
  | 'device'
  | 'tab'
  | 'app'
  | 'query'
  | 'case'
  | 'after'
  | 'line'
  | 'context'
  | 'terminal'
  | 'path'
  | 'rollback'
  | 'file'
  | 'issue'
  | 'crash'
  | 'view'
  | 'recording'
  | 'overlay'
  | 'health'
  | 'alias'
  | 'session'
  | 'beside'
export type Place = Partial<Record<PlaceKey, string | null>>

const FILTER_KEYS: readonly PlaceKey[] = ['device', 'file', 'app', 'query', 'after']

const LAST_PLACE = 'droiddeck.place'

const moves = createStore(null)
addEventListener('popstate', () => moves.set(null))

export const currentPlace = (key: PlaceKey): string | null => new URLSearchParams(location.search).get(key)

export function usePlace(key: PlaceKey): string | null {
  return useSyncExternalStore(moves.subscribe, () => currentPlace(key))
}

/** This page's URL with some keys changed. null or an empty value removes one. */
export function urlOf(changes: Place): string {
  const url = new URL(location.href)
  // A line, and the view of its context, belong to the filter under which it was chosen.
  const isNewFilter = FILTER_KEYS.some((key) => key in changes)
  for (const [key, value] of Object.entries({ ...(isNewFilter && { line: null, context: null }), ...changes })) {
    if (value) url.searchParams.set(key, value)
    else url.searchParams.delete(key)
  }
  return url.href
}

/** `push` is for a step that the browser's Back should undo. */
export function go(changes: Place, mode: 'push' | 'replace' = 'replace'): void {
  // In an iframe, Back is DSH's.
  history[mode === 'push' && !isInDsh ? 'pushState' : 'replaceState'](null, '', urlOf(changes))
  if (isInDsh) sessionStorage.setItem(LAST_PLACE, location.search)
  moves.set(null)
}

/** DSH makes the iframe anew whenever its tab is shown. */
export function returnToLastPlace(): void {
  history.replaceState(null, '', location.pathname + (location.search || (sessionStorage.getItem(LAST_PLACE) ?? '')))
}

/** This page's address, for a link to it. */
export function useOwnUrl(): string {
  return useSyncExternalStore(moves.subscribe, () => location.href)
}
