import { once } from 'node:events'
import { createServer } from 'node:net'
import { expect, onTestFinished, test, vi } from 'vitest'
import { adbServer, phone, startCore, temporaryFolder } from '../../../test/core.ts'
import { entry } from '../../../test/log.ts'
import { Presence } from '../../kernel/store/presence.ts'

const MDNS = 'adb-X-y (2)._adb-tls-connect._tcp'
const serials = async (call) => (await call('adb_devices')).devices.map(({ serial }) => serial)
const property = async (call, name, serial) =>
  (await call('adb_shell', { serial, command: `getprop ${name}` })).stdout.trim()

test('lists offline, unauthorized and too old devices with what to do, and refuses calls to them by code', async () => {
  const { call } = await startCore([
    phone('a'),
    phone('b', {}, 'unauthorized'),
    phone('c', {}, 'offline'),
    phone('d', { 'ro.build.version.sdk': '23' }),
  ])
  expect((await call('adb_devices')).devices).toMatchObject([
    { serial: 'a', state: 'device', model: 'Demo Phone', product: 'demo', advice: null },
    { serial: 'b', state: 'unauthorized', model: null, advice: expect.stringContaining('Allow USB debugging') },
    { serial: 'c', state: 'offline', advice: expect.any(String) },
    { serial: 'd', state: 'unsupported', advice: expect.stringContaining('Android 7') },
  ])
  for (const [serial, code] of Object.entries({
    b: 'DEVICE_UNAUTHORIZED',
    c: 'DEVICE_OFFLINE',
    d: 'DEVICE_UNSUPPORTED',
    e: 'DEVICE_NOT_FOUND',
  })) {
    await expect(call('adb_shell', { serial, command: 'id' })).rejects.toMatchObject({ code })
    await expect(call('adb_logcat', { serial })).rejects.toMatchObject({ code })
  }
})

test('with several devices and no serial a call fails and lists them, unless there is a default', async () => {
  await expect((await startCore([phone('a'), phone('b')])).call('adb_logcat')).rejects.toMatchObject({
    code: 'MULTIPLE_DEVICES',
    message: expect.stringContaining('a, b'),
  })
  expect(await property((await startCore([phone('a'), phone('b')], { defaultSerial: 'b' })).call, 'ro.serialno')).toBe(
    'b',
  )
})

test('the demo device is the implicit target with demo, and never without', async () => {
  const { call } = await startCore([])
  await expect(call('adb_shell', { command: 'id' })).rejects.toMatchObject({ code: 'NO_DEVICES' })
  expect(await serials(call)).toEqual([])
  expect(await property((await startCore([phone('a')], { demo: true, defaultSerial: 'a' })).call, 'ro.serialno')).toBe(
    'demo',
  )
})

test('a phone listed by address and by a name with a space counts once, and answers to both', async () => {
  const byAddress = phone('127.0.0.1:40001')
  const { call } = await startCore([byAddress, { ...byAddress, serial: MDNS }])
  const { devices } = await call('adb_devices')
  expect(devices.map(({ serial, otherSerials }) => [serial, ...otherSerials].sort())).toEqual([
    [byAddress.serial, MDNS],
  ])
  const first = await call('adb_logcat', { serial: MDNS })
  const second = await call('adb_logcat', { serial: byAddress.serial })
  expect(first.nextCursor).toBe(second.nextCursor)
})

test('phones of one model with no serial of their own are not merged, even with one boot id', async () => {
  const twins = ['a', 'b'].map((serial) => phone(serial, { 'ro.serialno': '' }))
  twins[1].device.bootId = twins[0].device.bootId
  expect(await serials((await startCore(twins)).call)).toEqual(['a', 'b'])
})

test('twelve boards with one hardware serial are twelve devices, and that serial alone is refused', async () => {
  const { call } = await startCore(Array.from({ length: 12 }, (_, n) => phone('BOARD', { slot: `${n}` })))
  const names = await serials(call)
  expect(await Promise.all(names.map((serial) => property(call, 'slot', serial)))).toEqual(
    [...Array(12).keys()].map(String),
  )
  await expect(call('adb_logcat', { serial: 'BOARD' })).rejects.toMatchObject({ code: 'MULTIPLE_DEVICES' })
})

test('emulator-5554 on two servers is two devices, and needs its server', async () => {
  const emulator = (where) => phone('emulator-5554', { 'ro.boot.qemu.avd_name': 'Pixel', where })
  const remote = `127.0.0.1:${(await adbServer([emulator('remote')])).address.port}`
  const { call } = await startCore([emulator('local')], { adbServers: [remote] })
  expect((await serials(call)).sort()).toEqual([`emulator-5554@${remote}`, 'emulator-5554@local'])
  expect(await property(call, 'where', `emulator-5554@${remote}`)).toBe('remote')
  await expect(call('adb_logcat', { serial: 'emulator-5554' })).rejects.toMatchObject({ code: 'MULTIPLE_DEVICES' })
})

test("a phone's history survives a reboot onto another Wi-Fi port", async () => {
  const before = phone('127.0.0.1:40001', { 'ro.serialno': 'R58' })
  before.device.log(entry('before'))
  const { call, server } = await startCore([before])
  await call('adb_logcat')
  const after = phone('127.0.0.1:40002', { 'ro.serialno': 'R58' })
  after.device.log(entry('after'))
  server.setTransports([{ ...before, state: 'offline' }, after])
  await expect.poll(() => serials(call)).toEqual([after.serial])
  expect(await call('adb_logcat')).toMatchObject({
    entries: [{ message: 'before' }, { message: 'after' }],
    gaps: [{ reason: 'reboot' }],
  })
})

test.each([
  [
    'another board with the same hardware serial',
    phone('127.0.0.2:5555', { 'ro.serialno': 'B' }),
    phone('127.0.0.3:5555', { 'ro.serialno': 'B' }),
  ],
  [
    'another AVD on the same port',
    ...['one', 'two'].map((avd) => phone('emulator-5554', { 'ro.boot.qemu.avd_name': avd })),
  ],
])('%s does not inherit the log of one that has gone', async (_, gone, next) => {
  gone.device.log(entry('not yours'))
  const { call, server, services } = await startCore([gone])
  await call('adb_logcat')
  server.setTransports([next])
  await expect.poll(() => services.devices.all.map(({ state }) => state)).toContain('disconnected')
  expect(await call('adb_logcat', { serial: next.serial })).toMatchObject({ total: 0, gaps: [] })
})

test('a server that is down is named, and does not hide the devices of the others', async () => {
  const { call, server } = await startCore([], {
    adbServers: [`127.0.0.1:${(await adbServer([phone('far')])).address.port}`],
  })
  await call('adb_devices')
  await server.close()
  await expect
    .poll(() => call('adb_devices'))
    .toMatchObject({
      devices: [{ serial: 'far' }],
      servers: [{ state: 'down', problem: { code: 'ADB_NOT_FOUND' } }, { state: 'up' }],
    })
})

test.each([
  ['adb_connect', { host: 'a;b' }, /^host: /],
  ['adb_connect', { host: '127.0.0.1:1', port: 2 }, /port/],
  ['adb_pair', { host: '127.0.0.1', code: '123456' }, /^port: is required/],
  ['adb_pair', { host: '127.0.0.1:1', code: '12:34' }, /^code: /],
  ['adb_shell', {}, /^command: is required/],
])('%s refuses %j and names the field', async (name, input, message) => {
  await expect((await startCore([])).call(name, input)).rejects.toMatchObject({
    code: 'ARGS_INVALID',
    message: expect.stringMatching(message),
  })
})

test.each([
  ['unauthorized', 'DEVICE_UNAUTHORIZED'],
  ['offline', 'DEVICE_OFFLINE'],
])("a call to an %s device at a phone's old address never runs on that phone", async (state, code) => {
  const wired = phone('A')
  const { call, server, services } = await startCore([wired, { ...wired, serial: '127.0.0.2:5555' }])
  await call('adb_devices')
  server.setTransports([wired, phone('127.0.0.2:5555', {}, state)])
  await expect
    .poll(() => services.devices.all.flatMap(({ transports }) => transports.map((route) => route.state)))
    .toContain(state)
  await expect(call('adb_shell', { serial: '127.0.0.2:5555', command: 'id' })).rejects.toMatchObject({ code })
})

test("every device's log outlives a server that loses them all at once, and only old ones are let go", async () => {
  const phones = Array.from({ length: 20 }, (_, n) => phone(`p${n}`))
  for (const { device } of phones) device.log(entry('kept'))
  const { call, server, services } = await startCore(phones)
  const totals = () => Promise.all(phones.map(async ({ serial }) => (await call('adb_logcat', { serial })).total))
  await totals()
  server.setTransports([])
  await expect.poll(() => serials(call)).toEqual([])
  expect(await totals()).toEqual(Array(20).fill(1))

  vi.setSystemTime(Date.now() + 3_600_000)
  onTestFinished(() => void vi.useRealTimers())
  server.setTransports([])
  await expect.poll(() => services.devices.all.filter(({ state }) => state === 'disconnected')).toHaveLength(16)
})

test('disconnecting a device that is being dialled again stops that', async () => {
  const { call, server, services } = await startCore([phone('127.0.0.2:5555')])
  await call('adb_devices')
  await server.close()
  await expect.poll(() => services.devices.all.map(({ state }) => state)).toContain('disconnected')
  expect(await call('adb_disconnect', { host: '127.0.0.2' })).toEqual({ disconnected: ['127.0.0.2:5555'] })
  await expect(call('adb_disconnect', { host: '127.0.0.2' })).rejects.toThrow()
})

test('calls to a phone do not wait for the process that holds the demo device, when that is suspended', async () => {
  const dataDir = temporaryFolder()
  const suspended = createServer((socket) => socket.resume()).listen(0, '127.0.0.1')
  const holder = new Presence(dataDir)
  await once(suspended, 'listening')
  onTestFinished(() => [suspended.close(), holder.close()])
  holder.post('demo-server', `127.0.0.1:${suspended.address().port}`)

  const { call, services } = await startCore([phone('a')], { dataDir })
  await services.devices.includeDemo(new AbortController().signal)
  expect([await serials(call), await property(call, 'ro.serialno')]).toEqual([['a'], 'a'])
  expect(services.devices.overview().servers).toMatchObject([{ state: 'up' }, { simulated: true, state: 'connecting' }])
})
