import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto'

const VALID_MS = 3_600_000

/**
 * A `<video>` or a download cannot send the panel's token, which must not be in a URL. A link carries a signature
 * instead, which opens one artifact, for an hour, in this process.
 */
export class ArtifactLinks {
  readonly #secret = randomBytes(32)

  /** Relative to the panel's page, wherever that is mounted. */
  to(id: string): string {
    const expires = String(Date.now() + VALID_MS)
    return `artifacts/${id}?${new URLSearchParams({ expires, signature: this.#sign(id, expires) })}`
  }

  opens(id: string, query: Record<string, unknown>): boolean {
    const { expires, signature } = query
    if (typeof expires !== 'string' || typeof signature !== 'string') return false
    const given = Buffer.from(signature)
    const expected = Buffer.from(this.#sign(id, expires))
    return given.length === expected.length && timingSafeEqual(given, expected) && Date.now() < Number(expires)
  }

  #sign(id: string, expires: string): string {
    return createHmac('sha256', this.#secret)
      .update(JSON.stringify([id, expires]))
      .digest('base64url')
  }
}
