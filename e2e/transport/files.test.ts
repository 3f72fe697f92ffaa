import { randomBytes } from 'node:crypto'
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { coded, mountSmallDisk, startOnRig } from './rig-core.ts'

const NAMES = [
  'My Notes.txt',
  `it's "quoted"`,
  'new\nline',
  '-rf',
  '会议记录.md',
  '$(echo x);&*',
  'a,644',
  'back\\slash',
]
const GB = 2 ** 30

async function start(options) {
  const rig = await startOnRig(options)
  const host = (...names) => join(rig.deck.home, 'work', ...names)
  mkdirSync(host())
  return {
    ...rig,
    host,
    file: (operation, devicePath, localPath, more = {}) =>
      rig.api.files.run.mutate({ operation, devicePath, localPath, ...more }),
  }
}

function write(path, content = '') {
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

const tree = (folder) =>
  Object.fromEntries(
    readdirSync(folder, { recursive: true }).map((name) => [
      name,
      statSync(join(folder, name)).isFile() ? readFileSync(join(folder, name), 'hex') : 'folder',
    ]),
  )
const hasPartial = (folder) => readdirSync(folder).some((name) => name.endsWith('.part'))

test('files of every size round-trip byte for byte', async () => {
  const { file, host, device } = await start()
  for (const size of [0, 1, 65_535, 65_536, 65_537, 1_048_576, 20_000_001]) {
    const content = randomBytes(size)
    expect(await file('push', '/sdcard/f', write(host('out'), content))).toMatchObject({ files: 1, bytes: size })
    expect(readFileSync(device.path('/sdcard/f')).equals(content)).toBe(true)
    expect(await file('pull', '/sdcard/f', host('back'))).toMatchObject({ files: 1, bytes: size })
    expect(readFileSync(host('back')).equals(content)).toBe(true)
  }
})

test.each([
  ['Android 11 and later', 'abb_exec'],
  ['Android 8 to 10', 'abb_exec ls_v2'],
  ['Android 7', 'abb_exec ls_v2 stat_v2'],
])('odd names and folders round-trip, list and delete, with the sync service of %s', async (_, RIG_HIDE) => {
  const { file, host, device } = await start({ env: { RIG_HIDE } })
  for (const name of NAMES) write(host('tree', `${name}.d`, name), name)
  mkdirSync(host('tree/empty/inner'), { recursive: true })
  expect(await file('push', '/sdcard', host('tree'))).toMatchObject({ devicePath: '/sdcard/tree', files: NAMES.length })
  await file('pull', '/sdcard/tree', host('back'))
  expect(tree(host('back'))).toEqual(tree(host('tree')))

  await device.shell('touch /sdcard/My; ln -s /sdcard /data/local/tmp/link')
  for (const name of NAMES) await file('push', '/data/local/tmp/link', host('tree', `${name}.d`, name))
  const { entries } = await file('ls', '/data/local/tmp/link')
  expect(entries.map(({ name }) => name).sort()).toEqual([...NAMES, 'My', 'tree'].sort())
  expect(entries.find(({ name }) => name === '-rf')).toMatchObject({
    type: 'file',
    size: 3,
    modified: expect.stringMatching(/^20/),
  })
  for (const name of NAMES) await file('rm', `/sdcard/${name}`)
  expect(readdirSync(device.path('/sdcard')).sort()).toEqual(['My', 'tree'])
})

test.each(['abb_exec', 'abb_exec ls_v2'])('a size over 4 GB is listed in full, without %s', async (RIG_HIDE) => {
  const { file, device } = await start({ env: { RIG_HIDE } })
  truncateSync(write(device.path('/sdcard/big')), 5 * GB)
  expect((await file('ls', '/sdcard')).entries).toMatchObject([{ size: 5 * GB }])
})

test('a folder pushed onto one that is there is merged into it', async () => {
  const { file, host, device } = await start()
  await device.shell('mkdir -p /sdcard/t/sub; echo old >/sdcard/t/sub/a; echo kept >/sdcard/t/sub/b')
  for (const name of ['sub/a', 'sub/new/c', 'd']) write(host('t', name), 'new')
  symlinkSync('/etc/hostname', host('t/link'))
  expect(await file('push', '/sdcard', host('t'))).toMatchObject({ files: 3, skipped: [{ path: host('t/link') }] })
  expect(await device.shell('cd /sdcard/t; grep -r . . | sort; ls -A')).toBe(
    './d:new\n./sub/a:new\n./sub/b:kept\n./sub/new/c:new\nd\nsub\n',
  )
})

test("a pulled folder's links, pipes and unreadable parts are left out and named", async () => {
  const { file, host, device } = await start()
  await device.shell(
    `cd /sdcard; mkdir -p t/closed; echo a >t/a; echo z >t/z; touch t/secret; mkfifo t/pipe; ln -s ${host()} t/out; ln -s .. t/up`,
  )
  for (const name of ['closed', 'secret']) chmodSync(device.path(`/sdcard/t/${name}`), 0)
  const { skipped } = await file('pull', '/sdcard/t', host('got'))
  expect(skipped.map(({ path }) => path.replace('/sdcard/t/', '')).sort()).toEqual([
    'closed',
    'out',
    'pipe',
    'secret',
    'up',
  ])
  expect(readdirSync(host(), { recursive: true }).sort()).toEqual(['got', 'got/a', 'got/closed', 'got/z'])
  await expect(file('ls', '/sdcard/t/closed')).rejects.toThrow('Permission denied')
  await expect(file('pull', '/dev/zero', host('zero'))).rejects.toMatchObject(coded('DEVICE_FILE_FAILED'))
  await expect(file('pull', '/sdcard/none', host('none'))).rejects.toMatchObject(coded('DEVICE_FILE_NOT_FOUND'))
  await expect(file('push', '/system/x', host('got/a'))).rejects.toThrow(/\/system\/x.*Read-only/)
})

test('an empty path, / and a storage root are never deleted, however they are spelt', async () => {
  const { file, device } = await start()
  await device.shell('mkdir /sdcard/d; touch /sdcard/d/f; ln -s / /sdcard/root; ln -s /sdcard/d /sdcard/link')
  const remove = (path) => file('rm', path, undefined, { recursive: true })
  for (const path of ['', ' ', '/sdcard/d/.'])
    await expect(remove(path), path).rejects.toMatchObject(coded('ARGS_INVALID'))
  for (const path of [
    '/',
    '//',
    'sdcard',
    '/sdcard',
    '/sdcard//',
    '/sdcard/.',
    '/sdcard/d/..',
    '/storage/emulated/0',
    '/sdcard/root/sdcard',
  ]) {
    await expect(remove(path), path).rejects.toMatchObject(coded('POLICY_DENIED'))
  }
  await expect(file('rm', '/sdcard/d')).rejects.toThrow('recursive')
  await expect(remove('/sdcard/*')).rejects.toMatchObject(coded('DEVICE_FILE_NOT_FOUND'))
  for (const path of ['/sdcard/none', 'sdcard/no/such']) expect(await remove(path)).toMatchObject({ removed: false })
  await remove('/sdcard/link/')
  expect(existsSync(device.path('/sdcard/d/f'))).toBe(true)
  await remove('/sdcard/d')
  expect(readdirSync(device.path('/sdcard'))).toEqual(['root'])
})

test('a full disk at either end is named, and costs neither the old file nor leaves half of the new', async () => {
  const { file, host, device } = await start({
    async prepare(device) {
      await device.fault('kill')
      await mountSmallDisk(device.path('/sdcard'))
      await device.fault('start')
      await device.connect()
    },
  })
  await mountSmallDisk(host('small'))
  const big = write(host('big'), randomBytes(5_000_000))
  await file('push', '/sdcard/f', write(host('small/f'), 'old'))
  await expect(file('push', '/sdcard/f', big)).rejects.toMatchObject({
    ...coded('DISK_FULL'),
    message: expect.stringContaining("device's storage"),
  })
  for (let n = 0; n < 300; n++) write(host('many', `${n % 7}`, `${n}`), randomBytes(20_000))
  await expect(file('push', '/sdcard', host('many'))).rejects.toMatchObject(coded('DISK_FULL'))
  await file('push', '/data/local/tmp', host('many'))
  expect(tree(device.path('/data/local/tmp/many'))).toEqual(tree(host('many')))
  await file('push', '/data/local/tmp/big', big)
  await expect(file('pull', '/data/local/tmp/big', host('small/f'))).rejects.toMatchObject({
    ...coded('DISK_FULL'),
    message: expect.stringContaining("computer's disk"),
  })
  expect([tree(device.path('/sdcard')), tree(host('small'))]).toEqual([{ f: '6f6c64' }, { f: '6f6c64' }])
})

test('a device lost in a transfer is DEVICE_LOST, and the partial file goes: here at once, there when it is back', async () => {
  const { file, host, device, state } = await start()
  const loseDuring = async (transfer, folder) => {
    const failure = expect(transfer).rejects.toMatchObject(coded('DEVICE_LOST'))
    await expect.poll(() => hasPartial(folder), { interval: 5 }).toBe(true)
    await device.fault('kill')
    await failure
  }
  const comeBack = async () => {
    await device.fault('start')
    await expect.poll(() => state()).toBe('device')
  }
  truncateSync(write(device.path('/data/local/tmp/big')), 8 * GB)
  await loseDuring(file('pull', '/data/local/tmp/big', host('big')), host())
  expect(readdirSync(host())).toEqual([])
  await comeBack()

  truncateSync(write(host('big')), 8 * GB)
  await loseDuring(file('push', '/sdcard/big', host('big')), device.path('/sdcard'))
  expect(hasPartial(device.path('/sdcard'))).toBe(true)
  await comeBack()
  await expect.poll(() => readdirSync(device.path('/sdcard'))).toEqual([])
})

test('a transfer that stalls times out', async () => {
  const { file, host, device } = await start({ settings: { timeoutMs: 2000 } })
  truncateSync(write(device.path('/sdcard/big')), 8 * GB)
  const failure = expect(file('pull', '/sdcard/big', host('big'))).rejects.toMatchObject(coded('TIMEOUT'))
  await expect.poll(() => hasPartial(host()), { interval: 5 }).toBe(true)
  await device.fault('pause')
  await failure
  expect(readdirSync(host())).toEqual([])
})
