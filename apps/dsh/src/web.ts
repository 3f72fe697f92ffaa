import { homedir } from 'node:os'
import { fileURLToPath } from 'node:url'
import { errorText, personAt } from '@droiddeck/core'
import type { App } from '@droiddeck/server/app'
import { hostAccess } from './access.ts'
import { type Host, type HostServices, warn } from './host.ts'
import type { Runtime } from './runtime.ts'

const BASE = '/droiddeck'

type WebHost = Host & Pick<HostServices, 'webServer' | 'connection'>

async function startApp(host: WebHost, runtime: Runtime): Promise<App> {
  // Loaded here, so that the headless profile does without Express.
  const [{ createApp }, { rpcChannel }] = await Promise.all([import('@droiddeck/server/app'), import('./rpc.ts')])
  const services = await runtime.services()
  const context = { services, caller: personAt('DSH', homedir(), services.config.defaultSerial) }
  const panelDir = fileURLToPath(new URL('panel', import.meta.url))
  const app = createApp({ context, panelDir, base: BASE, access: hostAccess(host.connection) })
  app.routes.use(rpcChannel(context))
  return app
}

/** The panel, tRPC and the RPC channel, on DSH's own port. */
export function mountWeb(host: WebHost, runtime: Runtime): void {
  const starting = startApp(host, runtime)
  // Each request is told why.
  starting.catch(() => null)
  host.effect(() =>
    host.webServer.register({
      kind: 'prefix',
      path: BASE,
      handler(request, response) {
        starting
          .then((app) => app.request(request, response))
          .catch((error: unknown) => {
            const text = hostAccess(host.connection).isAuthorized(request) ? errorText(error) : ''
            response.writeHead(503, { 'content-type': 'text/plain; charset=utf-8', refresh: '3' }).end(text)
          })
          .catch((error: unknown) => warn(errorText(error)))
      },
    }),
  )
  host.effect(() =>
    host.webServer.registerUpgrade({
      path: `${BASE}/trpc`,
      handler(request, socket, head) {
        socket.on('error', () => socket.destroy())
        starting.then((app) => app.upgrade(request, socket, head)).catch(() => socket.destroy())
      },
    }),
  )
  // Open sockets would outlive the plugin.
  host.effect(
    () => () =>
      starting.then(
        (app) => app.closeSockets(),
        () => null,
      ),
  )
}
