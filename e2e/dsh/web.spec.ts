import { once } from 'node:events'
import { readdirSync, readFileSync, readlinkSync, writeFileSync } from 'node:fs'
import { get as httpGet } from 'node:http'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { createTRPCClient, createWSClient, wsLink } from '@trpc/client'
import { javaCrash } from '../../packages/core/test/crashes.ts'
import { button, rowWith, screen } from '../browser/fixtures.ts'
import { entry } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { converse, rpc } from './conversation.ts'
import { expect, test } from './fixtures.ts'

const NOTES = 'com.example.notes'

test('the tab streams the log, has a working terminal, comes back to its place, and adds lines to what was typed', async ({
  page,
  lab,
}) => {
  const { panel, url } = await converse(page, lab.dsh({ profile: 'web' }))
  await lab.model.call('adb_shell', { command: 'getprop ro.serialno' })
  await lab.model.say('Ready.')
  await expect(panel.getByRole('complementary', { name: 'latest operations' })).toContainText(
    'Run: getprop ro.serialno',
  )

  lab.device.log(entry('```\nlive in DSH'))
  await page.locator('textarea').fill('Why does this happen?')
  await rowWith(panel, 'live in DSH').locator('.message').click()
  await button(panel, 'Send to the conversation').click()
  await expect(page.locator('textarea')).toHaveValue(
    /^Why does this happen\?\n\nLog lines from the device `phone`.*\n\n````text\n.*```\n.*live in DSH\n````\n$/,
  )

  await panel.getByRole('tab', { name: 'Shell' }).click()
  await panel.locator('.xterm-screen').click()
  await page.keyboard.type('echo typed in DSH\n')
  await expect(screen(panel)).toContainText(/\$ echo typed in DSH\s*typed in DSH/)
  await page.getByRole('tab', { name: 'Chat' }).click()
  await page.getByRole('tab', { name: 'Devices' }).click()
  await expect(screen(panel)).toContainText('typed in DSH')

  const [own] = await Promise.all([
    page.context().waitForEvent('page'),
    panel.getByRole('link', { name: 'Open in its own window' }).click(),
  ])
  await expect(screen(own)).toContainText('typed in DSH')
  expect(own.url()).toContain(`${url}/droiddeck/?`)
})

test("an install is allowed once and rejected once on DSH's card, which the panel cannot answer", async ({
  page,
  lab: { dsh: makeDsh, model, device },
}) => {
  const dsh = makeDsh({ profile: 'web' })
  const { panel, url, token } = await converse(page, dsh)
  const install = async (versionCode) => {
    writeFileSync(join(dsh.workspace, 'app.apk'), await makeApk({ package: NOTES, versionCode }))
    return model.call('adb_install', { apk: 'app.apk' })
  }
  const version = () => device.packages.installed.get(NOTES).versionCode

  const allowed = install(413)
  await expect(
    page.getByText(/A change on Test Phone \(phone\)\.\s+Install com\.example\.notes 413\.0.*app\.apk.*SHA-256/s),
  ).toBeVisible()
  const pending = panel.getByRole('article', { name: 'Approval request' })
  await expect(pending).toContainText('Allow or reject it in DSH.')
  await expect(pending.getByRole('button')).toHaveCount(0)
  class SignedSocket extends WebSocket {
    constructor(address) {
      super(address, ['droiddeck', `droiddeck.token.${token}`])
    }
  }
  const socket = createWSClient({ url: `${url.replace('http', 'ws')}/droiddeck/trpc`, WebSocket: SignedSocket })
  const { activity } = createTRPCClient({ links: [wsLink({ client: socket })] })
  const { pending: waiting } = await new Promise((onData) => activity.approvals.subscribe(undefined, { onData }))
  expect(await activity.answer.mutate({ id: waiting[0].id, allow: true })).toBe(false)
  await socket.close()
  expect(version()).toBe(412)
  await button(page, 'Allow once').click()
  expect(await allowed).toMatch(/^Installed com\.example\.notes 413\.0/)

  const rejected = install(414)
  await button(page, 'Reject').click()
  expect(await rejected).toMatch(/^Error: APPROVAL_DENIED/)
  await expect(pending).toHaveCount(0)
  expect(version()).toBe(413)
})

test("the panel follows DSH's theme and language", async ({ page, lab }) => {
  const { panel } = await converse(page, lab.dsh({ profile: 'web' }))
  await expect(panel.locator('html')).toHaveCSS('color-scheme', 'light')
  await button(page, 'Settings').click()
  await button(page, 'Dark').click()
  await expect(panel.locator('html')).toHaveCSS('color-scheme', 'dark')
  await button(page, 'English').click()
  await page.getByText('中文').click()
  await expect(panel.getByRole('tab', { name: '文件' })).toBeAttached()
  await expect(page.getByRole('tab', { name: '设备' })).toBeAttached()
})

test("DSH's page calls procedures through its own connection, and nobody else's page can", async ({ page, lab }) => {
  // Only a plugin is given the connection, so ours lends it to the test.
  await page.route(/droiddeck\/client\.js/, async (route) => {
    const lend = `const __ModuleLoader__ = { load: ({ id, factory }) => window.__ModuleLoader__.load({ id, factory(require) {
      const plugin = factory(require)
      return { ...plugin, apply(host) { window.pageHost = host; plugin.apply(host) } }
    } }) };`
    await route.fulfill({ contentType: 'text/javascript', body: `{ ${lend} ${await (await route.fetch()).text()} }` })
  })
  const { url, panel } = await converse(page, lab.dsh({ profile: 'web' }))
  const call = (endpoint, payload) =>
    page.evaluate((args) => window.pageHost.get('connection').rpc.call('/droiddeck', ...args), [endpoint, payload])

  expect(await call('adb_devices', {})).toMatchObject({ ok: true, value: { devices: [{ serial: 'phone' }] } })
  expect(await call('adb_shell', { command: 'touch /sdcard/by-rpc' })).toMatchObject({
    ok: true,
    value: { exitCode: 0 },
  })
  await panel.getByRole('tab', { name: 'Activity' }).click()
  await expect(panel.getByRole('tabpanel')).toContainText('touch /sdcard/by-rpc')
  expect(await call('adb_shell', { command: 1 })).toMatchObject({
    ok: false,
    error: { message: expect.stringMatching(/^ARGS_INVALID: command/) },
  })
  expect((await call('constructor', {})).error.message).toMatch(/^TOOL_NOT_FOUND/)

  const touch = { command: 'touch /sdcard/by-stranger' }
  expect((await rpc(url, '/droiddeck/adb_shell', touch, { origin: 'http://example.com' })).status).toBe(403)
  const rebound = httpGet(`${url}/droiddeck/`, { headers: { host: 'example.com' } })
  expect((await once(rebound, 'response'))[0].statusCode).toBe(403)
  rebound.destroy()
  expect(lab.device.storage.find('/sdcard/by-stranger')).toBeUndefined()
})

/** What each of a process's open files is. */
const openFiles = (pid) =>
  readdirSync(`/proc/${pid}/fd`).flatMap((fd) => {
    try {
      return [readlinkSync(`/proc/${pid}/fd/${fd}`)]
    } catch {
      return []
    }
  })

/** The TCP sockets of a process that listen, or lead to the adb server. */
function tcpSockets(pid) {
  const own = new Set(openFiles(pid))
  return readFileSync(`/proc/${pid}/net/tcp`, 'utf8')
    .split('\n')
    .map((line) => line.trim().split(/\s+/))
    .filter((fields) => own.has(`socket:[${fields[9]}]`))
    .map(([, , remote, state]) => (state === '0A' ? 'listening' : Number.parseInt(remote.split(':')[1], 16)))
    .filter((to) => to === 'listening' || to === RIG_ADB_PORT)
}

test('Stop ends a command, and a reload or an exit leaves no socket, file or device process @rig', async ({
  page,
  lab,
}) => {
  const { model } = lab
  await using device = await RigDevice.start()
  const config = { approvalMode: 'allow' }
  const dsh = lab.dsh({ profile: 'web', adbPort: RIG_ADB_PORT, config })
  const { panel } = await converse(page, dsh)
  const left = () => device.processes(/^(\S*\/)?sleep 10\d\d|logcat/)

  await model.call('adb_logcat', { run_in_background: true })
  await model.send(['adb_shell', { command: 'sleep 1001' }])
  await expect.poll(left).toContainEqual('sleep 1001')
  await button(page, /^Stop/).click()
  await expect.poll(left).not.toContainEqual('sleep 1001')

  const startWork = async () => {
    await panel.getByRole('tab', { name: 'Shell' }).click()
    await expect(screen(panel)).toContainText(/[$#]/)
    await panel.locator('.xterm-screen').click()
    await page.keyboard.type('sleep 1002\n')
    await expect.poll(left).toContainEqual('sleep 1002')
  }
  await startWork()
  expect(tcpSockets(dsh.pid)).toContain(RIG_ADB_PORT)

  dsh.configure(config, [{ id: 'droiddeck', disabled: true }])
  await expect.poll(left).toEqual([])
  await expect.poll(() => tcpSockets(dsh.pid)).toEqual(['listening'])
  expect(openFiles(dsh.pid).filter((path) => path.includes('storages/droiddeck'))).toEqual([])

  // A job that ended by itself would wake the agent, and cost a turn of the model.
  expect(model.waiting).toBe(0)

  dsh.configure(config)
  await expect(async () => {
    await page.reload()
    await page.getByRole('tab', { name: 'Devices' }).click({ timeout: 4000 })
  }).toPass()
  await startWork()
  await dsh.stop()
  await expect.poll(left).toEqual([])
  expect(dsh.output).not.toContain('DroidDeck:')
})

test('a crash reaches a background watch, and can be sent to the conversation', async ({ page, lab }) => {
  const { panel } = await converse(page, lab.dsh({ profile: 'web' }))
  expect(await lab.model.call('adb_watch_crash', { run_in_background: true })).toContain('crashes-1')
  lab.device.log(javaCrash(77))
  await expect.poll(() => lab.model.call('job_output', { job_id: 'crashes-1' })).toContain('Editor.save')
  await lab.model.say('It crashed.')
  await panel.getByRole('tab', { name: 'Crashes' }).click()
  await panel.getByRole('list', { name: 'Issues' }).getByRole('button').click()
  await button(panel, 'Send to the conversation').click()
  await expect(page.locator('textarea')).toHaveValue(/^## Crash issue.*Editor\.save/s)
})
