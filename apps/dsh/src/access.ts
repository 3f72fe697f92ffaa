import type { IncomingMessage } from 'node:http'
import { type Access, presentedToken } from '@droiddeck/server/access'
import { messages } from './messages.ts'
import type { SignIns } from './sign-in.ts'

const LOOPBACK_HOST = /^(localhost|127(\.\d{1,3}){3}|\[::1\])(:\d+)?$/i
const LOOPBACK_PEER = /^(::1|(::ffff:)?127(\.\d{1,3}){3})$/

/** A peer can claim any Host, and DSH may listen on every interface, so the peer's own address counts too. */
function isLoopbackAndSameOrigin({ headers, socket }: IncomingMessage): boolean {
  const { host = '', origin } = headers
  const isSameOrigin =
    headers['sec-fetch-site'] !== 'cross-site' &&
    (origin === undefined || URL.parse(origin)?.host === host.toLowerCase())
  return LOOPBACK_PEER.test(socket.remoteAddress ?? '') && LOOPBACK_HOST.test(host) && isSameOrigin
}

/** DSH checks nothing on a plugin's routes. Later releases offer the check that guards their own API. */
export function loginAccess(rejection: (request: IncomingMessage) => number | undefined): Access {
  return {
    isOurs: (request) => (rejection(request) ?? 401) === 401,
    isAuthorized: (request) => rejection(request) === undefined,
    redeemLaunchCode: () => null,
    unauthorized: messages.notLoggedIn(),
  }
}

/** For a DSH with no login, whose port every local program can reach. */
export function signInAccess(signIns: Pick<SignIns, 'has' | 'redeem'>): Access {
  return {
    isOurs: isLoopbackAndSameOrigin,
    isAuthorized: (request) => signIns.has(presentedToken(request)),
    redeemLaunchCode: (request) => signIns.redeem(presentedToken(request)),
    unauthorized: messages.notSignedIn(),
  }
}
