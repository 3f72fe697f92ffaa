import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { ending, openPanel, phone, startCore, startWithPhone, temporaryFolder } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'
import { agentIn, appRouter } from '../../index.ts'
import { redactCopy } from '../../kernel/ledger/rows.ts'

const SIGN_IN = { command: 'am start -n com.example.notes/.MainActivity --es password hunter2' }
const LINK = { operation: 'launch', url: 'https://example.com/reset/hunter2' }
const listing = async (call, form = 'json') =>
  JSON.stringify(await call('adb_operation_ledger', { command: 'list' }, form))
const copyIn = (dataDir) => readFileSync(join(dataDir, 'operations.json'), 'utf8')

test.each([
  ['adb_shell', 'Run: am start --es password X', 'Run: am …'],
  ['adb_shell', 'Run: reboot', 'Run: reboot'],
  ['adb_shell', 'Run: /data/local/tmp/X/tool;X', 'Run: tool …'],
  ['adb_shell', 'Run: TOKEN=X curl X', 'Run: curl …'],
  ['adb_shell', 'Run: TOKEN=/a/X', 'Run: …'],
  ['adb_shell', 'Run: TOKEN="a X" curl', 'Run: …'],
  ['adb_shell', 'Run: $(echo X)', 'Run: …'],
  ['adb_shell', 'Run, with 1,200 characters of input: sh\nX: X', 'Run, with 1,200 characters of input: sh …'],
  ['adb_app', 'Open https://X.example.com/X in X?…', 'Open https:…'],
  ['adb_app', 'Open tel:X', 'Open tel:…'],
  ['adb_app', 'Launch com.example.notes', 'Launch com.example.notes'],
])("%s's %j of 0.3.0 is shared as %j", (tool, summary, shared) => {
  const once = redactCopy({ tool, summary, package: null, code: null, message: null })
  expect(once.summary).toBe(shared)
  expect(redactCopy(once)).toEqual(once)
})

test("a person's command and URL reach neither an agent nor operations.json, and stay in their own lists", async () => {
  const core = await startWithPhone()
  await core.call('adb_shell', SIGN_IN)
  await ending(core.call('adb_app', LINK))
  for (const text of [await listing(core.agent), await listing(core.agent, 'text'), copyIn(core.dataDir)]) {
    expect(text).toMatch(/Open https:….*Run: am …/s)
    expect(text).not.toContain('hunter2')
  }
  const activity = await appRouter.createCaller(core.context).activity.operations({ limit: 10 })
  for (const text of [await listing(core.call), JSON.stringify(activity)]) {
    expect(text).toMatch(/reset\/hunter2.*password hunter2/s)
  }
})

test("an agent's refused command is its own to read, with the errors and reasons that quote it", async () => {
  const core = await startWithPhone()
  await ending(core.agent('adb_shell', SIGN_IN))
  await Promise.all([ending(core.agent('adb_shell', SIGN_IN)), openPanel(core).deny('hunter2 is my real one')])
  expect((await listing(core.agent)).match(/hunter2/g)).toHaveLength(4)
  const other = await listing(core.callAs(agentIn('/elsewhere', null)))
  expect(other).toMatch(/APPROVAL_DENIED.*APPROVAL_UNAVAILABLE/)
  expect(other + copyIn(core.dataDir)).not.toContain('hunter2')
})

test('adbd, which logs the command lines that it gets, is given neither a command nor a URL', async () => {
  const { call, device } = await startWithPhone()
  const requested = []
  const set = device.running.set.bind(device.running)
  device.running.set = (pid, process) => {
    if (!device.running.has(pid)) requested.push(process.line)
    return set(pid, process)
  }
  const ran = []
  device.intercept = (command) => void ran.push(command)
  await call('adb_shell', SIGN_IN)
  await ending(call('adb_app', LINK))
  expect(ran.filter((command) => command.includes('hunter2'))).toHaveLength(2)
  expect(requested.join()).not.toContain('hunter2')
})

test("a crash's story gives an agent and an export the program's name alone", async () => {
  const core = await startWithPhone()
  await core.call('adb_crash_report')
  await core.call('adb_shell', SIGN_IN)
  core.device.log(javaCrash(77))
  const crashes = async () => (await core.call('adb_crash_report')).crashes
  await expect.poll(crashes).toHaveLength(1)
  const [{ id: crash, issue: id }] = await crashes()
  await expect.poll(async () => (await core.call('adb_crash_history', { id })).story).not.toBeNull()
  const source = core.services.devices.bySerial('phone').id
  const markdown = await appRouter.createCaller(core.context).issues.export({ source, crash, format: 'markdown' })
  for (const text of [JSON.stringify(markdown), JSON.stringify(await core.agent('adb_crash_history', { id }))]) {
    expect(text).toContain('Run: am …')
    expect(text).not.toContain('hunter2')
  }
})

test("0.3.0's rows are withheld too, and the operations.json that it left is replaced", async () => {
  const dataDir = temporaryFolder()
  const released = readFileSync(join(import.meta.dirname, '../../../test/released/0.3.0.db.gz'))
  writeFileSync(join(dataDir, 'droiddeck.db'), gunzipSync(released))
  const left = { version: 1, operations: [{ summary: 'Run: touch /sdcard/mark' }] }
  writeFileSync(join(dataDir, 'operations.json'), JSON.stringify(left))
  const core = await startCore([phone('phone')], { dataDir })
  await core.services.ledger.flushed()
  for (const text of [copyIn(dataDir), await listing(core.agent)]) {
    expect(text).toContain('Run: touch …')
    expect(text).not.toContain('/sdcard/mark')
  }
  expect(await listing(core.call)).toContain('/sdcard/mark')
})
