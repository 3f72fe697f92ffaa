import { once } from 'node:events'
import { Simulator } from '@droiddeck/simulator'
import { expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { closedPort, DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { coded, startOnRig } from './rig-core.ts'

test('connects, says when it is connected already, and disconnects', async () => {
  await using device = await RigDevice.start({ connect: false })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const [host, port] = device.serial.split(':')
  expect(await deck.call('adb_connect', { host, port: Number(port) })).toMatchObject({
    serial: device.serial,
    state: 'device',
    alreadyConnected: false,
  })
  expect(await deck.call('adb_connect', { host: device.serial })).toMatchObject({ alreadyConnected: true })
  expect(await deck.call('adb_devices')).toMatchObject({
    devices: [{ serial: device.serial, state: 'device', model: 'Rig Phone', product: null }],
  })
  expect(await deck.call('adb_disconnect', { host })).toEqual({ disconnected: [device.serial] })
  expect(await deck.call('adb_disconnect', { host })).toMatchObject({ error: { code: 'DEVICE_NOT_FOUND' } })
  expect(await deck.call('adb_shell', { command: 'id' })).toMatchObject({ error: { code: 'NO_DEVICES' } })
})

test('a failed connect or pairing is an error, though adb answers OKAY, and never repeats the code', async () => {
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const host = `127.0.0.1:${await closedPort()}`
  expect(await deck.call('adb_connect', { host })).toMatchObject({
    error: { code: 'CONNECT_FAILED', message: expect.stringContaining('refused') },
  })
  expect(await deck.call('adb_pair', { host, code: '918273' })).toMatchObject({
    error: { code: 'PAIR_FAILED', message: expect.not.stringContaining('918273') },
  })
})

test('a device that stays listed and stops answering is unresponsive, calls time out, and it comes back with nothing lost', async () => {
  const { device, state, shell, log } = await startOnRig({ prepare: (rig) => rig.log(entry('before')) })
  await log()
  await device.fault('pause')
  await expect.poll(state, { timeout: 15_000 }).toBe('unresponsive')
  await expect(shell('id', { timeoutMs: 1000 })).rejects.toMatchObject(coded('TIMEOUT'))
  device.log(entry('meanwhile'))
  expect(await log()).toEqual({ messages: ['before'], gaps: ['disconnected'] })
  await device.fault('resume')
  await expect.poll(() => log()).toEqual({ messages: ['before', 'meanwhile'], gaps: [] })
})

test('a device without shell v2 is listed as too old', async () => {
  const { state, shell } = await startOnRig({ env: { RIG_HIDE: 'abb_exec shell_v2 cmd' } })
  expect(await state()).toBe('unsupported')
  await expect(shell('id')).rejects.toMatchObject(coded('DEVICE_UNSUPPORTED'))
})

test('when the adb server is killed, DroidDeck starts it, connects again and reads on', async () => {
  const adbPath = await which('adb')
  const { device, log } = await startOnRig({ settings: { adbPath }, prepare: (rig) => rig.log(entry('before')) })
  await log()
  await inRig('adb', ['kill-server'])
  device.log(entry('meanwhile'))
  await expect.poll(() => log()).toEqual({ messages: ['before', 'meanwhile'], gaps: [] })
})

test('one device on two real servers counts once', async () => {
  const port = String(await closedPort())
  await inRig('adb', ['-P', port, 'start-server'])
  onTestFinished(() => inRig('adb', ['-P', port, 'kill-server']).then(() => undefined))
  const { api, device } = await startOnRig({
    settings: { adbServers: [`127.0.0.1:${port}`] },
    prepare: ({ serial }) => inRig('adb', ['-P', port, 'connect', serial]),
  })
  await expect
    .poll(async () =>
      (await api.devices.list.mutate({})).devices.map(({ serial, otherSerials }) => [serial, ...otherSerials].sort()),
    )
    .toEqual([[`${device.serial}@127.0.0.1:${port}`, `${device.serial}@local`]])
})

test('the real adb program accepts the demo device', async () => {
  const simulator = await Simulator.start()
  onTestFinished(() => simulator.close())
  const adb = (...args) => inRig('adb', ['-P', String(simulator.address.port), ...args])
  expect(await adb('devices', '-l')).toMatch(/demo +device product:demo model:Demo_Phone/)
  expect(await adb('-s', 'demo', 'wait-for-device', 'shell', 'getprop', 'ro.product.model')).toBe('Demo Phone\n')
  expect(await adb('get-state')).toBe('device\n')
  expect(await adb('logcat', '-d')).toMatch(/ E AndroidRuntime: FATAL EXCEPTION: main\n/)
  expect(await adb('exec-out', 'echo', 'a b')).toBe('a b\n')
  await expect(adb('shell', 'reboot')).rejects.toMatchObject({ code: 127 })
})

test('the panel takes port 7420, and a free one when that is taken', async () => {
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const portOf = async ({ child }) => new URL(/http\S+/.exec((await once(child.stdout, 'data'))[0])[0]).port
  const first = deck.start('--no-open')
  onTestFinished(() => void first.child.kill())
  expect(await portOf(first)).toBe('7420')
  const second = deck.start('--no-open')
  onTestFinished(() => void second.child.kill())
  expect(await portOf(second)).not.toBe('7420')
})
