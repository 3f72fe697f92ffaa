import { setMaxListeners } from 'node:events'
import { type IncomingMessage, STATUS_CODES } from 'node:http'
import type { Duplex } from 'node:stream'
import { appRouter, type Context, DroidDeckError } from '@droiddeck/core'
import type { TRPCError } from '@trpc/server'
import { createExpressMiddleware } from '@trpc/server/adapters/express'
import { applyWSSHandler } from '@trpc/server/adapters/ws'
import express, { type Express } from 'express'
import helmet from 'helmet'
import { WebSocketServer } from 'ws'
import type { Access } from './access.ts'
import { artifactRoute } from './artifact-route.ts'
import { errorBody, wantsMessageIds } from './error-body.ts'
import { messages } from './messages.ts'
import { stagedFiles } from './staged-files.ts'

/** adb_shell takes 32 MB of stdin, which grows as JSON. */
export const MAX_REQUEST_BYTES = 64 * 1024 * 1024
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024

export interface AppOptions {
  context: Context
  access: Access
  /** The built panel. */
  panelDir: string
  /** The path under which it is mounted, such as `/droiddeck`. */
  base?: string
}

/** The panel and tRPC, ready to be put on any HTTP server. */
export interface App {
  request: Express
  /** For further routes, behind the same checks. */
  routes: Express
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void
  closeSockets(): void
}

export function requestTooLarge(): DroidDeckError {
  return new DroidDeckError('LIMIT_EXCEEDED', messages.requestTooLarge({ megabytes: MAX_REQUEST_BYTES / 2 ** 20 }))
}

/** Callers are shown an error's cause, and tRPC gives this one none. */
function nameTheLimit({ error }: { error: TRPCError }): void {
  if (error.code === 'PAYLOAD_TOO_LARGE') Object.assign(error, { cause: requestTooLarge() })
}

/** DSH's Desktop app shows the page under a scheme of its own, where 'self' does not cover this server's WebSocket. */
function ownSocket({ headers: { host = '' } }: IncomingMessage): string {
  return /^[\w.-]+(:\d+)?$/.test(host) ? `ws://${host}` : ''
}

export function createApp({ context, access, panelDir, base = '' }: AppOptions): App {
  const refusals = {
    401: { code: 'UNAUTHORIZED', wording: access.unauthorized },
    403: { code: 'FORBIDDEN', wording: messages.foreignOrigin() },
  }
  const request = express()
  request.use(
    helmet({
      // The server speaks plain HTTP, and nothing may come from elsewhere. xterm needs inline styles.
      contentSecurityPolicy: {
        directives: {
          connectSrc: ["'self'", ownSocket],
          upgradeInsecureRequests: null,
          fontSrc: ["'self'"],
          styleSrc: ["'self'", "'unsafe-inline'"],
        },
      },
      strictTransportSecurity: false,
    }),
  )
  const requiring =
    (check: 'isOurs' | 'isAuthorized', status: keyof typeof refusals): express.RequestHandler =>
    (incoming, response, next) => {
      if (access[check](incoming)) next()
      else response.status(status).json(errorBody(incoming, refusals[status]))
    }
  request.use(requiring('isOurs', 403))
  request.get('/healthz', (_, response) => void response.json({ ok: true }))
  request.use('/artifacts', artifactRoute(context, access))
  // Otherwise each query would first be looked for on the disk.
  request.get(/^(?!\/trpc\/)/, express.static(panelDir))
  request.post('/launch', (incoming, response, next) => {
    const token = access.redeemLaunchCode(incoming)
    if (token) response.json({ token })
    else next()
  })
  request.use(requiring('isAuthorized', 401))
  request.use('/staged', stagedFiles(context.services.files))
  request.use(
    '/trpc',
    createExpressMiddleware({
      router: appRouter,
      createContext: ({ req }) => ({ ...context, wantsMessageIds: wantsMessageIds(req) }),
      maxBodySize: MAX_REQUEST_BYTES,
      onError: nameTheLimit,
    }),
  )

  const sockets = new WebSocketServer({
    noServer: true,
    maxPayload: MAX_MESSAGE_BYTES,
    handleProtocols: (offered) => offered.has('droiddeck') && 'droiddeck',
  })
  applyWSSHandler({
    wss: sockets,
    router: appRouter,
    createContext({ req, res: socket }) {
      const closed = new AbortController()
      setMaxListeners(0, closed.signal)
      socket.once('close', () => closed.abort())
      return { ...context, socketClosed: closed.signal, wantsMessageIds: wantsMessageIds(req) }
    },
    keepAlive: { enabled: true, pingMs: 30_000, pongWaitMs: 30_000 },
  })

  return {
    request: base ? express().disable('x-powered-by').use(base, request) : request,
    routes: request,
    upgrade(incoming, socket, head) {
      const isTrpc = incoming.url?.split('?')[0] === `${base}/trpc`
      const status = !access.isOurs(incoming) ? 403 : !access.isAuthorized(incoming) ? 401 : isTrpc ? null : 404
      if (status === null) {
        sockets.handleUpgrade(incoming, socket, head, (client) => sockets.emit('connection', client, incoming))
        return
      }
      // Node leaves an upgraded socket without a listener for errors, so a reset here would end the process.
      socket.on('error', () => socket.destroy())
      socket.end(`HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\nConnection: close\r\nContent-Length: 0\r\n\r\n`, () =>
        socket.destroy(),
      )
    },
    closeSockets() {
      for (const client of sockets.clients) client.terminate()
    },
  }
}
