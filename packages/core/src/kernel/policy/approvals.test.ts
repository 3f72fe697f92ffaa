import { existsSync, mkdirSync, readFileSync, rmdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { expect, onTestFinished, test, vi } from 'vitest'
import { ending, openPanel, phone, startCore, startWithPhone, temporaryFolder } from '../../../test/core.ts'
import { agentIn, appRouter } from '../../index.ts'
import { ANSWER_WITHIN_MS, GRANT_MS } from './approvals.ts'

const TOUCH = { command: 'touch /sdcard/mark' }
const STOP = { operation: 'stop', package: 'com.example.notes' }
const isTouched = ({ storage }) => storage.find('/sdcard/mark') !== undefined

function skippableTime() {
  vi.useFakeTimers({ shouldAdvanceTime: true, advanceTimeDelta: 5, toFake: ['Date', 'setTimeout', 'clearTimeout'] })
  onTestFinished(() => vi.useRealTimers())
}

test("an agent's read runs unasked, and its change waits for a person each time", async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  expect(await core.agent('adb_shell', { command: 'getprop ro.serialno' })).toMatchObject({ stdout: 'phone\n' })
  for (const _ of [1, 2]) {
    core.device.storage.remove('/sdcard/mark')
    const call = core.agent('adb_shell', { ...TOUCH, stdin: 'hunter2' })
    expect(await panel.question()).toMatchObject({
      caller: `agent (${core.workspace})`,
      device: { serial: 'phone' },
      details: [{ values: [TOUCH.command] }, { values: ['hunter2'] }],
    })
    expect(isTouched(core.device)).toBe(false)
    await panel.allow()
    expect(await call).toMatchObject({ exitCode: 0 })
    expect(isTouched(core.device)).toBe(true)
  }
  expect(core.operations().map(({ effect, approval, outcome }) => [effect, approval, outcome])).toEqual([
    ['read', 'not-needed', 'ok'],
    ['change', 'allowed', 'ok'],
    ['change', 'allowed', 'ok'],
  ])
  expect(JSON.stringify(core.operations())).not.toContain('hunter2')
})

test('a denial carries its reason, the first answer counts, and the device is untouched', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const call = ending(core.agent('adb_shell', TOUCH))
  const { id } = await panel.question()
  expect(await panel.deny('Use the emulator')).toBe(true)
  expect(core.services.approvals.answer(id, { allow: true })).toBe(false)
  expect(await call).toEqual({ code: 'APPROVAL_DENIED', message: expect.stringContaining('Use the emulator') })
  expect(isTouched(core.device)).toBe(false)
  expect(core.operations()).toMatchObject([{ approval: 'denied', outcome: 'refused' }])
})

test('with no panel open the call fails at once, and says what would allow it', async () => {
  const core = await startWithPhone()
  expect(await ending(core.agent('adb_shell', TOUCH))).toEqual({
    code: 'APPROVAL_UNAVAILABLE',
    message: expect.stringContaining('approvalMode: {change: allow}'),
  })
  expect(isTouched(core.device)).toBe(false)
  expect(core.operations()).toMatchObject([{ approval: 'unavailable', outcome: 'refused' }])
})

test('five minutes without an answer is a refusal, and a cancelled request vanishes', async () => {
  const core = await startWithPhone()
  skippableTime()
  const panel = openPanel(core)
  const late = ending(core.agent('adb_shell', TOUCH))
  const { id } = await panel.question()
  await vi.advanceTimersByTimeAsync(ANSWER_WITHIN_MS)
  expect(await late).toMatchObject({ code: 'APPROVAL_DENIED' })
  expect(core.services.approvals.answer(id, { allow: true })).toBe(false)

  const cancel = new AbortController()
  const cancelled = ending(core.agent('adb_shell', TOUCH, 'json', cancel.signal))
  await panel.question()
  cancel.abort()
  expect(await cancelled).toMatchObject({ code: 'CANCELLED' })
  await expect.poll(() => panel.pending).toEqual([])
  expect(isTouched(core.device)).toBe(false)
  expect(core.operations().map(({ approval, outcome }) => [approval, outcome])).toEqual([
    ['expired', 'refused'],
    ['withdrawn', 'refused'],
  ])
})

test('allowing an interaction covers that agent on that device for 15 minutes, and no change', async () => {
  const core = await startCore([phone('a'), phone('b')])
  const panel = openPanel(core)
  const isAsked = async (call) => {
    const ended = ending(call)
    await panel.deny()
    return (await ended).code === 'APPROVAL_DENIED'
  }
  const onA = { ...STOP, serial: 'a' }
  const together = [core.agent('adb_app', onA), core.agent('adb_app', onA)]
  await expect.poll(() => panel.pending.length).toBe(2)
  await panel.allow()
  await Promise.all([...together, core.agent('adb_app', onA)])
  expect(
    core
      .operations()
      .map(({ approval }) => approval)
      .sort(),
  ).toEqual(['allowed', 'granted', 'granted'])

  expect(await isAsked(core.agent('adb_app', { ...STOP, serial: 'b' }))).toBe(true)
  expect(await isAsked(core.callAs(agentIn('/elsewhere', null))('adb_app', onA))).toBe(true)
  expect(await isAsked(core.agent('adb_app', { ...onA, operation: 'clear' }))).toBe(true)
  expect(await isAsked(core.agent('adb_app', { ...onA, operation: 'launch', url: 'https://example.com' }))).toBe(true)

  core.services.approvals.revoke(panel.grants[0].id)
  await Promise.all([core.agent('adb_app', onA), panel.allow()])
  vi.spyOn(Date, 'now').mockReturnValue(Date.now() + GRANT_MS)
  onTestFinished(() => vi.restoreAllMocks())
  expect(await isAsked(core.agent('adb_app', onA))).toBe(true)
})

test.each([
  ['allow', 'ok', 'ok'],
  ['deny', 'POLICY_DENIED', 'POLICY_DENIED'],
  [{ interact: 'allow' }, 'ok', 'APPROVAL_UNAVAILABLE'],
  [{ interact: 'deny', change: 'allow' }, 'POLICY_DENIED', 'ok'],
])('approvalMode %j binds agents, and neither people nor reads', async (approvalMode, interaction, change) => {
  const core = await startWithPhone({ approvalMode })
  expect((await ending(core.agent('adb_app', STOP))).code ?? 'ok').toBe(interaction)
  expect((await ending(core.agent('adb_shell', TOUCH))).code ?? 'ok').toBe(change)
  expect(isTouched(core.device)).toBe(change === 'ok')
  expect(await core.agent('adb_shell', { command: 'id -u' })).toMatchObject({ stdout: '2000\n' })
  expect(await core.call('adb_shell', TOUCH)).toMatchObject({ exitCode: 0 })
})

test.each([
  ['adb_connect', { host: '127.0.0.1:1' }],
  ['adb_disconnect', {}],
  ['adb_pair', { host: '127.0.0.1:1', code: '123456' }],
  ['adb_reconnect', {}],
  ['adb_logcat', { clear: true }],
  ['adb_app', { operation: 'uninstall', package: 'com.example.notes' }],
  ['adb_app', { operation: 'grant', package: 'com.example.notes', permission: 'CAMERA' }],
  ['adb_file', { operation: 'push', localPath: 'a', devicePath: '/sdcard/a' }],
  ['adb_file', { operation: 'rm', devicePath: '/sdcard/Documents/Groceries.txt' }],
  ['adb_screencap', { outPath: '/sdcard/other.png' }],
  ['adb_operation_ledger', { command: 'mark-good', package: 'com.example.notes' }],
])('%s %j is a change', async (name, input) => {
  const core = await startWithPhone({ approvalMode: { interact: 'allow', change: 'deny' } })
  core.file('a', 'a')
  expect(await ending(core.agent(name, input))).toMatchObject({ code: 'POLICY_DENIED' })
  expect(core.operations()).toMatchObject([{ tool: name, effect: 'change', outcome: 'refused' }])
  expect(JSON.stringify(core.operations())).not.toContain('123456')
})

test('a file that changes while the person reads is not sent', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const apk = (content) => makeApk({ package: 'com.example.new', content })
  for (const [tool, input] of [
    ['adb_install', { apk: 'app.apk' }],
    ['adb_file', { operation: 'push', localPath: 'app.apk', devicePath: '/sdcard/mark' }],
  ]) {
    core.file('app.apk', await apk('shown'))
    const call = ending(core.agent(tool, input))
    await panel.question()
    core.file('app.apk', await apk('other'))
    await panel.allow()
    expect(await call).toMatchObject({ code: 'APPROVAL_STALE' })
  }
  expect(isTouched(core.device)).toBe(false)
  expect(core.device.packages.installed.has('com.example.new')).toBe(false)
})

test('an approval does not pass to a device that has taken the place', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const call = ending(core.agent('adb_shell', { ...TOUCH, serial: 'phone' }))
  await panel.question()
  const stranger = phone('phone', { 'ro.serialno': 'stranger' })
  core.server.setTransports([stranger])
  await expect.poll(() => core.services.devices.all.some(({ hardwareId }) => hardwareId === 'stranger')).toBe(true)
  await panel.allow()
  expect(await call).toMatchObject({ code: 'APPROVAL_STALE' })
  expect(isTouched(stranger.device)).toBe(false)
})

test('an agent creates files in its workspace and our output folder unasked, and nothing else', async () => {
  const outside = temporaryFolder()
  const home = temporaryFolder()
  const core = await startWithPhone({ approvalMode: { interact: 'allow' }, dataDir: join(home, 'data') })
  const agent = core.callAs(agentIn(home, null))
  symlinkSync(outside, join(home, 'link'))
  symlinkSync(join(outside, 'nothing'), join(home, 'dangling'))
  mkdirSync(`${home}-sibling`)
  onTestFinished(() => rmdirSync(`${home}-sibling`))
  const codes = async (localPath) => [
    (await ending(agent('adb_screenshot', { localPath }))).code ?? 'ok',
    (
      await ending(
        agent('adb_file', { operation: 'pull', devicePath: '/sdcard/Download/notes-backup.json', localPath }),
      )
    ).code ?? 'ok',
  ]
  const asks = 'APPROVAL_UNAVAILABLE'
  expect(await codes('new/deep.png')).toEqual(['ok', asks])
  expect(readFileSync(join(home, 'new/deep.png')).toString('latin1', 1, 4)).toBe('PNG')
  expect(await codes(join(home, 'data/screenshots/mine.png'))).toEqual(['ok', asks])
  for (const path of [join(outside, 'a'), 'link/a', 'dangling', `${home}-sibling/a`, '../a', 'data/queries.json']) {
    expect(await codes(path), path).toEqual([asks, asks])
  }
  expect(existsSync(join(outside, 'a'))).toBe(false)
  const folder = (localPath) =>
    ending(agent('adb_file', { operation: 'pull', devicePath: '/sdcard/Documents', localPath }))
  expect(await folder('.')).toMatchObject({ files: 2 })
  expect(await folder('.')).toMatchObject({ code: asks })
  expect(await folder('link')).toMatchObject({ code: asks })
})

test('an agent cannot answer an approval or open a terminal', async () => {
  const { services, workspace } = await startWithPhone()
  const api = appRouter.createCaller({ services, caller: agentIn(workspace, null) })
  await expect(api.activity.answer({ id: 'any', allow: true })).rejects.toThrow('tools only')
  await expect(api.shell.open({ device: 'phone', rows: 24, columns: 80 })).rejects.toThrow('tools only')
})

test('a request too long to read is refused', async () => {
  const core = await startWithPhone()
  openPanel(core)
  const call = core.agent('adb_shell', { command: 'sh', stdin: 'x'.repeat(1_000_001) })
  await expect(call).rejects.toMatchObject({ code: 'LIMIT_EXCEEDED' })
})

test('a file that arrives in a folder while the person reads is not deleted with it', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const call = ending(core.agent('adb_file', { operation: 'rm', devicePath: '/sdcard/Documents', recursive: true }))
  await panel.question()
  core.device.storage.write('/sdcard/Documents/precious', Buffer.from('x'))
  await panel.allow()
  expect(await call).toMatchObject({ code: 'APPROVAL_STALE' })
  expect(core.device.storage.names('/sdcard/Documents')).toHaveLength(3)
})

test('a refusal names what made the call a change', async () => {
  const core = await startWithPhone()
  const why = async (tool, input) => (await ending(core.agent(tool, input))).message
  expect(await why('adb_shell', { command: 'ps | grep -r x' })).toContain('"grep -r x" is not among')
  expect(await why('adb_screenshot', { localPath: core.file('shot.png', '') })).toContain('exists already')
})
