import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { type Config, createPrivateFolder } from '@droiddeck/core'
import { findServer, type ServerKind, serveLocalSocket, socketPath } from '@droiddeck/server/local-socket'
import type { WebServer } from '@droiddeck/server/web'
import { type Core, configFrom, interruption, type SharedFlags, startCore, VERSION } from './runtime.ts'

export interface ServeFlags extends SharedFlags {
  host: string
  port?: number
  open: boolean
}

const AGENT_ELSEWHERE =
  "An MCP agent has a DroidDeck of its own. Once it has made a call, its requests show in that one's panel, whose URL is in the MCP client's log. Reconnect the client to bring it here."

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import('open')
  // Over SSH or in a container there is no browser, and the printed URL is all that is needed.
  const opener = await open(url).catch(() => null)
  opener?.on('error', () => undefined)
}

export interface Serving extends Core, Pick<WebServer, 'url' | 'launchUrl'> {}

/** Starts core with the panel and the local socket. */
export async function startServing(
  config: Config,
  kind: ServerKind,
  { host, port }: Pick<ServeFlags, 'host' | 'port'>,
): Promise<Serving> {
  await createPrivateFolder(config.dataDir)
  const core = await startCore(config, 'staying')
  const closers = [core.close]
  const close = async (): Promise<void> => {
    for (const closeOne of closers.toReversed()) await closeOne()
  }
  try {
    // Loaded here, so that the other commands start without Express.
    const { serveWeb } = await import('@droiddeck/server/web')
    const panelDir = fileURLToPath(new URL('panel', import.meta.url))
    const web = await serveWeb({ context: core.context, panelDir, host, port })
    closers.push(web.close)
    closers.push(await serveLocalSocket(socketPath(VERSION, config, kind), core.context.services))
    return { context: core.context, url: web.url, launchUrl: web.launchUrl, close }
  } catch (error) {
    await close()
    throw error
  }
}

export async function serve(flags: ServeFlags): Promise<void> {
  const config = await configFrom(flags)
  const stopped = once(interruption(), 'abort')
  const serving = await startServing(config, 'serve', flags)
  console.log(`DroidDeck is running at ${serving.url}`)
  const agentsOwn = await findServer(socketPath(VERSION, config, 'mcp'))
  agentsOwn?.destroy()
  if (agentsOwn) console.error(AGENT_ELSEWHERE)
  if (flags.open) await openInBrowser(serving.launchUrl)
  await stopped
  await serving.close()
}
