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

/** For a text that was cut, perhaps within a secret. A first character or two tell nothing. */
export function hiddenAtEnd(text: string, secrets: readonly string[]): string {
  for (const secret of secrets)
    for (let length = secret.length - 1; length > 2; length--)
      if (text.endsWith(secret.slice(0, length))) return text.slice(0, -length) + HIDDEN
  return text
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
