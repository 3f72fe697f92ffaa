const STORAGE_KEY = 'droiddeck.token'

/** Storage belongs to one origin, port included, so a link opened in another tab works and no other server sees it. */
export const storedToken = (): string => localStorage.getItem(STORAGE_KEY) ?? ''

/** Takes the token, or a launch code to trade for it, out of the URL. Says whether the URL had either. */
export async function adoptToken(): Promise<boolean> {
  const fragment = new URLSearchParams(location.hash.slice(1))
  const [launchCode, given] = [fragment.get('launch'), fragment.get('token')]
  if (!launchCode && !given) return false
  history.replaceState(null, '', location.pathname + location.search)
  const response = launchCode
    ? await fetch('launch', { method: 'POST', headers: { authorization: `Bearer ${launchCode}` } })
    : null
  const token = response?.ok ? ((await response.json()) as { token: string }).token : given
  // Anything else could not be sent in a header.
  if (token && /^\w+$/.test(token)) localStorage.setItem(STORAGE_KEY, token)
  return true
}
