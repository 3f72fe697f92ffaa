import { once } from 'node:events'
import { createServer } from 'node:http'
import { join } from 'node:path'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startCore, temporaryFolder } from '../../core/test/core.ts'
import { tokenAccess } from './access.ts'
import { createApp } from './app.ts'

const WITH_TOKEN = { authorization: 'Bearer token' }

/** Mounted as inside DSH, with the data in a hidden folder, as it is on Linux. */
async function serveVideo() {
  const { context, services, workspace } = await startCore([], { dataDir: join(temporaryFolder(), '.local') })
  const access = tokenAccess('token', 'launch', '127.0.0.1')
  const app = createApp({ context, access, panelDir: workspace, base: '/droiddeck' })
  const server = createServer(app.request).listen(0, '127.0.0.1')
  onTestFinished(() => server.close().closeAllConnections())
  await once(server, 'listening')
  const page = `http://127.0.0.1:${server.address().port}/droiddeck/`
  const save = async () => (await services.artifacts.save(context.caller, 'video.mp4', '0123456789')).id
  const id = await save()
  const get = (path, headers) => fetch(new URL(path, page), { headers })
  return { id, save, get, link: services.artifacts.links.to(id) }
}

test('a link serves a range without the token, and never as a page', async () => {
  const { get, link } = await serveVideo()
  const response = await get(link, { range: 'bytes=2-4' })
  expect(response.status).toBe(206)
  expect(await response.text()).toBe('234')
  expect(Object.fromEntries(response.headers)).toMatchObject({
    'content-type': 'video/mp4',
    'content-disposition': 'attachment',
    'content-security-policy': 'sandbox',
    'cache-control': 'no-store',
  })
  expect((await get(link, { range: 'bytes=20-' })).status).toBe(416)
})

test('without a link it takes the token', async () => {
  const { get, id } = await serveVideo()
  expect((await get(`artifacts/${id}`)).status).toBe(401)
  expect(await (await get(`artifacts/${id}`, WITH_TOKEN)).text()).toBe('0123456789')
  expect((await get('artifacts/..%2Fdroiddeck.db', WITH_TOKEN)).status).toBe(404)
})

test('a link opens no other file, and nothing after an hour', async () => {
  const { get, link, id, save } = await serveVideo()
  expect((await get(link.replace(id, await save()))).status).toBe(401)
  expect((await get(link.replace('expires=', 'expires=9'))).status).toBe(401)
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 3_600_001 })
  onTestFinished(() => vi.useRealTimers())
  expect((await get(link)).status).toBe(401)
})

test('a request without the token is refused alike, even if its id cannot be decoded', async () => {
  const { get } = await serveVideo()
  const response = await get('artifacts/%E0%A4%A')
  expect(response.status).toBe(401)
  expect(await response.json()).toMatchObject({ error: { code: 'UNAUTHORIZED' } })
})
