// 0.3.0-folder.json.gz has every file of a data folder that 0.3.0 wrote for a simulated `phone`, in base64. Its `readings`
// are what 0.3.0's own tools and panel procedures then gave for that folder, each with its input.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, extname, join, relative } from 'node:path'
import { DatabaseSync } from 'node:sqlite'
import { gunzipSync } from 'node:zlib'
import { expect, onTestFinished, test, vi } from 'vitest'
import { appRouter } from '../../src/index.ts'
import { phone, startCore, temporaryFolder } from '../core.ts'
import { javaCrash, NOTES, OBFUSCATED } from '../crashes.ts'

const released = JSON.parse(gunzipSync(readFileSync(join(import.meta.dirname, '0.3.0-folder.json.gz'))))
const SHOP = 'com.example.shop'
const contentOf = (name) => Buffer.from(released.files[name], 'base64')

/** Without the folder's own path, or the name of the copy of a story's screenshot that each read saves. */
const comparable = (value, dataDir) =>
  JSON.parse(JSON.stringify(value), (key, field) => {
    if (typeof field !== 'string' || !field.startsWith(dataDir)) return field
    return key === 'screenshot' ? extname(field) : relative(dataDir, field)
  })

/** Today's DroidDeck on a copy of the folder, a minute after 0.3.0 has ended. */
async function openFolder() {
  vi.useFakeTimers({ toFake: ['Date'], now: released.writtenAt + 60_000, shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
  const dataDir = temporaryFolder()
  for (const name of Object.keys(released.files)) {
    mkdirSync(dirname(join(dataDir, name)), { recursive: true })
    writeFileSync(join(dataDir, name), contentOf(name))
  }
  // A user's folder stays where it is. This copy has moved, and reports are stored by their full paths.
  const database = new DatabaseSync(join(dataDir, 'droiddeck.db'))
  database.prepare('UPDATE reports SET path = replace(path, ?, ?)').run(released.dataDir, dataDir)
  database.close()

  // The phone still has the build that 0.3.0 installed last.
  const transport = phone('phone')
  const { packages } = transport.device
  const session = packages.createSession([])
  packages.sessions.get(session).files.push(contentOf(`builds/${released.readings.builds.result.builds[0].id}`))
  await packages.commit(session)
  const core = await startCore([transport], { dataDir, capture: 'on-demand' })
  await core.call('adb_devices')
  return { ...core, device: transport.device, panel: appRouter.createCaller(core.context) }
}

test.each([
  ['ledger', ({ call }, input) => call('adb_operation_ledger', input)],
  ['builds', ({ call }, input) => call('adb_operation_ledger', input)],
  ['activity', ({ panel }, input) => panel.activity.operations(input)],
  ['issues', ({ call }, input) => call('adb_crash_history', input)],
  ['crash', ({ call }, input) => call('adb_crash_history', input)],
  ['retraced', ({ call }, input) => call('adb_crash_history', input)],
  ['story', ({ panel }, input) => panel.issues.story(input)],
  ['notes', ({ panel }, input) => panel.notes.onIssue(input)],
  ['recordings', ({ panel }, input) => panel.profiler.recordings(input)],
  ['recording', ({ panel }, input) => panel.profiler.recordingView(input)],
  ['baselines', ({ call }, input) => call('adb_perf_baseline', input)],
  ['queries', ({ panel }) => panel.logs.queries()],
  ['health', ({ panel }) => panel.health.devices()],
  ['reports', ({ panel }, input) => panel.health.reports(input)],
  ['report', ({ panel }, input) => panel.health.read(input)],
  ['patrol', ({ panel }, input) => panel.health.read(input)],
])('"%s" reads as it did in 0.3.0', async (name, read) => {
  const core = await openFolder()
  const { input, result } = released.readings[name]
  expect(comparable(await read(core, input), core.dataDir)).toMatchObject(comparable(result, released.dataDir))
})

test('a rollback installs the APK that 0.3.0 kept and had marked as good', async () => {
  const { call } = await openFolder()
  const good = released.readings.builds.result.builds.find(({ versionCode }) => versionCode === 1)
  expect(await call('adb_operation_ledger', { command: 'rollback', package: SHOP })).toMatchObject({ build: good.id })
})

test('a new crash is retraced with the mapping that 0.3.0 kept, and joins its issue', async () => {
  const { call, device } = await openFolder()
  const { id } = released.readings.retraced.input
  await call('adb_crash_report')
  device.log(javaCrash(72, { text: OBFUSCATED }))
  await expect.poll(async () => (await call('adb_crash_history', { id })).issues[0].count).toBe(2)
})

test("a patrol goes on from 0.3.0's mark, and compares with its baseline", async () => {
  const { call, callAs, context } = await openFolder()
  await call('adb_app', { operation: 'launch', package: NOTES })
  const patrol = await callAs({ ...context.caller, workspace: released.workspace })('adb_patrol_check', {
    package: NOTES,
  })
  expect(Math.abs(Date.parse(patrol.since) - Date.parse(released.readings.patrol.result.time))).toBeLessThan(2000)
  expect(patrol.crash.count).toBe(0)
  expect(JSON.stringify(patrol)).toContain(released.readings.baselines.result.baselines[0].id)
})

test('operations.json keeps its operations beside a new one', async () => {
  const { call, dataDir } = await openFolder()
  await call('adb_shell', { command: 'touch /sdcard/new' })
  const { operations } = JSON.parse(contentOf('operations.json'))
  const kept = operations.map(({ id, tool, time, outcome }) => ({ id, tool, time, outcome }))
  await expect
    .poll(() => JSON.parse(readFileSync(join(dataDir, 'operations.json'), 'utf8')).operations)
    .toMatchObject([{ tool: 'adb_shell' }, ...kept])
})

test('outputs, screenshots, reports, APKs and mappings stay where results said they are, after new ones', async () => {
  const { call, dataDir, device } = await openFolder()
  device.storage.write('/sdcard/binary', Buffer.of(0, 255))
  await call('adb_shell', { command: 'cat /sdcard/binary' })
  await call('adb_screenshot')
  const kept = Object.keys(released.files).filter((name) => name.includes('/'))
  expect(new Set(kept.map((name) => name.split('/')[0]))).toEqual(
    new Set(['builds', 'mappings', 'outputs', 'reports', 'screenshots']),
  )
  for (const name of kept) expect(readFileSync(join(dataDir, name)).equals(contentOf(name)), name).toBe(true)
})
