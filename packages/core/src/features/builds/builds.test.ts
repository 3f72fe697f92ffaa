import { createHash } from 'node:crypto'
import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { expect, test } from 'vitest'
import { ending, openPanel, startWithPhone } from '../../../test/core.ts'
import { appRouter } from '../../index.ts'

const APP = 'com.example.app'
const sha256 = (bytes) => createHash('sha256').update(bytes).digest('hex')

async function start(settings) {
  const core = await startWithPhone(settings)
  const app = () => core.device.packages.installed.get(APP)
  /** Every build goes to one path, as a build system's output does. */
  const build = async (options) => core.file('app-debug.apk', await makeApk({ package: APP, ...options }))
  return {
    ...core,
    app,
    build,
    onDevice: () => sha256(core.device.storage.read(app().apks[0])),
    install: async (options, input = {}) => core.call('adb_install', { apk: await build(options), ...input }),
    ledger: (command, input = {}) => core.call('adb_operation_ledger', { command, package: APP, ...input }),
    /** As Android Studio would. */
    async installElsewhere(options) {
      const { packages } = core.device
      const id = packages.createSession([])
      const apk = await makeApk({ package: APP, ...options })
      packages.sessions.get(id).files.push(apk)
      await packages.commit(id)
      return sha256(apk)
    },
  }
}

test('rebuilds that share a version code and a path are told apart, and each rollback goes one further back', async () => {
  const { install, ledger, onDevice, app } = await start()
  const a = await install({ content: 'a' })
  const b = await install({ content: 'b' })
  const c = await install({ content: 'c' })
  expect(c).toMatchObject({ package: APP, versionCode: 1, versionName: '1.0', user: 0, replaced: { id: b.build } })
  app().hasData = true
  expect(await ledger('rollback')).toMatchObject({ build: b.build, basis: 'previous', dataLost: false })
  expect([onDevice(), app().hasData]).toEqual([b.build, true])
  expect(await ledger('rollback')).toMatchObject({ build: a.build })
  expect(await ending(ledger('rollback'))).toMatchObject({ code: 'BUILD_NOT_FOUND' })
  expect(await ledger('rollback', { id: c.build.slice(0, 12), package: undefined })).toMatchObject({ basis: 'named' })
  expect(onDevice()).toBe(c.build)
})

test('the newest earlier build marked good wins over the previous one', async () => {
  const { install, ledger, onDevice, operations } = await start()
  await install({ versionCode: 1 })
  await ledger('mark-good')
  const second = await install({ versionCode: 2 })
  const { id } = operations().at(-1)
  await install({ versionCode: 3 })
  await install({ versionCode: 4 })
  await ledger('mark-good')
  await ledger('mark-good', { id })
  expect(await ledger('rollback')).toMatchObject({ versionCode: 2, basis: 'marked-good' })
  expect(onDevice()).toBe(second.build)
})

test('a build that was rolled back is not gone back to', async () => {
  const { install, ledger } = await start()
  const good = await install({ content: 'fine' })
  for (const content of ['bad', 'worse']) {
    await install({ content })
    expect(await ledger('rollback')).toMatchObject({ build: good.build })
  }
  expect(await ending(ledger('rollback'))).toMatchObject({ code: 'BUILD_NOT_FOUND' })
})

test("a build that someone else installed is kept when it is replaced, and a rollback from one goes to DroidDeck's last", async () => {
  const { install, installElsewhere, ledger, onDevice } = await start()
  const studio = await installElsewhere({ content: 'studio' })
  const ours = await install({ content: 'ours' })
  const later = await installElsewhere({ content: 'later' })
  expect(await ledger('rollback')).toMatchObject({ build: ours.build, replaced: { id: later } })
  await ledger('rollback')
  expect(onDevice()).toBe(studio)
})

test.each([
  ['only over a debuggable app', { debuggable: false }],
  ['another key', { signer: 'other' }],
])(
  'a refused rollback is explained and touches nothing, unless allowDataLoss is set: %s',
  async (explanation, newer) => {
    const { install, ledger, onDevice, app, call, device, operations } = await start()
    const old = await install({ versionCode: 1 })
    if (newer.signer) await call('adb_app', { operation: 'uninstall', package: APP })
    const current = await install({ versionCode: 2, ...newer })
    app().hasData = true
    const refusal = await ending(ledger('rollback'))
    expect(refusal).toEqual({
      code: 'INSTALL_FAILED',
      message: expect.stringMatching(`${explanation}.*untouched.*allowDataLoss`),
    })
    expect([onDevice(), app().hasData, device.packages.sessions.size]).toEqual([current.build, true, 0])
    expect(operations().at(-1)).toMatchObject({ outcome: 'failed' })
    expect(await ledger('rollback', { allowDataLoss: true })).toMatchObject({ versionCode: 1, dataLost: true })
    expect([onDevice(), app().hasData]).toEqual([old.build, false])
  },
)

test('allowDataLoss uninstalls neither when it need not, nor for a damaged copy', async () => {
  const { install, ledger, app, dataDir } = await start()
  const first = await install({ versionCode: 1 })
  await install({ versionCode: 2, debuggable: false })
  await install({ versionCode: 3 })
  app().hasData = true
  expect(await ledger('rollback', { allowDataLoss: true })).toMatchObject({ versionCode: 2, dataLost: false })
  writeFileSync(join(dataDir, 'builds', first.build), 'damaged')
  expect(await ending(ledger('rollback', { allowDataLoss: true }))).toMatchObject({ code: 'STORAGE_FAILED' })
  expect(app()).toMatchObject({ versionCode: 2, hasData: true })
})

test('a rollback that Android reports and does not carry out is a failure', async () => {
  const { install, ledger, device } = await start()
  await install({ content: 'a' })
  await install({ content: 'b' })
  device.packages.commit = async () => ({ package: APP })
  expect(await ending(ledger('rollback'))).toEqual({
    code: 'INSTALL_FAILED',
    message: expect.stringContaining('has another build'),
  })
  expect(await ending(install({ versionCode: 7 }))).toMatchObject({
    message: expect.stringContaining('the device has 1.0 (1)'),
  })
})

test("the size cap evicts old builds, and never a package's rollback target", async () => {
  const { install, ledger, dataDir } = await start({ keptApksMb: 1 })
  const big = (fill, name = APP) => install({ package: name, content: Buffer.alloc(600_000, fill) })
  const other = [await big(1, 'com.example.other'), await big(2, 'com.example.other')]
  const good = await big(3)
  await ledger('mark-good')
  const evicted = await big(4)
  await big(5)
  const current = await big(6)
  expect(readdirSync(join(dataDir, 'builds')).sort()).toEqual(
    [...other, good, current].map(({ build }) => build).sort(),
  )
  expect(await ending(ledger('rollback', { id: evicted.build }))).toMatchObject({
    message: expect.stringContaining('no longer kept'),
  })
  expect(await ledger('rollback')).toMatchObject({ build: good.build })
  expect(await ledger('rollback', { package: 'com.example.other' })).toMatchObject({ build: other[0].build })
})

test('splits install in any order and roll back together, and so does an APK that is on the device', async () => {
  const { call, file, ledger, app, device, dataDir } = await start()
  const apk = async (name, options) => file(name, await makeApk({ package: APP, ...options }))
  const set = [await apk('en.apk', { split: 'config.en' }), await apk('base.apk')]
  const { build } = await call('adb_install', { apk: set, mapping: file('mapping.txt', 'a -> b:') })
  expect(readdirSync(join(dataDir, 'builds'))).toContain(sha256('a -> b:'))
  device.storage.write('/sdcard/My App.apk', await makeApk({ package: APP, versionCode: 2 }))
  expect(await call('adb_install', { path: '/sdcard/My App.apk' })).toMatchObject({
    versionCode: 2,
    replaced: { id: build },
  })
  await ledger('rollback')
  expect(app().splits).toEqual(['base', 'config.en'])
})

test('what is not one app is refused with its cause, before the device hears of it', async () => {
  const { call, file, device, workspace, dataDir } = await start()
  const whole = await makeApk({ package: APP })
  const renamed = (name) => Buffer.from(whole.toString('latin1').replaceAll('AndroidManifest.xml', name), 'latin1')
  const cases = [
    [file('empty.apk', ''), 'APK_INVALID', 'is empty'],
    [file('page.apk', '<html>Not found</html>'), 'APK_INVALID', 'not a whole zip'],
    [file('cut.apk', whole.subarray(0, -30)), 'APK_INVALID', 'not a whole zip'],
    [file('other.zip', renamed('AndroidManifest.txt')), 'APK_INVALID', 'no AndroidManifest.xml'],
    [file('set.apks', renamed('splits/base-xyz.apk')), 'APK_INVALID', 'archive of APKs'],
    [workspace, 'APK_INVALID', 'not a file'],
    ['missing.apk', 'LOCAL_FILE_NOT_FOUND', 'missing.apk'],
    [file('split.apk', await makeApk({ package: APP, split: 'x' })), 'APK_INVALID', 'base APK is missing'],
    [[file('a.apk', whole), file('b.apk', whole)], 'APK_INVALID', 'both base APKs'],
    [['a.apk', file('c.apk', await makeApk({ package: 'com.other.app', split: 'x' }))], 'APK_INVALID', 'com.other.app'],
  ]
  device.packages.createSession = () => expect.unreachable()
  for (const [apk, code, cause] of cases) {
    expect(await ending(call('adb_install', { apk }))).toEqual({ code, message: expect.stringContaining(cause) })
  }
  expect(readdirSync(join(dataDir, 'tmp'), { recursive: true }).filter((name) => name.includes('files-'))).toEqual([])
})

test("Android's refusal comes with its reason and the way out", async () => {
  const { install, device, app } = await start()
  await install({ versionCode: 2, permissions: ['android.permission.CAMERA'] }, { grantPermissions: true })
  expect([...app().granted]).toEqual(['android.permission.CAMERA'])
  const refusal = async (...args) => (await ending(install(...args))).message
  expect(await refusal({ versionCode: 1 })).toMatch(/INSTALL_FAILED_VERSION_DOWNGRADE.*Set downgrade/)
  expect(await refusal({ versionCode: 3 }, { reinstall: false })).toMatch(/ALREADY_EXISTS.*reinstall/)
  expect(await refusal({ versionCode: 3, signer: 'other' })).toMatch(/UPDATE_INCOMPATIBLE.*another key/)
  expect(await install({ versionCode: 1 }, { downgrade: true })).toMatchObject({ versionCode: 1 })
  device.storage.capacity = 0
  expect(await refusal({ versionCode: 3 })).toMatch(/storage is full/)
  expect(device.packages.sessions.size).toBe(0)
})

test.each([
  [1, false, [expect.stringContaining('is a downgrade that the call does not allow')]],
  [1, true, ['allows a downgrade']],
  [2, false, undefined],
])(
  'a request to put version %i over version 2, with downgrade: %s, tells whether it is one',
  async (code, downgrade, also) => {
    const core = await start()
    const panel = openPanel(core)
    await core.install({ versionCode: 2 })
    const call = ending(core.agent('adb_install', { apk: await core.build({ versionCode: code }), downgrade }))
    const { details } = await panel.question()
    expect(details.find(({ label }) => label === 'Also')?.values).toEqual(also)
    await panel.deny()
    await call
  },
)

test('a rollback that has uninstalled is finished although it is cancelled, and its error tells of the data', async () => {
  const { install, call, device, app, operations } = await start()
  await install({ versionCode: 1 })
  await install({ versionCode: 2, debuggable: false })
  const cancel = new AbortController()
  const remove = device.packages.remove.bind(device.packages)
  device.packages.remove = (name) => [remove(name), cancel.abort()]
  const input = { command: 'rollback', package: APP, allowDataLoss: true }
  expect((await ending(call('adb_operation_ledger', input, 'json', cancel.signal))).message).toContain(
    'its data is gone',
  )
  expect(app().versionCode).toBe(1)
  expect(operations().at(-1).message).toContain('its data is gone')
})

test('when no build installs after the uninstall, the next rollback does not bring the bad one back', async () => {
  const { install, ledger, device, app } = await start()
  await install({ versionCode: 1 })
  await install({ versionCode: 2, debuggable: false })
  Object.defineProperty(device.storage, 'freeBytes', { value: 0, configurable: true })
  expect((await ending(ledger('rollback', { allowDataLoss: true }))).message).toMatch(
    /storage is full.*not installed now/,
  )
  delete device.storage.freeBytes
  await ledger('rollback')
  expect(app().versionCode).toBe(1)
})

test('a build that is marked good stays the target after it was left, and an uninstalled one is not current', async () => {
  const { install, ledger, call } = await start()
  await install({ versionCode: 1 })
  await install({ versionCode: 2 })
  await ledger('mark-good')
  await ledger('rollback')
  await install({ versionCode: 3 })
  expect(await ledger('rollback')).toMatchObject({ versionCode: 2, basis: 'marked-good' })
  await call('adb_app', { operation: 'uninstall', package: APP })
  expect((await ledger('list')).builds.map(({ current }) => current)).toEqual([false, false, false])
})

test('a rollback to a build that another caller has put back meanwhile changes nothing', async () => {
  const { install, ledger, onDevice } = await start()
  await install({ versionCode: 1 })
  const second = await install({ versionCode: 2 })
  await install({ versionCode: 3 })
  expect(await ledger('rollback', { to: second.build })).toMatchObject({ versionCode: 2, basis: 'previous' })
  expect(await ledger('rollback', { to: second.build })).toMatchObject({ versionCode: 2, basis: 'installed' })
  expect(onDevice()).toBe(second.build)
  expect(await ledger('rollback', { id: second.build })).toMatchObject({ versionCode: 1 })
})

test('a refused downgrade does not advise the option that was set', async () => {
  const { install } = await start()
  await install({ versionCode: 2, debuggable: false })
  const { message } = await ending(install({ versionCode: 1 }, { downgrade: true }))
  expect(message).toMatch(/VERSION_DOWNGRADE.*To go back, uninstall/)
  expect(message).not.toContain('Set downgrade')
})

test('a list does not call a build current once someone else has replaced it', async () => {
  const { install, installElsewhere, ledger } = await start()
  await install({ content: 'ours' })
  expect((await ledger('list')).builds).toMatchObject([{ current: true }])
  await installElsewhere({ content: 'studio' })
  expect((await ledger('list')).builds).toMatchObject([{ current: false }])
})

async function startWithGoodBuild(settings) {
  const core = await start(settings)
  const { build } = await core.install()
  const device = core.services.devices.bySerial('phone')
  const deviceKey = core.services.devices.historyKey(device)
  const { history } = core.services.builds
  history.setGood(deviceKey, build, true)
  return {
    ...core,
    id: build,
    isGood: () => history.of(deviceKey, APP)[0].good,
    unmark: (id) => appRouter.createCaller(core.context).builds.unmark({ device: device.id, package: APP, id }),
  }
}

test("the panel's removal of a good mark is a change in the ledger", async () => {
  const { unmark, id, isGood, operations } = await startWithGoodBuild()
  await unmark(id)
  expect(isGood()).toBe(false)
  expect(operations().at(-1)).toMatchObject({
    tool: 'adb_operation_ledger',
    effect: 'change',
    action: 'unmark-good',
    params: { package: APP, build: id },
    outcome: 'ok',
  })
})

test('a good mark cannot be taken off a build that the device has not had', async () => {
  const { unmark } = await startWithGoodBuild()
  await expect(unmark('0'.repeat(64))).rejects.toThrow('phone has had no build 000000000000')
})

test('a good mark stays while adb_operation_ledger is turned off', async () => {
  const { unmark, id, isGood } = await startWithGoodBuild({ disabledTools: ['adb_operation_ledger'] })
  await expect(unmark(id)).rejects.toThrow('turned off')
  expect(isGood()).toBe(true)
})
