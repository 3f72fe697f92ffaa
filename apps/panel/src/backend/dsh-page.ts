// What the panel has of DSH's page when it is a tab there. The other side is apps/dsh/src/client/main.ts.
import { useSyncExternalStore } from 'react'

interface Look {
  theme: string | null
  language: string | null
}

/** Only a page of our own origin may frame the panel. */
export const isInDsh = parent !== window

const fragment = new URLSearchParams(location.hash.slice(1))
let look: Look | null = isInDsh ? { theme: fragment.get('theme'), language: fragment.get('language') } : null
const listeners = new Set<() => void>()

export const dshLook = (): Look | null => look

export function onLookChange(listener: () => void): () => void {
  listeners.add(listener)
  return () => listeners.delete(listener)
}

/** null outside DSH. */
export const useDshLook = (): Look | null => useSyncExternalStore(onLookChange, dshLook)

export function listenToDsh(): void {
  addEventListener('message', ({ source, origin, data }) => {
    if (source !== parent || origin !== location.origin || data?.type !== 'droiddeck.look') return
    look = { theme: String(data.theme), language: String(data.language) }
    for (const listener of listeners) listener()
  })
  parent.postMessage({ type: 'droiddeck.ready' }, location.origin)
}

/** It goes after what the user has typed, and is not sent. */
export function addToDraft(text: string): void {
  parent.postMessage({ type: 'droiddeck.draft', text }, location.origin)
}
