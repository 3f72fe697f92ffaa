import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { errorText, personAt } from '@droiddeck/core'
import { encodeMessages } from '@droiddeck/messages'
import type { Access } from '@droiddeck/server/access'
import type { App } from '@droiddeck/server/app'
import { loginAccess, signInAccess } from './access.ts'
import type { ProfileFaults } from './faults.ts'
import { type Host, type HostServices, warn } from './host.ts'
import { homeOf, type Runtime } from './runtime.ts'
import { SignIns } from './sign-in.ts'

const BASE = '/droiddeck'
const NOT_STARTED = "DroidDeck did not start. DSH's terminal says why."

type WebHost = Host & Pick<HostServices, 'webServer' | 'connection'>

function accessFor(host: WebHost): Access {
  const { connection, webServer } = host
  if (connection.requestRejection) return loginAccess(connection.requestRejection.bind(connection))
  const showLink = (code: string): void =>
    console.log(`DroidDeck sign-in, once for each browser: http://127.0.0.1:${webServer.port}${BASE}/#launch=${code}`)
  return signInAccess(new SignIns(join(homeOf(host), 'storages', 'droiddeck', 'sign-ins'), showLink))
}

async function startApp(runtime: Runtime, faults: ProfileFaults, access: Access): Promise<App> {
  // Loaded here, so that the headless profile does without Express.
  const [{ createApp }, { rpcChannel }] = await Promise.all([import('@droiddeck/server/app'), import('./rpc.ts')])
  const services = await runtime.services()
  const context = { services, caller: personAt('DSH', homedir(), services.config.defaultSerial) }
  const panelDir = fileURLToPath(new URL('panel', import.meta.url))
  const app = createApp({ context, panelDir, base: BASE, access })
  app.routes.get('/faults', (_, response) => void response.json(encodeMessages(faults.messages)))
  app.routes.use(rpcChannel(context, faults))
  return app
}

/** The panel, tRPC and the RPC channel, on DSH's own port. */
export function mountWeb(host: WebHost, runtime: Runtime, faults: ProfileFaults): void {
  const access = accessFor(host)
  const starting = startApp(runtime, faults, access)
  // A bad config has been reported already.
  starting.catch(
    (error: unknown) => error === runtime.config || warn(`the Devices tab did not start. ${errorText(error)}`),
  )
  host.effect(() =>
    host.webServer.register({
      kind: 'prefix',
      path: BASE,
      handler(request, response) {
        starting
          .then((app) => app.request(request, response))
          .catch((error: unknown) => {
            // A browser sends no token when it loads a page, so the terminal has to tell it.
            const text = access.isAuthorized(request) ? errorText(error) : NOT_STARTED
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
