import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer, type Server } from 'node:http'
import type { AddressInfo } from 'node:net'
import { type Context, DroidDeckError } from '@droiddeck/core'
import { verbatim } from '@droiddeck/messages'
import { inUrl, isWildcard, tokenAccess } from './access.ts'
import { createApp } from './app.ts'

const DEFAULT_PORT = 7420

export interface WebOptions {
  context: Context
  panelDir: string
  host: string
  /** Unset, it is 7420 if that is free and else any free one. */
  port: number | undefined
}

export interface WebServer {
  /** With the token in its fragment, which a browser sends to no server. */
  url: string
  /** For starting a browser, whose command line other users can read. It works once. */
  launchUrl: string
  close(): Promise<void>
}

async function listen(server: Server, host: string, port: number | undefined): Promise<void> {
  try {
    await once(server.listen(port ?? DEFAULT_PORT, host), 'listening')
  } catch (cause) {
    const isTaken = (cause as NodeJS.ErrnoException).code === 'EADDRINUSE'
    if (isTaken && port === undefined) return listen(server, host, 0)
    const reason = isTaken ? 'the port is in use. Choose another with --port' : (cause as Error).message
    const wording = verbatim(`Cannot listen on ${inUrl(host)}:${port ?? DEFAULT_PORT}: ${reason}.`)
    throw new DroidDeckError('LISTEN_FAILED', wording, { cause })
  }
}

/** The standalone server, which serves people only. */
export async function serveWeb({ context, panelDir, host, port }: WebOptions): Promise<WebServer> {
  const token = randomBytes(24).toString('hex')
  const launchCode = randomBytes(24).toString('hex')
  const app = createApp({ context, panelDir, access: tokenAccess(token, launchCode, host) })
  // An upload takes as long as it takes. A request without the token is answered at its headers.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000 }, app.request).on('upgrade', app.upgrade)
  await listen(server, host, port)
  const origin = `http://${isWildcard(host) ? '127.0.0.1' : inUrl(host)}:${(server.address() as AddressInfo).port}`
  return {
    url: `${origin}/#token=${token}`,
    launchUrl: `${origin}/#launch=${launchCode}`,
    async close() {
      const closed = once(server.close(), 'close')
      app.closeSockets()
      server.closeAllConnections()
      await closed
    },
  }
}
