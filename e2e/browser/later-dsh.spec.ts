// The built plugin in a stand-in for DSH 0.2, whose page reaches it through a proxy.
import { once } from 'node:events'
import { mkdtempSync, readFileSync, rmSync } from 'node:fs'
import { createServer, request as forward } from 'node:http'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Simulator } from '@droiddeck/simulator'
import { entry } from '../support/entries.ts'
import { expect, quietPhone, rowWith, test } from './fixtures.ts'

const DIST = new URL('../../dist/', import.meta.url)
const COOKIE = 'dsh-auth=signed'

async function listen(stack, server) {
  await once(server.listen(0, '127.0.0.1'), 'listening')
  stack.defer(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}

/** DSH's server, which lets in only its own origin with its login cookie. */
async function startHost(stack, adbPort) {
  const home = mkdtempSync(join(tmpdir(), 'later-dsh-'))
  stack.defer(() => rmSync(home, { recursive: true, force: true }))
  const server = createServer()
  const origin = await listen(stack, server)
  const requestRejection = ({ headers }) =>
    (headers.origin ?? origin) !== origin ? 403 : headers.cookie === COOKIE ? undefined : 401
  const route = (event) => (registered) => server.on(event, registered.handler) && (() => null)
  const host = {
    tools: { register: () => () => null },
    connection: { requestRejection },
    webServer: { register: route('request'), registerUpgrade: route('upgrade') },
    get: (name) => (name === 'dshHomePath' ? () => home : undefined),
    inject: (names, use) => names.includes('webServer') && use(host),
    effect: (start) => stack.defer(start()),
    on: () => null,
  }
  const before = process.env.ADB_SERVER_SOCKET
  process.env.ADB_SERVER_SOCKET = `tcp:127.0.0.1:${adbPort}`
  await (await import(new URL('dsh.mjs', DIST).href)).apply(host, { adbPath: join(home, 'no-adb') })
  if (before === undefined) delete process.env.ADB_SERVER_SOCKET
  else process.env.ADB_SERVER_SOCKET = before
  return { server, origin }
}

/** Of React, the tab needs only enough to be drawn once. */
const pageWith = (transport) => `<!doctype html><body style="height: 95vh"><script>
  globalThis.__DSH_TRANSPORT__ = ${JSON.stringify(transport)}
  const react = {
    createElement: (tag, { title, src }) => Object.assign(document.createElement(tag), { title, src, width: 1200, height: 700 }),
    useState: (first) => [first()], useRef: () => ({}), useEffect() {},
  }
  globalThis.__ModuleLoader__ = { load: ({ factory }) => factory(() => react).apply({
    effect: (start) => start(),
    theme: { getTheme: () => ({ active: { colorScheme: 'light' } }) },
    locale: { getLocale: () => ({ active: 'en' }) },
    slots: { inject: (_, register) => register(), register: (_, Tab) => document.body.append(Tab({ useInput: () => '' })) },
  }) }
</script><script>${readFileSync(new URL('dsh-client.js', DIST), 'utf8')}</script>`

/** Serves the page at `mount`, and forwards the HTTP requests below it as apps/desktop/src/web-document.ts does. */
function proxy(target, mount, page) {
  return createServer((incoming, response) => {
    if (incoming.url === mount) return void response.setHeader('content-type', 'text/html; charset=utf-8').end(page)
    if (!incoming.url.startsWith(mount)) return void response.writeHead(404).end()
    const { host: _host, origin: _origin, ...headers } = incoming.headers
    const options = { method: incoming.method, headers: { ...headers, cookie: COOKIE } }
    const outgoing = forward(`${target}/${incoming.url.slice(mount.length)}`, options, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    )
    incoming.pipe(outgoing.on('error', () => response.destroy()))
  })
}

/** The Desktop app's hook on a WebSocket's handshake gives it the server's own origin and the cookie. */
const logIn = (incoming, origin) => Object.assign(incoming.headers, { origin, cookie: COOKIE })

const HOSTINGS = {
  'in the Desktop app, which forwards no WebSocket': async (stack, { server, origin }) => {
    server.prependListener('upgrade', (incoming) => logIn(incoming, origin))
    return `${await listen(stack, proxy(origin, '/', pageWith({ streamBaseUrl: origin })))}/`
  },
  'under a path': async (stack, { server, origin }) => {
    const front = proxy(origin, '/lab/dsh/', pageWith(undefined)).on('upgrade', (incoming, socket, head) => {
      if (!incoming.url.startsWith('/lab/dsh/')) return void socket.destroy()
      incoming.url = incoming.url.slice('/lab/dsh'.length)
      logIn(incoming, origin)
      server.emit('upgrade', incoming, socket, head)
    })
    return `${await listen(stack, front)}/lab/dsh/`
  },
}

for (const [where, serve] of Object.entries(HOSTINGS)) {
  test(`the tab streams the log ${where}`, async ({ page }) => {
    await using stack = new AsyncDisposableStack()
    const phone = quietPhone('phone')
    const adb = stack.adopt(await Simulator.start([phone]), (started) => started.close())
    await page.goto(await serve(stack, await startHost(stack, adb.address.port)))
    phone.device.log(entry('live in a later DSH'))
    await expect(rowWith(page.frameLocator('iframe'), 'live in a later DSH')).toBeVisible()
    await page.goto('about:blank')
  })
}
