const STORAGE_KEY = 'droiddeck.token'

/** Storage belongs to one origin, port included, so a link opened in another tab works and no other server sees it. */
export const storedToken = (): string => localStorage.getItem(STORAGE_KEY) ?? ''

/** Calls `listener` when another window of this origin stores a token. */
export function onTokenStored(listener: () => void): void {
  addEventListener('storage', ({ key }) => key === STORAGE_KEY && listener())
}

/** Stores the link's token, or trades its launch code for one. Returns whether that gave a token. */
export async function adoptLink(link: string): Promise<boolean> {
  const fragment = new URLSearchParams(link.split('#')[1])
  const launchCode = fragment.get('launch')
  const response = launchCode
    ? await fetch('launch', { method: 'POST', headers: { authorization: `Bearer ${launchCode}` } })
    : null
  const token = response?.ok ? ((await response.json()) as { token: string }).token : fragment.get('token')
  // A token with other characters could not be sent in a header.
  if (!token || !/^\w+$/.test(token)) return false
  localStorage.setItem(STORAGE_KEY, token)
  return true
}

/** Takes the token, or a launch code to trade for it, out of the URL. Returns whether the URL had either. */
export async function adoptToken(): Promise<boolean> {
  const { hash } = location
  const fragment = new URLSearchParams(hash.slice(1))
  if (!fragment.get('launch') && !fragment.get('token')) return false
  history.replaceState(null, '', location.pathname + location.search)
  await adoptLink(hash)
  return true
}
