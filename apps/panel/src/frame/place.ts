// Where the user is. It lives in the URL, so that a reload or a link comes back to it.
import { useSyncExternalStore } from 'react'

type PlaceKey =
  'device' | 'tab' | 'app' | 'query' | 'case' | 'after' | 'line' | 'context' | 'terminal' | 'path' | 'rollback'
export type Place = Partial<Record<PlaceKey, string | null>>

const FILTER_KEYS: readonly PlaceKey[] = ['device', 'app', 'query', 'after']

const listeners = new Set<() => void>()

function subscribe(listener: () => void): () => void {
  listeners.add(listener)
  addEventListener('popstate', listener)
  return () => {
    listeners.delete(listener)
    removeEventListener('popstate', listener)
  }
}

export function usePlace(key: PlaceKey): string | null {
  return useSyncExternalStore(subscribe, () => new URLSearchParams(location.search).get(key))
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
  history[mode === 'push' ? 'pushState' : 'replaceState'](null, '', urlOf(changes))
  for (const listener of listeners) listener()
}
