// What the panel has of DSH's page when it is a tab there. The other side is apps/dsh/src/client/main.ts.
import { createStore } from '../ui/state/store.ts'

export type Look = { theme: string; language: string }

/** Only a page of our own origin may frame the panel. */
export const isInDsh = parent !== window

/** This is true in DSH's tab, and in the window that was opened from there. */
export const isServedByDsh = location.pathname.endsWith('/droiddeck/')

const fragment = new URLSearchParams(location.hash.slice(1))
const theme = fragment.get('theme')
const language = fragment.get('language')

/** DSH's theme and language, from the address of its tab or of the window that was opened from there. */
export const lookInUrl: Look | null = theme && language ? { theme, language } : null

/** DSH's current theme and language, or null outside DSH. */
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

/** The text goes after what the user has typed in DSH's message box, and is not sent. */
export function addToDraft(text: string): void {
  parent.postMessage({ type: 'droiddeck.draft', text }, location.origin)
}
