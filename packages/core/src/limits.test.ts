// The refusals of docs/limits.md that no feature's own tests meet.
import { readdirSync, truncateSync } from 'node:fs'
import { expect, test } from 'vitest'
import { ending, openPanel, startWithPhone } from '../test/core.ts'
import { NOTES } from '../test/crashes.ts'
import { startWithApp } from '../test/profiler.ts'
import { agentIn, appRouter, tools } from './index.ts'

const exceeded = (words) => ({ code: 'LIMIT_EXCEEDED', message: expect.stringContaining(words) })
const refusalsOf = async (calls) =>
  (await Promise.allSettled(calls)).flatMap(({ reason }) => (reason ? (reason.cause ?? reason) : []))

test('a command that adb would not take is refused before anyone is asked, and the longest one runs', async () => {
  const core = await startWithPhone()
  openPanel(core)
  const echo = (bytes) => ({ command: 'echo '.padEnd(bytes, 'x'), stdin: 'input' })
  expect(await ending(core.agent('adb_shell', echo(64_901)))).toEqual(exceeded('stdin'))
  expect(await core.call('adb_shell', echo(64_900))).toMatchObject({ exitCode: 0 })
})

test('the 51st request for approval is refused while the others wait', async () => {
  const core = await startWithPhone()
  const panel = openPanel(core)
  const ask = () => ending(core.agent('adb_shell', { command: 'touch /sdcard/a' }))
  expect(await Promise.race(Array.from({ length: 51 }, ask))).toEqual(exceeded('50 calls already wait'))
  await expect.poll(() => panel.pending).toHaveLength(50)
})

test('a folder too large to show to a person is refused before its files are read', async () => {
  const core = await startWithPhone()
  openPanel(core)
  const deep = `${'d'.repeat(200)}/`.repeat(4)
  for (let n = 0; n < 1200; n++) core.file(`many/${deep}${n}`, 'x')
  const input = { operation: 'push', localPath: 'many', devicePath: '/sdcard' }
  const steps = []
  const context = { ...core.context, caller: agentIn(core.workspace, null), onProgress: ({ step }) => steps.push(step) }
  const push = tools.call({ name: 'adb_file', input, form: 'json' }, context, new AbortController().signal)
  expect([await ending(push), steps]).toEqual([exceeded('1,000,000 characters'), []])
})

test('a file over 4 GB is refused as an APK before it is copied', async () => {
  const { call, file } = await startWithPhone()
  truncateSync(file('big.apk', ''), 2 ** 32 + 1)
  expect(await ending(call('adb_install', { apk: 'big.apk' }))).toEqual(exceeded('over 4 GB'))
})

test('an install of 201 files is told the limit', async () => {
  const { call } = await startWithPhone()
  await expect(call('adb_install', { apk: Array(201).fill('a.apk') })).rejects.toThrow('1 to 200')
})

test('a folder of over 100,000 entries is not pulled', async () => {
  const { call, services, workspace } = await startWithPhone()
  const device = await services.devices.resolve('phone', null, new AbortController().signal)
  const sync = device.sync.bind(device)
  const facts = { type: 'file', size: 1 }
  const list = async () => Array.from({ length: 100_001 }, (_, n) => ({ name: `${n}`, facts }))
  device.sync = (signal) => Object.assign(sync(signal), { list })
  expect(await ending(call('adb_file', { operation: 'pull', devicePath: '/sdcard/DCIM' }))).toEqual(exceeded('100,000'))
  expect(readdirSync(workspace)).toEqual([])
})

test('of 17 terminals that are opened at once, one is refused', async () => {
  const { context, known } = await startWithApp()
  const open = () => appRouter.createCaller(context).shell.open({ device: known.id, rows: 24, columns: 80 })
  expect(await refusalsOf(Array.from({ length: 17 }, open))).toMatchObject([exceeded('16 terminals')])
})

test('the 17th app on a device and the 101st recording are refused', async () => {
  const { context, known } = await startWithApp()
  const record = (app) => appRouter.createCaller(context).profiler.startRecording({ device: known.id, app })
  const times = (count, appOf) => refusalsOf(Array.from({ length: count }, (_, n) => record(appOf(n))))
  await record(NOTES)
  expect(await times(16, (n) => `com.example.app${n}`)).toMatchObject([exceeded('16 apps')])
  expect(await times(85, () => NOTES)).toMatchObject([exceeded('100 recordings')])
})

test('the 10,001st note is refused', async () => {
  const { call, services } = await startWithApp()
  const { entries } = await call('adb_logcat')
  const annotate = () => ending(call('adb_annotate', { cursor: entries[0].cursor, note: 'Here' }))
  await annotate()
  services.store.run(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 9998)
    INSERT INTO notes (deviceKey, time, note, caller, createdAt, occurredAt)
    SELECT deviceKey, time, note, caller, createdAt, occurredAt FROM notes, copies`)
  expect([await annotate(), await annotate()]).toMatchObject([{ id: 10_000 }, exceeded('10000 notes')])
})
