import { once } from 'node:events'
import { fileURLToPath } from 'node:url'
import { createPrivateFolder } from '@droiddeck/core'
import { serveLocalSocket, socketPath } from '@droiddeck/server/local-socket'
import { configFrom, interruption, type SharedFlags, VERSION, withCore } from './runtime.ts'

export interface ServeFlags extends SharedFlags {
  host: string
  port?: number
  open: boolean
}

async function openInBrowser(url: string): Promise<void> {
  const { default: open } = await import('open')
  // Over SSH or in a container there is no browser, and the printed URL is all that is needed.
  const opener = await open(url).catch(() => null)
  opener?.on('error', () => undefined)
}

export async function serve(flags: ServeFlags): Promise<void> {
  const config = await configFrom(flags)
  const stopped = once(interruption(), 'abort')
  await createPrivateFolder(config.dataDir)
  await withCore(config, true, async (context) => {
    // Loaded here, so that the other commands start without Express.
    const { serveWeb } = await import('@droiddeck/server/web')
    const panelDir = fileURLToPath(new URL('panel', import.meta.url))
    const web = await serveWeb({ context, panelDir, host: flags.host, port: flags.port })
    try {
      const stopLocalSocket = await serveLocalSocket(socketPath(VERSION, config), context.services)
      console.log(`DroidDeck is running at ${web.url}`)
      if (flags.open) await openInBrowser(web.launchUrl)
      await stopped
      await stopLocalSocket()
    } finally {
      await web.close()
    }
  })
}
