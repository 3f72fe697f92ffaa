import { randomBytes } from 'node:crypto'
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { expect, test } from 'vitest'
import { coded, mountSmallDisk, startOnRig } from './rig-core.ts'

const APP = 'com.example.app'

async function start(options) {
  const rig = await startOnRig(options)
  const { device, deck, api } = rig
  const sessionsFolder = device.path('/data/sessions')
  return {
    ...rig,
    async apk(versionCode, { bytes = 1000, split = null } = {}) {
      const content = Buffer.concat([Buffer.from(`rig-app ${APP} ${versionCode};`), randomBytes(bytes)])
      const path = join(deck.home, `my app's ${split ?? 'base'} ${versionCode}.apk`)
      writeFileSync(path, await makeApk({ package: APP, versionCode, split, content }))
      return path
    },
    sessions: () => (existsSync(sessionsFolder) ? readdirSync(sessionsFolder) : []),
    installed: (index = 0) => readFileSync(device.path(`/data/app/${APP}/${index}.apk`)),
    last: async () => (await api.activity.ledger.mutate({ command: 'list' })).operations[0],
    /** Has the device take a part of an APK, and no more while the session lasts. Gives the function that waits for that. */
    stallWrites() {
      device.wrapCommand(
        'cmd',
        '[ "$2" = install-write ] && { head -c 100000 >/data/half; while [ -d /data/sessions/$5 ]; do sleep 0.1; done; exit 1; }; exec cmd.real "$@"',
      )
      return () => expect.poll(() => existsSync(device.path('/data/half'))).toBe(true)
    },
  }
}

test('splits are streamed byte for byte for the current user, and come back by a rollback after their files are gone', async () => {
  const { api, apk, installed, device } = await start()
  const set = [await apk(1, { bytes: 5_000_000 }), await apk(1, { split: 'config.en' })]
  const contents = set.map((path) => readFileSync(path))
  expect(await api.builds.install.mutate({ apk: set })).toMatchObject({ versionCode: 1, user: 10, warnings: [] })
  expect(device.calls.find((call) => call[2] === 'install-create').join(' ')).toContain('-t --user 10 -r -S ')
  await api.builds.install.mutate({ apk: await apk(2) })
  for (const path of set) rmSync(path)
  expect(await api.activity.ledger.mutate({ command: 'rollback', package: APP })).toMatchObject({ versionCode: 1 })
  expect(contents.map((content, index) => installed(index).equals(content))).toEqual([true, true])
})

test('on a device without sha256sum, the build that is replaced is known by pulling it', async () => {
  const { api, apk, device } = await start()
  rmSync(device.path('/system/bin/sha256sum'))
  const { build } = await api.builds.install.mutate({ apk: await apk(1) })
  expect(await api.builds.install.mutate({ apk: await apk(2) })).toMatchObject({ replaced: { id: build } })
})

test('an install that is cancelled halfway leaves no session, and the ledger says failed', async () => {
  const { deck, apk, stallWrites, sessions, last, device } = await start()
  const halfway = stallWrites()
  const { child, ended } = deck.start('call', 'adb_install', `apk=${await apk(1, { bytes: 20_000_000 })}`)
  await halfway()
  expect(sessions()).toHaveLength(1)
  child.kill('SIGINT')
  expect(JSON.parse((await ended).stdout).error.code).toBe('CANCELLED')
  await expect.poll(() => last()).toMatchObject({ outcome: 'failed', code: 'CANCELLED' })
  expect(sessions()).toEqual([])
  await expect.poll(() => device.processes(/install-write|^cat/)).toEqual([])
})

test('the session of a lost device is abandoned when it is back', async () => {
  const { api, apk, stallWrites, sessions, device } = await start()
  const halfway = stallWrites()
  const failure = expect(api.builds.install.mutate({ apk: await apk(1, { bytes: 20_000_000 }) })).rejects.toMatchObject(
    coded('DEVICE_LOST'),
  )
  await halfway()
  await device.fault('kill')
  await failure
  expect(sessions()).toHaveLength(1)
  await device.fault('start')
  await expect.poll(() => sessions()).toEqual([])
})

test('an install cut off by kill -9 reads unknown, but only once its process is dead, and the next DroidDeck abandons its session', async () => {
  const { deck, server, api, apk, stallWrites, sessions } = await start()
  const halfway = stallWrites()
  const call = api.builds.install.mutate({ apk: await apk(1, { bytes: 20_000_000 }) }).catch(() => null)
  await halfway()
  // --demo keeps this call from joining the server, so it is a second process on the same data folder.
  const outcome = async () =>
    (
      await deck.call(
        'adb_operation_ledger',
        { command: 'list', serial: (await api.devices.list.mutate({})).devices[0].serial },
        '--demo',
      )
    ).operations[0].outcome
  expect([await outcome(), sessions().length]).toEqual(['running', 1])
  await server.stop('SIGKILL')
  await call
  await deck.serve()
  await expect
    .poll(() => JSON.parse(readFileSync(join(deck.dataDir, 'operations.json'))).operations)
    .toMatchObject([{ outcome: 'unknown' }])
  await expect.poll(() => sessions()).toEqual([])
})

test("a full device gives Android's reason although most of the APK was never read", async () => {
  const { api, apk, sessions } = await start({
    async prepare(device) {
      await device.fault('kill')
      await mountSmallDisk(device.path('/data/sessions'))
      await device.fault('start')
      await device.connect()
    },
  })
  await expect(api.builds.install.mutate({ apk: await apk(1, { bytes: 30_000_000 }) })).rejects.toMatchObject({
    ...coded('INSTALL_FAILED'),
    message: expect.stringContaining('storage is full'),
  })
  expect(sessions()).toEqual([])
})

test('a full data folder stops an install before the device hears of it', async () => {
  const { api, apk, deck, device } = await start()
  await mountSmallDisk(join(deck.dataDir, 'tmp'))
  await expect(api.builds.install.mutate({ apk: await apk(1, { bytes: 3_000_000 }) })).rejects.toMatchObject({
    ...coded('STORAGE_FAILED'),
    message: expect.stringContaining('disk is full'),
  })
  expect(device.calls.filter((call) => call[2]?.startsWith('install'))).toEqual([])
})

test('a URL and an inner class reach am as one argument each', async () => {
  const { api, apk, device } = await start()
  await api.builds.install.mutate({ apk: await apk(1) })
  const url = `https://example.com/?q=it's&b=$(echo x) "c"`
  await api.launches.app.mutate({ operation: 'launch', package: APP, activity: '.Main$Inner', url, display: 2 })
  expect(device.calls.find((call) => call[2] === 'start').slice(3)).toEqual([
    '-W',
    '--user',
    '10',
    '--display',
    '2',
    '-a',
    'android.intent.action.VIEW',
    '-d',
    url,
    '-n',
    `${APP}/.Main$Inner`,
  ])
})

test('a package service that is busy, or dies at the commit, is taken for neither "not installed" nor "refused"', async () => {
  const { api, apk, device, last, sessions } = await start()
  device.wrapCommand(
    'dumpsys',
    `[ -f /data/busy ] && echo "*** SERVICE 'package' DUMP TIMEOUT (10000ms) EXPIRED ***" || dumpsys.real "$@"`,
  )
  writeFileSync(device.path('/data/busy'), '')
  await expect(api.builds.install.mutate({ apk: await apk(1) })).rejects.toThrow('too busy')
  rmSync(device.path('/data/busy'))

  const dying = `[ "$2" = install-commit ] && { touch /data/down; echo 'cmd: Failure calling service package: Broken pipe'; exit 2; }`
  device.wrapCommand('cmd', `${dying}; [ -f /data/down ] && echo "Can't find service: package" || cmd.real "$@"`)
  await expect(api.builds.install.mutate({ apk: await apk(1) })).rejects.toThrow('may have installed it')
  expect([(await last()).outcome, sessions().length]).toEqual(['unknown', 1])
  rmSync(device.path('/data/down'))
  await expect.poll(() => sessions()).toEqual([])
})
