/** Where the panel keeps the token of its sign-in. This page has the same origin, and so the same storage. */
const TOKEN_KEY = 'droiddeck.token'

/**
 * `connection.rpc.call` takes no headers, so the token is added to the page's requests for `base` here. Gives the
 * function that ends that.
 */
export function signRequests(base: string): () => void {
  const unsigned = globalThis.fetch
  const signed: typeof fetch = (resource, options) => {
    const isOurs = !(resource instanceof Request) && URL.parse(resource, document.baseURI)?.href.startsWith(base)
    const token = isOurs && localStorage.getItem(TOKEN_KEY)
    if (!token) return unsigned(resource, options)
    const headers = new Headers(options?.headers)
    headers.set('authorization', `Bearer ${token}`)
    return unsigned(resource, { ...options, headers })
  }
  globalThis.fetch = signed
  return () => {
    // Another plugin may have wrapped it since.
    if (globalThis.fetch === signed) globalThis.fetch = unsigned
  }
}
