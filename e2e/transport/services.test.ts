import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { createServer } from 'node:net'
import { setTimeout as sleep } from 'node:timers/promises'
import { AdbServer } from '@droiddeck/adb'
import { resolveConfig, startServices } from '@droiddeck/core'
import { expect, onTestFinished, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'

const never = new AbortController().signal
const adb = new AdbServer({ host: '127.0.0.1', port: RIG_ADB_PORT })

/** The rig's devices share its network, so this is a socket on the device. */
async function listenOnDevice(address, serve) {
  const server = createServer((socket) => serve(socket.on('error', () => undefined))).listen(address)
  await once(server, 'listening')
  onTestFinished(() => void server.close())
  return server
}

test("core's Device opens an abstract socket, and bytes pass unchanged both ways", async () => {
  await using rig = await RigDevice.start()
  await listenOnDevice('\0droiddeck-echo', (socket) => socket.pipe(socket))
  await using deck = await DroidDeck.create()
  const config = resolveConfig({ dataDir: deck.dataDir }, process.env)
  const services = startServices({ config, env: process.env, demoServer: null, staysRunning: false, version: 'test' })
  onTestFinished(() => services.close())
  const device = await services.devices.resolve(rig.serial, null, never)

  using stream = await device.openService('localabstract:droiddeck-echo', never)
  const sent = randomBytes(4 * 2 ** 20)
  const [, echoed] = await Promise.all([stream.write(sent), stream.read(sent.length)])
  expect(echoed.equals(sent)).toBe(true)
})

test('a stream that nobody reads holds its sender back, and an abort closes it on the device', async () => {
  await using rig = await RigDevice.start()
  const offered = 128 * 2 ** 20
  const accepted = Promise.withResolvers()
  const server = await listenOnDevice({ host: '127.0.0.1', port: 0 }, accepted.resolve)
  const controller = new AbortController()
  const stream = await adb.openService(rig, `tcp:${server.address().port}`, controller.signal)
  const sender = await accepted.promise
  const closed = new Promise((resolve) => sender.on('close', resolve))
  let sent = 0
  const block = Buffer.alloc(2 ** 20)
  const send = (error) => {
    if (error || sent >= offered) return
    sent += block.length
    sender.write(block, send)
  }
  send()
  await sleep(1000)
  expect(sent).toBeLessThan(offered / 2)

  const reading = stream.forEachChunk(() => sleep(10))
  controller.abort(new Error('enough'))
  await expect(reading).rejects.toThrow('enough')
  await closed
})

test('exec: gives raw output and then ends', async () => {
  await using rig = await RigDevice.start()
  using stream = await adb.openService(rig, String.raw`exec:printf 'a\n\0b'`, never)
  expect(String(await stream.read(4))).toBe('a\n\0b')
  expect(await stream.read(1)).toBeNull()
})

test('a service that is not there is refused, and is not a lost device', async () => {
  await using rig = await RigDevice.start()
  await expect(adb.openService(rig, 'localabstract:nobody', never)).rejects.toMatchObject({
    code: 'ADB_REFUSED',
    message: expect.stringContaining('did not open localabstract:nobody'),
  })
})
