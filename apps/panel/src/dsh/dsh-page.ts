// What the panel has of DSH's page when it is a tab there. The other side is apps/dsh/src/client/main.ts.
import { createStore } from '../ui/state/store.ts'

export type Look = { theme: string; language: string }

/** Only a page of our own origin may frame the panel. */
export const isInDsh = parent !== window

/** It holds in the panel's own window too. */
export const isServedByDsh = location.pathname.endsWith('/droiddeck/')

const fragment = new URLSearchParams(location.hash.slice(1))
const [theme, language] = [fragment.get('theme'), fragment.get('language')]

/** DSH's look, as the address has it: that of its tab, or of the window opened from there. */
export const lookInUrl: Look | null = theme && language ? { theme, language } : null

/** null outside DSH. */
export const dshLook = createStore(isInDsh ? lookInUrl : null)

/** DSH's Desktop app forwards only HTTP from its own scheme, and names the server that takes WebSockets. */
export function socketBase(): string {
  const server: string | undefined = isInDsh ? Object(parent).__DSH_TRANSPORT__?.streamBaseUrl : undefined
  return server ? new URL('droiddeck/', server).href : document.baseURI
}

export function listenToDsh(): void {
  addEventListener('message', ({ source, origin, data }) => {
    if (source !== parent || origin !== location.origin || data?.type !== 'droiddeck.look') return
    dshLook.set({ theme: String(data.theme), language: String(data.language) })
  })
  parent.postMessage({ type: 'droiddeck.ready' }, location.origin)
}

/** It goes after what the user has typed, and is not sent. */
export function addToDraft(text: string): void {
  parent.postMessage({ type: 'droiddeck.draft', text }, location.origin)
}
