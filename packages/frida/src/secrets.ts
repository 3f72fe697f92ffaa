const HIDDEN = '[hidden]'

/** What must not come back from a worker. */
export interface Secrets {
  /** Tokens and whole addresses. */
  everywhere: readonly string[]
  /** Such as a host's name, which in an app's own data is no secret of ours. */
  inErrors: readonly string[]
}

export function hidden(text: string, secrets: readonly string[]): string {
  return secrets
    .toSorted((a, b) => b.length - a.length)
    .reduce((rest, secret) => (secret ? rest.replaceAll(secret, HIDDEN) : rest), text)
}

export function hiddenWithin(value: unknown, secrets: readonly string[]): unknown {
  if (secrets.length === 0) return value
  if (typeof value === 'string') return hidden(value, secrets)
  if (Array.isArray(value)) return value.map((item) => hiddenWithin(item, secrets))
  if (value === null || typeof value !== 'object') return value
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [hidden(key, secrets), hiddenWithin(item, secrets)]),
  )
}
