import { once } from 'node:events'
import { createServer } from 'node:net'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { withDeadline } from './deadline.ts'
import { AdbServer } from './server.ts'
import { frame, PACKET, packet } from './wire.ts'

const never = new AbortController().signal
const device = { serial: 's' }
const somewhere = { host: '127.0.0.1', port: 1 }

/** A server that answers the first bytes of each connection with `script`. It connects to nothing. */
async function scripted(script) {
  const sockets = []
  const server = createServer((socket) => {
    sockets.push(socket.setNoDelay().on('error', () => undefined))
    socket.once('data', () => script(socket))
  }).listen(0, '127.0.0.1')
  await once(server, 'listening')
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy()
    server.close()
  })
  return { adb: new AdbServer({ host: '127.0.0.1', port: server.address().port }), sockets }
}

const bytes = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)))
const answering = async (...parts) => (await scripted((socket) => socket.end(bytes(...parts)))).adb

async function run(adb, signal = never) {
  const output = { stdout: '', stderr: '' }
  const shell = await adb.openShell(device, { command: 'x' }, signal)
  const exitCode = await shell.drain((stream, data) => {
    output[stream] += data
  })
  return { ...output, exitCode }
}

const out = (text) => packet(PACKET.stdout, Buffer.from(text))
const exit = (code) => packet(PACKET.exit, Uint8Array.of(code))

test('a reply that comes a byte at a time gives the same result', async () => {
  const { adb } = await scripted(async (socket) => {
    for (const byte of bytes(
      'OKAYOKAY',
      out('ab'),
      packet(PACKET.stderr, Buffer.from('c')),
      out(''),
      out('d'),
      exit(3),
    )) {
      socket.write(Uint8Array.of(byte))
      await nextTurn()
    }
  })
  expect(await run(adb)).toEqual({ stdout: 'abd', stderr: 'c', exitCode: 3 })
})

test('an end without an exit code is a lost device', async () => {
  await expect(run(await answering('OKAYOKAY', out('partial')))).rejects.toMatchObject({ code: 'DEVICE_LOST' })
})

test.each([
  ["device 's' not found", 'DEVICE_NOT_FOUND'],
  ['device offline', 'DEVICE_OFFLINE'],
  ['device unauthorized.\nThis adb server…', 'DEVICE_UNAUTHORIZED'],
  ['more than one device/emulator', 'MULTIPLE_DEVICES'],
  ['something new', 'ADB_REFUSED'],
])('the refusal %j is %s', async (reason, code) => {
  await expect(run(await answering('FAIL', frame(reason)))).rejects.toMatchObject({ code })
})

test.each([[['HTTP/1.1 400']], [['FAILzzzz']], [['OKAYOKAY', packet(9, Buffer.from('?'))]]])(
  'the malformed reply %j is named',
  async (parts) => {
    await expect(run(await answering(...parts))).rejects.toMatchObject({ code: 'ADB_PROTOCOL' })
  },
)

test('connect and pair go by the text, since the status is OKAY either way', async () => {
  const failing = await answering('OKAY', frame("failed to connect to '127.0.0.1:1': Connection refused"))
  await expect(failing.connect(somewhere, never)).rejects.toMatchObject({ code: 'CONNECT_FAILED' })
  const again = await answering('OKAY', frame('already connected to 127.0.0.1:1'))
  expect(await again.connect(somewhere, never)).toEqual({ alreadyConnected: true })

  const wrongCode = await answering('OKAYFAIL', frame('Failed: Wrong password or connection was dropped.'))
  await expect(wrongCode.pair(somewhere, '123456', never)).rejects.toMatchObject({ code: 'PAIR_FAILED' })
  const paired = await answering('OKAY', frame('Successfully paired to 127.0.0.1:1 [guid=adb-X]'))
  expect(await paired.pair(somewhere, '123456', never)).toContain('guid=adb-X')
})

test('a deadline ends the wait for half a reply, and closes the socket', async () => {
  const { adb, sockets } = await scripted((socket) => socket.write('OK'))
  const call = withDeadline({ milliseconds: 100, message: 'Late.' }, (signal) => run(adb, signal))
  await expect(call).rejects.toMatchObject({ code: 'TIMEOUT', message: 'Late.' })
  await expect.poll(() => sockets[0].closed).toBe(true)
})

test('a reader that stalls holds the device back, and then gets everything', async () => {
  const piece = out('x'.repeat(2 ** 20))
  const pieces = 64
  const { adb, sockets } = await scripted((socket) => {
    socket.write('OKAYOKAY')
    for (let n = 0; n < pieces; n++) socket.write(piece)
    socket.write(exit(0))
  })
  const stall = Promise.withResolvers()
  let received = 0
  const shell = await adb.openShell(device, { command: 'x' }, never)
  const drained = shell.drain((_, data) => {
    received += data.length
    return stall.promise
  })
  for (let turn = 0; turn < 2000; turn++) await nextTurn()
  expect(received).toBeLessThan(2 ** 20)
  expect(sockets[0].writableLength).toBeGreaterThan(32 * 2 ** 20)
  stall.resolve()
  expect([await drained, received]).toEqual([0, pieces * 2 ** 20])
})

test('a write that waits for room ends when the socket closes instead', async () => {
  const { adb, sockets } = await scripted((socket) => socket.pause().write('OKAYOKAY'))
  const shell = await adb.openShell(device, { command: 'x' }, never)
  const writing = shell.write(Buffer.alloc(32 * 2 ** 20))
  sockets[0].destroy()
  await expect(writing).resolves.toBeUndefined()
})

test('a command that adb would cut short is refused before anything is sent', async () => {
  const { adb, sockets } = await scripted(() => undefined)
  await expect(adb.openShell(device, { command: '中'.repeat(22_000) }, never)).rejects.toMatchObject({
    code: 'LIMIT_EXCEEDED',
  })
  await expect(adb.openShell(device, { command: 'rm -r /a\0/b' }, never)).rejects.toMatchObject({
    code: 'ARGS_INVALID',
  })
  expect(sockets).toEqual([])
})

test.each(['', 'host:version', 'tcp:1\0'])('%j is not sent as the name of a service', async (service) => {
  const { adb, sockets } = await scripted((socket) => socket.end('OKAYOKAY'))
  await expect(adb.openService(device, service, never)).rejects.toMatchObject({ code: 'ARGS_INVALID' })
  expect(sockets).toEqual([])
})
