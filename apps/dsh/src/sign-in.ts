// The sign-in for a DSH that has no login. It gives a bearer token and no cookie: a browser sends a cookie to every
// port of localhost, where on a phone any app can listen.
import { createHash, randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

const newSecret = (): string => randomBytes(24).toString('hex')
const digest = (secret: string): string => createHash('sha256').update(secret).digest('hex')

export class SignIns {
  readonly #folder: string
  readonly #show: (code: string) => void
  #codeDigest = ''

  /** `folder` has an empty file for each token, named by its digest, so an agent that reads it learns no token. */
  constructor(folder: string, show: (code: string) => void) {
    this.#folder = folder
    this.#show = show
    this.#renewCode()
  }

  has(token: string): boolean {
    return existsSync(join(this.#folder, digest(token)))
  }

  /** Trades the code for a token. A code works once, so the next browser's is shown in its place. */
  redeem(code: string): string | null {
    if (digest(code) !== this.#codeDigest) return null
    const token = newSecret()
    mkdirSync(this.#folder, { recursive: true, mode: 0o700 })
    writeFileSync(join(this.#folder, digest(token)), '')
    this.#renewCode()
    return token
  }

  #renewCode(): void {
    const code = newSecret()
    this.#codeDigest = digest(code)
    this.#show(code)
  }
}
