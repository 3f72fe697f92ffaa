import type { IncomingMessage } from 'node:http'
import type { Access } from '@droiddeck/server/app'
import type { HostServices } from './host.ts'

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
export function hostAccess(connection: HostServices['connection']): Access {
  const refusal = (request: IncomingMessage): number | undefined =>
    connection.requestRejection
      ? connection.requestRejection(request)
      : isLoopbackAndSameOrigin(request)
        ? undefined
        : 403
  return {
    isOurs: (request) => (refusal(request) ?? 401) === 401,
    isAuthorized: (request) => refusal(request) === undefined,
    redeemLaunchCode: () => null,
  }
}
