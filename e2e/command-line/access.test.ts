import { once } from 'node:events'
import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { request } from 'node:http'
import { join } from 'node:path'
import { afterAll, beforeAll, expect, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'

let deck: DroidDeck
let url: URL
let token: string

beforeAll(async () => {
  deck = await DroidDeck.create()
  url = new URL((await deck.serve('--demo')).url)
  token = url.hash.replace('#token=', '')
})
afterAll(() => deck[Symbol.asyncDispose]())

const UPGRADE = {
  connection: 'Upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': '13',
  'sec-websocket-key': 'AAAAAAAAAAAAAAAAAAAAAA==',
}

async function status(path, headers = {}) {
  const outgoing = request(new URL(path, url), { headers, agent: false }).end()
  const [response, socket] = await Promise.race([once(outgoing, 'response'), once(outgoing, 'upgrade')])
  ;(socket ?? response).destroy()
  return response.statusCode
}

test('the page and /healthz need no token, and the page may load nothing from elsewhere', async () => {
  expect([await status('/'), await status('/healthz')]).toEqual([200, 200])
  expect((await fetch(url)).headers.get('content-security-policy')).toContain("script-src 'self'")
})

test('anything else needs the token in a header: not in a cookie, nor in the query', async () => {
  const path = '/trpc/logs.queries'
  expect(await status(path, { authorization: `Bearer ${token}` })).toBe(200)
  for (const headers of [{}, { authorization: 'Bearer wrong' }, { cookie: `token=${token}` }]) {
    expect(await status(`${path}?token=${token}`, headers)).toBe(401)
    expect(await status(`/trpc?token=${token}`, { ...UPGRADE, ...headers })).toBe(401)
  }
  for (const path of ['/other', '/staged/any?name=a']) expect(await status(path)).toBe(401)
  expect(
    await status('/trpc', {
      ...UPGRADE,
      origin: url.origin,
      'sec-websocket-protocol': `droiddeck, droiddeck.token.${token}`,
    }),
  ).toBe(101)
})

test.each([
  { host: 'evil.example' },
  { host: '127.0.0.1.evil.example' },
  { origin: 'http://evil.example' },
  { origin: 'http://127.0.0.1:1' },
  { origin: 'null' },
])('%j gets 403 everywhere, even with the token', async (foreign) => {
  const headers = { ...foreign, authorization: `Bearer ${token}` }
  const statuses = [
    await status('/', headers),
    await status('/healthz', headers),
    await status('/trpc/logs.queries', headers),
    await status('/trpc', { ...UPGRADE, ...headers }),
  ]
  expect(statuses).toEqual([403, 403, 403, 403])
})

test('a body that is not JSON gets a coded error with no stack, and the server goes on', async () => {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const response = await fetch(new URL('/trpc/shell.run', url), { method: 'POST', headers, body: '{' })
  expect([response.status, (await response.json()).error.data]).toEqual([
    400,
    { code: 'ARGS_INVALID', httpStatus: 400, span: null, faults: [] },
  ])
  expect(await status('/healthz')).toBe(200)
})

test.runIf(process.platform === 'linux')(
  "the browser's command line gets a code that works once, and not the token",
  async () => {
    await using opening = await DroidDeck.create()
    const browser = join(opening.home, 'browser')
    const opened = join(opening.home, 'opened')
    writeFileSync(browser, `#!/bin/sh\necho "$1" >${opened}\n`, { mode: 0o755 })
    Object.assign(opening.env, { BROWSER: browser, PATH: '/usr/bin:/bin' })
    const served = new URL((await opening.serve()).url)
    await expect.poll(() => existsSync(opened) && readFileSync(opened, 'utf8')).toMatch(/#launch=\w+\n/)
    const headers = { authorization: `Bearer ${readFileSync(opened, 'utf8').trim().split('=')[1]}` }
    const redeem = () => fetch(new URL('/launch', served), { method: 'POST', headers })
    expect((await fetch(new URL('/trpc/logs.queries', served), { headers })).status).toBe(401)
    expect(served.hash).toBe(`#token=${(await (await redeem()).json()).token}`)
    expect((await redeem()).status).toBe(401)
  },
)

test('a request past the limit is told the limit', async () => {
  const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' }
  const body = JSON.stringify({ command: 'cat', stdin: 'x'.repeat(2 ** 26) })
  const { error } = await (await fetch(new URL('/trpc/shell.run', url), { method: 'POST', headers, body })).json()
  expect(error).toMatchObject({ message: expect.stringContaining('64 MB'), data: { code: 'LIMIT_EXCEEDED' } })
})
