import { beforeEach, expect, test } from 'vitest'
import { ending, phone, startCore, startWithPhone } from '../../../test/core.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'
import { namesProcess } from './conditions.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'
/** With it, only an event can end a wait before the test does. */
const NO_POLLING = { intervalMs: 60_000, timeoutMs: 600_000 }
const forLine = (call, input) => call('adb_wait_for', { condition: 'logcat-pattern', timeoutMs: 200, ...input })
const now = (message, fields) => entry(message, { time: Date.now(), ...fields })
const hasBegun = (core) => expect.poll(() => core.operations({ outcomes: ['running'] }).length).toBe(1)

test('a device is waited for until it is listed and has booted', async () => {
  const core = await startCore([])
  expect(await core.call('adb_wait_for', { condition: 'device-online', timeoutMs: 0 })).toMatchObject({
    matched: false,
    problem: expect.stringContaining('No device is connected'),
  })
  const online = core.agent('adb_wait_for', { condition: 'device-online', ...NO_POLLING })
  await hasBegun(core)
  const booting = phone('late', { 'sys.boot_completed': '' })
  core.server.setTransports([booting])
  expect(await online).toMatchObject({ matched: true, serial: 'late' })
  expect(await core.call('adb_wait_for', { condition: 'boot-complete', timeoutMs: 100 })).toMatchObject({
    matched: false,
    problem: null,
  })
  const booted = core.call('adb_wait_for', { condition: 'boot-complete', intervalMs: 250 })
  booting.device.properties['sys.boot_completed'] = '1'
  expect(await booted).toMatchObject({ matched: true })
})

test("an app's start ends a wait for its process", async () => {
  const core = await startWithPhone()
  const wait = core.agent('adb_wait_for', { condition: 'process', pattern: NOTES, ...NO_POLLING })
  await hasBegun(core)
  await core.call('adb_logcat')
  await core.call('adb_app', { operation: 'launch', package: NOTES })
  expect(await wait).toMatchObject({ matched: true, processes: [{ name: NOTES }] })
})

test.each([
  ['systemui', 'com.android.systemui', true],
  ['com.example.app', 'com.example.app:sync', true],
  [':sync', 'com.example.app:sync', true],
  ['com.example.app', 'com.example.app.test', false],
  ['app', 'com.example.myapp', false],
])('%s names %s: %s', (pattern, name, expected) => expect(namesProcess(pattern, name)).toBe(expected))

test('a log wait passes over old lines, and takes a new one as text or as a regex', async () => {
  const core = await startWithPhone({ capture: 'on-demand' })
  core.device.log(now('onCreate(old)', { time: Date.now() - 1000 }))
  expect(await forLine(core.call, { pattern: 'onCreate(' })).toMatchObject({ matched: false, gaps: [] })
  for (const input of [{ pattern: 'onCreate(new)' }, { pattern: 'on\\w+\\(new' }, { query: 'tag:Test level:warn' }]) {
    const wait = forLine(core.agent, { ...input, ...NO_POLLING })
    await hasBegun(core)
    core.device.log(now('onCreate(new)', { level: 'W', time: Date.now() - 3000 }))
    expect(await wait).toMatchObject({ matched: true, entry: { message: 'onCreate(new)' } })
  }
})

test("a log wait starts at its own caller's last action, also in another process, or after a cursor", async () => {
  const core = await startWithPhone()
  core.device.log(now('saved', { time: Date.now() - 60_000 }))
  await core.call('adb_shell', { command: 'log saved' })
  const { matched, entry: found, nextCursor } = await forLine(core.call, { pattern: 'saved' })
  expect([matched, found.tag]).toEqual([true, 'log'])
  expect(await forLine(core.agent, { pattern: 'saved' })).toMatchObject({ matched: false })
  expect(await forLine(core.call, { pattern: 'saved', cursor: nextCursor })).toMatchObject({ matched: false })
  const other = await startCore([core.transport], { dataDir: core.dataDir })
  expect(await forLine(other.call, { pattern: 'saved', timeoutMs: 0 })).toMatchObject({ entry: { tag: 'log' } })
})

test('a wait during which the device went away says that lines may be missing', async () => {
  const core = await startWithPhone()
  await core.call('adb_logcat')
  const wait = forLine(core.agent, { pattern: 'never', timeoutMs: 1500 })
  await hasBegun(core)
  core.server.setTransports([])
  expect(await wait).toMatchObject({ matched: false, gaps: [{ reason: 'disconnected' }] })
})

test('a wait that could never match is refused', async () => {
  const { call } = await startCore([phone('a'), phone('b')])
  expect(await ending(call('adb_wait_for', { condition: 'boot-complete' }))).toMatchObject({ code: 'MULTIPLE_DEVICES' })
  for (const input of [{}, { query: 'level:nope' }]) {
    expect(await ending(forLine(call, { serial: 'a', ...input }))).toMatchObject({ code: 'ARGS_INVALID' })
  }
})

test('an interval or a timeout outside its range is clamped', async () => {
  const { call } = await startWithPhone()
  const wait = { condition: 'device-online', intervalMs: 10, timeoutMs: 86_400_000 }
  expect(await call('adb_wait_for', wait)).toMatchObject({ matched: true })
})

test('a wait tells how often it looked, and why it did not match', async () => {
  const { call } = await startWithPhone()
  const missed = await call('adb_wait_for', { condition: 'process', pattern: 'none', timeoutMs: 2000, intervalMs: 250 })
  expect(missed).toMatchObject({ condition: 'process', reason: 'The condition was not met within 2000 ms.' })
  expect(missed.attempts).toBeGreaterThan(1)
  expect(await call('adb_wait_for', { condition: 'boot-complete' })).toMatchObject({ attempts: 1, reason: null })
})

test('without a serial, any of several devices ends a wait for one to be online', async () => {
  const { call } = await startCore([phone('a', {}, 'offline'), phone('b')])
  expect(await call('adb_wait_for', { condition: 'device-online' })).toMatchObject({ matched: true, serial: 'b' })
})
