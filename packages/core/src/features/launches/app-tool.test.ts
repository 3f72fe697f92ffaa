import { beforeEach, expect, test } from 'vitest'
import { ending, startWithPhone } from '../../../test/core.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'

async function start(settings) {
  const core = await startWithPhone(settings)
  const app = (operation, input = {}, form = 'json') =>
    core.call('adb_app', { operation, package: NOTES, ...input }, form)
  /** Logs entries as soon as an app's process has started. */
  const atStart = (entriesOf) =>
    core.device.on('entry', ({ message }) => {
      const pid = Number(/^Start proc (\d+)/.exec(message)?.[1])
      if (pid)
        for (const one of entriesOf(pid))
          setImmediate(() => core.device.log({ ...one, buffer: 'crash', time: Date.now() }))
    })
  return { ...core, app, atStart }
}

test('apps are listed, launched, inspected, stopped, cleared and uninstalled', async () => {
  const { app, device } = await start()
  expect((await app('list', { package: 'EXAMPLE' })).packages).toEqual([
    { package: NOTES, versionCode: 412, system: false },
    { package: 'com.example.weather', versionCode: 31, system: false },
  ])
  expect(await app('launch')).toMatchObject({ state: 'COLD', startupMs: 412, crash: null, crashWatched: true, user: 0 })
  expect(await app('info')).toMatchObject({ versionName: '2.4.0', debuggable: true, processes: [{ name: NOTES }] })
  await app('stop')
  expect((await app('processes')).processes).toEqual([])
  await app('clear')
  expect(device.packages.installed.get(NOTES).hasData).toBe(false)
  expect(await app('uninstall', {}, 'text')).toBe(`Uninstalled ${NOTES}, for user 0.`)
  for (const operation of ['info', 'stop', 'launch', 'uninstall']) {
    expect(await ending(app(operation))).toMatchObject({ code: 'PACKAGE_NOT_FOUND' })
  }
})

test('a launch that ends in a Java crash reports it', async () => {
  const { app, atStart, operations } = await start()
  const report = (pid) =>
    `FATAL EXCEPTION: main\nProcess: ${NOTES}, PID: ${pid}\njava.lang.RuntimeException: Unable to start\n\tat a.B.c(B.kt:1)\nCaused by: java.io.IOException\n\tat d.E.f(E.kt:2)`
  atStart((pid) => [
    entry(report(9).replace(NOTES, 'com.other.app'), { pid: 9, level: 'E', tag: 'AndroidRuntime' }),
    entry(report(pid), { pid, uid: 10142, level: 'E', tag: 'AndroidRuntime' }),
  ])
  expect((await app('launch')).crash).toMatchObject({
    kind: 'java',
    process: NOTES,
    thread: 'main',
    exception: 'java.lang.RuntimeException',
    message: 'Unable to start',
    rootCause: 'java.io.IOException',
    topFrame: 'a.B.c(B.kt:1)',
  })
  expect(operations()).toMatchObject([{ outcome: 'failed', message: 'It crashed: java.io.IOException.' }])
})

test("a native crash is reported with debuggerd's backtrace", async () => {
  const { app, atStart } = await start()
  atStart((pid) => [
    entry(`Fatal signal 11 (SIGSEGV), code 1, fault addr 0x0 in tid ${pid} (notes), pid ${pid} (notes)`, {
      pid,
      uid: 10142,
      level: 'F',
      tag: 'libc',
    }),
    ...[
      `pid: ${pid}, tid: ${pid}, name: notes  >>> ${NOTES} <<<`,
      'signal 11 (SIGSEGV), code 1',
      '      #00 pc 0000a1  /lib/libnotes.so',
    ].map((line) => entry(line, { pid: 130, uid: 1058, level: 'F', tag: 'DEBUG' })),
  ])
  expect((await app('launch')).crash).toMatchObject({
    kind: 'native',
    signal: 'SIGSEGV',
    topFrame: 'libnotes.so',
  })
})

test('without the crash buffer, a launch does not claim that there was no crash', async () => {
  const { app } = await start({ logBuffers: ['main'] })
  expect(await app('launch', {}, 'text')).toContain('a crash may have gone unseen')
})

test("a launch that Android refuses is an error, although am exits with 0, and a URL's secrets are not stored", async () => {
  const { app, operations } = await start()
  expect(await ending(app('launch', { activity: 'Missing' }))).toEqual({
    code: 'APP_FAILED',
    message: expect.stringContaining('does not exist'),
  })
  expect(await ending(app('launch', { package: 'android' }))).toMatchObject({
    message: expect.stringContaining('no launcher activity'),
  })
  await app('launch', { url: 'https://me:hunter2@example.com/in?token=hunter2' })
  expect(operations().at(-1).summary).toBe(`Open https://…@example.com/in?… in ${NOTES}`)
  expect(await ending(app('launch', { package: undefined, url: 'notes://in?token=hunter2' }))).toMatchObject({
    code: 'APP_FAILED',
  })
  expect(JSON.stringify(operations())).not.toContain('hunter2')
})

test('a permission is read back after it is set', async () => {
  const { app, device } = await start()
  const camera = async () => (await app('info')).permissions.find(({ name }) => name.endsWith('CAMERA')).granted
  await app('grant', { permission: 'CAMERA' })
  expect(await camera()).toBe(true)
  await app('revoke', { permission: 'android.permission.CAMERA' })
  expect(await camera()).toBe(false)
  expect(await ending(app('grant', { permission: 'RECORD_AUDIO' }))).toMatchObject({
    message: expect.stringContaining('has not requested'),
  })
  device.packages.installed.get(NOTES).granted.add = () => undefined
  expect(await ending(app('grant', { permission: 'CAMERA' }))).toMatchObject({ code: 'APP_FAILED' })
})

test.each([
  ['stop', { package: 'a.b; echo x' }, 'package'],
  ['info', { package: 'write' }, 'package'],
  ['clear', { package: undefined }, 'package'],
  ['grant', {}, 'permission'],
  ['stop', { url: 'https://example.com' }, 'url'],
  ['launch', { url: '--user 0' }, 'url'],
  ['launch', { activity: 'com.other.app/.Main' }, 'activity'],
])('%s with %j names the field at fault', async (operation, input, field) => {
  const { app } = await start()
  expect(await ending(app(operation, input))).toEqual({
    code: 'ARGS_INVALID',
    message: expect.stringMatching(`^${field}: `),
  })
})

test("another user's apps are not taken for the current one's", async () => {
  const { app } = await start()
  expect(await ending(app('clear', { user: 10 }))).toMatchObject({
    message: expect.stringContaining('installed for user 0'),
  })
})

test("the ledger keeps an operation's parameters, and of a URL only its scheme", async () => {
  const { app, operations } = await start()
  await app('grant', { permission: 'camera' })
  await ending(app('launch', { url: 'https://example.com/reset/hunter2' }))
  expect(operations().map(({ action, params }) => ({ action, params }))).toEqual([
    { action: 'grant', params: { package: NOTES, permission: 'android.permission.CAMERA' } },
    { action: 'open-url', params: { package: NOTES, scheme: 'https' } },
  ])
})
