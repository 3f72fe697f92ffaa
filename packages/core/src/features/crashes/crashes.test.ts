import { setTimeout as sleep } from 'node:timers/promises'
import { makeApk } from '@droiddeck/simulator'
import { beforeEach, expect, test } from 'vitest'
import { phone, startCore, startWithPhone } from '../../../test/core.ts'
import { javaCrash, MAPPING, NOTES, OBFUSCATED, thrown } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { bySystem, entry, gapAdder } from '../../../test/log.ts'

beforeEach(fastTime)

const issuesOf = async (core) => (await core.call('adb_crash_history')).issues
const countsOf = async (core) => (await issuesOf(core)).map(({ count }) => count)
const now = (fields) => ({ time: Date.now(), ...fields })
const dropboxed = (pid, text) => `Process: ${NOTES}\nPID: ${pid}\nPackage: ${NOTES} v400 (2.0)\n\n${text}`

async function watched(settings) {
  const core = await startWithPhone(settings)
  await core.call('adb_crash_report')
  return core
}

test('a crash is stored unasked, with its version, and the log and operations before it', async () => {
  const transport = phone('phone')
  transport.device.log(entry('too old', { time: Date.now() - 31_000 }))
  const core = { ...(await startCore([transport])), device: transport.device }
  await core.call('adb_crash_report')
  await core.call('adb_shell', { command: 'touch /sdcard/mark' })
  core.device.log(entry('opening the draft', now({ pid: 77 })))
  core.device.log(javaCrash(77))
  await expect
    .poll(() => issuesOf(core))
    .toMatchObject([{ count: 1, status: 'new', versions: [{ versionCode: 412 }], devices: ['phone'] }])
  const [{ id }] = await issuesOf(core)
  await expect
    .poll(() => core.call('adb_crash_history', { id }, 'text'))
    .toMatch(/Editor\.save.*touch \/sdcard\/mark.*opening the draft/s)
  const { story } = await core.call('adb_crash_history', { id })
  expect(story.rows.map(({ message }) => message)).not.toContain('too old')
  expect(story.screenshot).toBeNull()
  expect((await core.call('adb_crash_history')).watched).toMatchObject([{ serial: 'phone' }])
})

test('a watched app that was in front gets a screenshot', async () => {
  const core = await watched({ watchPackages: [NOTES] })
  core.device.log(javaCrash(77))
  core.device.log(bySystem(`Process ${NOTES} (pid 77) has died: fg  TOP`, now()))
  const story = async () => (await core.call('adb_crash_history', { id: (await issuesOf(core))[0]?.id })).story
  await expect.poll(async () => (await story())?.screenshot).toMatch(/\.png$/)
})

test('one crash is one record, whatever the sources and restarts, and stays deleted', async () => {
  const core = await startWithPhone()
  const time = Date.now() - 3_600_000
  core.device.log(javaCrash(77, { time }))
  core.device.records.dropbox.push(
    ...[77, 60].map((pid) => ({ time: time + 900, tag: 'data_app_crash', text: dropboxed(pid, thrown()) })),
  )
  core.device.records.exits.push(
    ...[
      [77, 4],
      [61, 4],
      [62, 3],
      [63, 10],
    ].map(([pid, reason]) => ({ time: time + 200_000, pid, reason, process: NOTES })),
  )
  const report = await core.call('adb_crash_report', { package: NOTES })
  expect(report.crashes.map(({ pid, sources }) => [pid, sources.join()]).sort()).toEqual([
    [60, 'dropbox'],
    [61, 'exit'],
    [77, 'log,dropbox,exit'],
  ])
  expect(report).toMatchObject({ exits: [{ pid: 62 }], problems: [], crashBuffer: [{ pid: 77 }] })
  expect(report.crashes.find(({ pid }) => pid === 61).problem).toContain('no stack')

  const second = await startCore([core.transport], { dataDir: core.dataDir })
  expect((await second.call('adb_crash_report')).crashes).toHaveLength(3)
  for (const { id } of await issuesOf(second)) second.services.crashes.history.delete(id)
  const third = await startCore([core.transport], { dataDir: core.dataDir })
  expect((await third.call('adb_crash_report')).crashes).toEqual([])
})

test('an ANR says why it has no trace, until dropbox has one', async () => {
  const core = await watched()
  core.device.log(bySystem(`ANR in ${NOTES}\nPID: 77\nReason: Input dispatching timed out (x)`, now({ level: 'E' })))
  const [anr] = (
    await core.agent('adb_watch_crash', {
      cursor: (await core.call('adb_logcat', { tag: 'none' })).nextCursor.replace(/\d+$/, '0'),
    })
  ).crashes
  expect(anr).toMatchObject({
    kind: 'anr',
    message: 'Input dispatching timed out (x)',
    problem: expect.stringContaining('No trace'),
  })
  const trace = `----- pid 77 at 2026-01-01 00:00:00 -----\n"main" prio=5 tid=1 Sleeping\n  at ${NOTES}.Editor.save(Editor.kt:7)`
  core.device.records.dropbox.push(
    now({
      tag: 'data_app_anr',
      text: dropboxed(77, trace.replace(/at 2026.*:00/, `at ${new Date().toISOString().slice(0, 19)}`)),
    }),
  )
  await expect
    .poll(async () => (await core.call('adb_crash_history', { id: anr.issue })).crash)
    .toMatchObject({ id: anr.id, message: anr.message, anr: { main: { state: 'Sleeping' } } })
  expect(await countsOf(core)).toEqual([1])
})

test('a crash that a gap hid is found in dropbox', async () => {
  const core = await watched()
  core.device.records.dropbox.push(now({ tag: 'data_app_crash', text: dropboxed(77, thrown()) }))
  core.device.logd.sendGarbage(Buffer.alloc(40, 0xff))
  for (const message of ['whole', 'again']) core.device.log(entry(message, now()))
  await expect.poll(() => countsOf(core)).toEqual([1])
})

test('a stream of gaps does not cost an ANR the second look for its trace', async () => {
  const core = await watched()
  core.device.log(bySystem(`ANR in ${NOTES}\nPID: 77\nReason: x`, now({ level: 'E' })))
  await expect.poll(() => countsOf(core)).toEqual([1])
  const addGap = await gapAdder(core, 'phone')
  for (let gap = 0; gap < 100; gap++) addGap({ reason: 'malformed', skippedBytes: 1 })
  await sleep(5000)
  core.device.records.dropbox.push(now({ tag: 'data_app_anr', text: dropboxed(77, 'Subject: x') }))
  const [{ id }] = await issuesOf(core)
  await expect
    .poll(async () => (await core.call('adb_crash_history', { id })).crash.sources)
    .toEqual(['log', 'dropbox'])
})

test('a crash loop is counted in full, keeps its first and latest stories, and regresses once resolved', async () => {
  const core = await watched()
  const { history } = core.services.crashes
  const start = Date.now() - 20_000
  for (let round = 0; round < 5; round++) {
    for (let n = round * 60; n < round * 60 + 60; n++) core.device.log(javaCrash(1000 + n, { time: start + n }))
    await expect.poll(() => countsOf(core)).toEqual([round * 60 + 60])
  }
  const [{ id }] = await issuesOf(core)
  const storied = () => core.services.stories.crashesOf(id).map((crash) => history.row(crash).pid)
  await expect.poll(storied).toEqual([1299, expect.any(Number), expect.any(Number), 1000])
  history.setResolved(id, true)
  expect(await issuesOf(core)).toMatchObject([{ status: 'resolved' }])
  core.device.log(javaCrash(5))
  await expect.poll(() => issuesOf(core)).toMatchObject([{ status: 'regressed' }])
})

test('a watch looks from the last action, tells each caller once, and names a gap', async () => {
  const core = await watched({ approvalMode: 'allow' })
  core.device.log(javaCrash(70, { time: Date.now() - 5000 }))
  await core.call('adb_crash_report')
  await core.agent('adb_shell', { command: 'touch /sdcard/mark' })
  core.device.log(javaCrash(77))
  expect(await core.agent('adb_watch_crash', { package: 'com.other', timeoutMs: 400 })).toMatchObject({
    matched: false,
    gaps: [],
  })
  expect(await core.agent('adb_watch_crash', { package: NOTES })).toMatchObject({
    matched: true,
    crashes: [{ pid: 77, versionCode: 412, cursor: expect.any(String) }],
  })
  const again = core.agent('adb_watch_crash', { timeoutMs: 800 }, 'text')
  setTimeout(() => core.server.setTransports([]), 100)
  expect(await again).toMatch(/^No crash was seen.*\nThe log has 1 gap/)
})

test('a background watch tells of each crash as it comes', async () => {
  const core = await watched()
  const said = await core.inBackground('adb_watch_crash')
  const pids = () => said().match(/pid \d+/g)
  core.device.log(javaCrash(77))
  await expect.poll(pids).toEqual(['pid 77'])
  core.device.log(javaCrash(78))
  await expect.poll(pids).toEqual(['pid 77', 'pid 78'])
})

test("a mapping retraces its build's earlier and later crashes, and no other build's", async () => {
  const core = await watched()
  const culprits = async () => (await issuesOf(core)).map(({ culprit, count }) => [culprit, count])
  const crash = async (pid, text = OBFUSCATED) => {
    const watch = core.call('adb_watch_crash')
    setTimeout(() => core.device.log(javaCrash(pid, { text })), 100)
    return (await watch).crashes[0]
  }
  const mapping = core.file('mapping.txt', MAPPING)
  const original = `${NOTES}.Editor.save(Editor.java:12)`
  const { issue: id } = await crash(70)
  await expect(core.agent('adb_crash_history', { id, mapping })).rejects.toMatchObject({ code: 'APPROVAL_UNAVAILABLE' })
  await expect(
    core.call('adb_crash_history', { id, mapping: core.file('other.txt', 'x.Y -> z:\n') }),
  ).rejects.toMatchObject({ code: 'MAPPING_MISMATCH' })
  expect(await core.call('adb_crash_history', { id, mapping })).toMatchObject({
    crash: { topFrame: original, retraced: true },
  })
  expect(await crash(71)).toMatchObject({ topFrame: original })
  expect(await culprits()).toEqual([[original, 2]])

  // The same version code, as a rebuild has.
  const apk = core.file('app.apk', await makeApk({ package: NOTES, versionCode: 412, versionName: 'rebuilt' }))
  await core.call('adb_install', { apk })
  const rebuilt = await crash(72)
  expect(rebuilt).toMatchObject({ topFrame: 'a.b.c(SourceFile:2)', retraced: false })
  await core.call('adb_install', {
    apk,
    mapping: core.file('new.txt', MAPPING.replace('save', 'load').replace('abc', 'def')),
  })
  expect((await core.call('adb_crash_history', { id: rebuilt.issue })).crash.topFrame).toContain('Editor.load')

  const foreign = await crash(73, OBFUSCATED.replace('SourceFile', 'r8-map-id-999'))
  expect(foreign.retraced).toBe(false)
  await expect(core.call('adb_crash_history', { id: foreign.issue, mapping })).rejects.toThrow(/another build's/)
})

const report = (fields) => ({
  kind: 'anr',
  process: NOTES,
  pid: 7,
  thread: null,
  text: '',
  source: 'log',
  deviceKey: 1,
  serial: 'phone',
  simulated: false,
  timeText: null,
  ...fields,
})

test("an exit after a night under a dialog, and a change of the device's zone, add no crash", async () => {
  const core = await watched()
  const time = Date.now() - 86_400_000
  const hour = 3_600_000
  const exit = time + 9 * hour + 123
  const ids = core.services.crashes.history.record(
    [{ time }, { time: exit, source: 'exit' }, { time: exit + 8 * hour, source: 'exit' }, { time: time + hour }].map(
      report,
    ),
  )
  expect(ids).toEqual([1, 1, 1, 2])
})

test('a background watch tells of more crashes than are remembered once each, and of a failing store', async () => {
  const core = await watched()
  const { history } = core.services.crashes
  const read = await core.inBackground('adb_watch_crash')
  history.record(Array.from({ length: 10_100 }, (_, pid) => report({ pid, time: Date.now() + 1 })))
  const told = () => [...read().matchAll(/\[×(\d+)\]/g)].reduce((sum, [, count]) => sum + Number(count), 0)
  await expect.poll(told).toBe(10_100)
  history.record = () => {
    throw new Error('the disk is full')
  }
  core.device.log(javaCrash(77))
  await expect.poll(read).toContain('the disk is full')
  expect(told()).toBe(10_100)
})

test('a dropbox that does not answer is null in the report, and not empty', async () => {
  const core = await watched()
  const device = core.services.devices.bySerial('phone')
  const run = device.run.bind(device)
  device.run = (argv, signal) =>
    argv.includes('dropbox') ? Promise.resolve("Can't find service: dropbox") : run(argv, signal)
  expect(await core.call('adb_crash_report')).toMatchObject({
    dropbox: null,
    problems: expect.arrayContaining([expect.stringMatching(/^dropbox: /)]),
  })
})

test("a native crash from two pids is one, under its app, and system_server's is kept too", async () => {
  const core = await watched()
  const fatal = (message, pid, tag) => core.device.log(entry(message, now({ pid, tag, level: 'F', buffer: 'crash' })))
  fatal('Fatal signal 11 (SIGSEGV), code 1 in tid 100 (m.example.notes), pid 100 (m.example.notes)', 100, 'libc')
  core.device.log(
    bySystem('*** FATAL EXCEPTION IN SYSTEM PROCESS: main\na.E', now({ tag: 'AndroidRuntime', level: 'E' })),
  )
  const dump = [
    '*** *** *** ***',
    `pid: 100, tid: 100, name: x  >>> ${NOTES} <<<`,
    'signal 11 (SIGSEGV)',
    '#00 pc 01  /data/app/libx.so (a+1)',
    '#01 pc 02  /data/app/libx.so (b+1)',
  ]
  for (const line of dump) fatal(line, 130, 'DEBUG')
  await expect
    .poll(async () => (await issuesOf(core)).map((issue) => issue.package).sort())
    .toEqual([NOTES, 'system_server'])
  expect((await core.call('adb_crash_report', { package: NOTES })).crashes).toMatchObject([
    { kind: 'native', pid: 100, stack: { length: 2 } },
  ])
})

test('an app that was launched through DroidDeck is watched', async () => {
  const core = await watched()
  await core.call('adb_app', { operation: 'launch', package: NOTES })
  core.device.log(javaCrash(77))
  core.device.log(bySystem(`  Force finishing activity ${NOTES}/.MainActivity`, now()))
  const story = async () => (await core.call('adb_crash_history', { id: (await issuesOf(core))[0]?.id })).story
  await expect.poll(async () => (await story())?.screenshot).toMatch(/\.png$/)
})
