import { createHash, timingSafeEqual } from 'node:crypto'
import type { IncomingMessage } from 'node:http'
import { hostname, networkInterfaces } from 'node:os'
import type { Message } from '@droiddeck/messages'
import { messages } from './messages.ts'

/** A browser cannot set a WebSocket's headers, except for its list of subprotocols. */
const TOKEN_PROTOCOL = 'droiddeck.token.'

export interface Access {
  /** Whether a request is meant for this server and comes from its own page. If not, it gets 403. */
  isOurs(request: IncomingMessage): boolean
  /** If not, it gets 401, unless it asks for a static file or `/healthz`. */
  isAuthorized(request: IncomingMessage): boolean
  /** The token, for the first request that presents the launch code; else null. */
  redeemLaunchCode(request: IncomingMessage): string | null
  /** What a request that gets 401 is told. */
  unauthorized: Message
}

const digest = (text: string): Buffer => createHash('sha256').update(text).digest()

export function presentedToken({ headers }: IncomingMessage): string {
  const protocol = headers['sec-websocket-protocol']?.split(/\s*,\s*/).find((name) => name.startsWith(TOKEN_PROTOCOL))
  return /^Bearer (.+)$/i.exec(headers.authorization ?? '')?.[1] ?? protocol?.slice(TOKEN_PROTOCOL.length) ?? ''
}

export const isWildcard = (host: string): boolean => host === '0.0.0.0' || host === '::'
export const inUrl = (host: string): string => (host.includes(':') ? `[${host}]` : host)

/** The port is not checked, so that the panel works through an SSH tunnel. DNS rebinding can only bring a foreign name. */
function knownHosts(listenHost: string): string[] {
  const addresses = (): string[] =>
    Object.values(networkInterfaces()).flatMap((list) => list?.map(({ address }) => address) ?? [])
  const own = isWildcard(listenHost) ? [hostname(), ...addresses()] : [listenHost]
  return ['localhost', '127.0.0.1', '::1', ...own].map((host) => inUrl(host).toLowerCase())
}

/** Not a cookie: those are shared between localhost's ports, and `adb forward` gives devices such ports. */
export function tokenAccess(token: string, launchCode: string, listenHost: string): Access {
  const presents = (request: IncomingMessage, secret: string): boolean =>
    timingSafeEqual(digest(presentedToken(request)), digest(secret))
  let isLaunched = false
  return {
    isOurs({ headers: { host = '', origin } }) {
      const isKnownHost = knownHosts(listenHost).includes(host.replace(/:\d+$/, '').toLowerCase())
      return isKnownHost && (origin === undefined || origin === `http://${host}`)
    },
    unauthorized: messages.badToken(),
    isAuthorized: (request) => presents(request, token),
    redeemLaunchCode(request) {
      if (isLaunched || !presents(request, launchCode)) return null
      isLaunched = true
      return token
    },
  }
}
