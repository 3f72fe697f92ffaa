// These scan 127.0.0.1, which here is that of the rig's own network namespace.
import { once } from 'node:events'
import { createServer } from 'node:net'
import { findServerProcess } from '@droiddeck/adb'
import { expect, onTestFinished, test } from 'vitest'
import which from 'which'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { coded, startOnRig } from './rig-core.ts'

const ON_PHONE = { loopback: { enabled: true } }
const listed = async () => (await inRig('adb', ['devices'])).match(/^127\S+/gm) ?? []

async function start(options) {
  const rig = await startOnRig(options)
  onTestFinished(async () => void (await inRig('adb', ['disconnect'])))
  await rig.shell('true')
  return rig
}

async function listen(port, onSocket) {
  const server = createServer((socket) => onSocket(socket.on('error', () => undefined)))
  await once(server.listen(port, '127.0.0.1'), 'listening')
  onTestFinished(() => void server.close())
}

test('a moved adbd is found behind listeners that echo, talk or stay silent, and its old port is let go', async () => {
  const { api, device, shell } = await start({ settings: ON_PHONE })
  await listen(5555, (socket) => socket.pipe(socket))
  await listen(30_001, (socket) => socket.pipe(socket))
  await listen(30_002, (socket) => socket.end('HTTP/1.1 400 Bad Request\r\nContent-Length: 0\r\n\r\n'))
  await listen(30_003, (socket) => socket.resume())
  await device.moveTo(31_999)
  expect(await api.devices.reconnect.mutate({})).toMatchObject({
    serial: '127.0.0.1:31999',
    uid: 2000,
    via: 'scan',
    serverRestarted: false,
  })
  expect(await listed()).toEqual(['127.0.0.1:31999'])
  expect(await shell('echo back')).toMatchObject({ stdout: 'back\n' })
  expect(await api.devices.reconnect.mutate({})).toMatchObject({ via: 'unchanged' })
})

test("another device's adbd is not taken for the one that was named", async () => {
  const { api, device } = await start({ settings: ON_PHONE })
  await using other = await RigDevice.start({ connect: false })
  await other.moveTo(30_100)
  const { serial } = device
  await device.moveTo(30_900)
  expect(await api.devices.reconnect.mutate({ serial })).toMatchObject({ serial: '127.0.0.1:30900' })
  expect(await listed()).toEqual(['127.0.0.1:30900'])
})

test('on the phone, any call heals the connection unasked, in a server or alone, and the last good port comes first', async () => {
  const { device, deck, server, shell, state } = await start({ settings: ON_PHONE })
  await device.moveTo(30_500)
  const answers = await Promise.all([shell('echo 1'), shell('echo 2'), state()])
  expect(answers).toMatchObject([{ stdout: '1\n' }, { stdout: '2\n' }, 'device'])

  await server.stop()
  await device.moveTo(30_600)
  expect(await deck.call('adb_shell', { command: 'id -u' }, '--as-agent')).toMatchObject({ stdout: '2000\n' })
  await inRig('adb', ['disconnect'])
  expect(await deck.call('adb_reconnect')).toMatchObject({ serial: '127.0.0.1:30600', via: 'known address' })

  await device.fault('kill')
  for (const [tool, input] of [['adb_shell', { command: 'id' }], ['adb_reconnect']]) {
    expect((await deck.call(tool, input)).error.message).toContain('Wireless debugging')
  }
})

test('without loopback nothing is scanned, and a known address is tried', async () => {
  const { api, device } = await start()
  let knocks = 0
  await listen(30_001, () => knocks++)
  await api.devices.connect.mutate({ host: device.serial })
  await device.fault('kill')
  await expect(api.devices.reconnect.mutate({})).rejects.toMatchObject(coded('CONNECT_FAILED'))
  await inRig('adb', ['disconnect'])
  await device.fault('start')
  expect(await api.devices.reconnect.mutate({})).toMatchObject({ serial: device.serial, via: 'known address' })
  expect(knocks).toBe(0)
})

test('the adb server is restarted when it is what hangs, and not for a frozen device', async () => {
  const { deck, server, device } = await start({ settings: { adbPath: await which('adb') } })
  await server.stop()
  Object.assign(deck.env, {
    PATH: process.env.PATH,
    HOME: process.env.HOME,
    ADB_MDNS: '0',
    ADB_EMU: '0',
    ADB_USB: '0',
    ADB_LIBUSB: '0',
  })
  const serverPid = () => findServerProcess({ host: '127.0.0.1', port: RIG_ADB_PORT })
  const pid = await serverPid()
  await deck.call('adb_connect', { host: device.serial })
  await device.fault('pause')
  expect((await deck.call('adb_reconnect')).error.code).toBe('CONNECT_FAILED')
  await device.fault('resume')
  expect(await serverPid()).toBe(pid)

  process.kill(pid, 'SIGSTOP')
  expect(await deck.call('adb_reconnect')).toMatchObject({ serial: device.serial, uid: 2000, serverRestarted: true })
  expect(await serverPid()).not.toBe(pid)
})
