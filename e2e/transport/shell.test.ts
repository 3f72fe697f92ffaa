import { readFileSync, writeFileSync } from 'node:fs'
import { AdbServer, quoteCommand } from '@droiddeck/adb'
import * as fc from 'fast-check'
import { expect, test } from 'vitest'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { coded, startOnRig } from './rig-core.ts'

async function runArguments({ serial }, argv) {
  const adb = new AdbServer({ host: '127.0.0.1', port: RIG_ADB_PORT })
  const shell = await adb.openShell({ serial }, { command: quoteCommand(argv) }, new AbortController().signal)
  const chunks = []
  await shell.drain((_, data) => void chunks.push(Buffer.from(data)))
  return Buffer.concat(chunks).toString()
}

test('any value stays one argument through the real mksh', async () => {
  await using device = await RigDevice.start()
  const value = fc.oneof(
    fc.string({ unit: fc.constantFrom(...' \t\n\'"\\$`;&|<>(){}[]*?~#!=-a中') }),
    fc.string({ unit: 'grapheme' }),
  )
  await fc.assert(
    fc.asyncProperty(fc.array(value, { minLength: 1 }), async (values) => {
      expect(await runArguments(device, ['printf', '%s\\0', ...values])).toBe(
        values.map((text) => `${text}\0`).join(''),
      )
    }),
    { examples: [[['a.b; echo x', "https://example.com/?q='a'&b=$HOME"]]] },
  )
})

test('gives both streams and the exit code, and passes stdin', async () => {
  const { shell } = await startOnRig()
  expect(await shell('echo 中; echo err >&2; exit 3')).toMatchObject({
    stdout: '中\n',
    stderr: 'err\n',
    exitCode: 3,
    timedOut: false,
    truncated: false,
  })
  expect(await shell('cat')).toMatchObject({ stdout: '', exitCode: 0 })
  expect(await shell('if then')).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('syntax error'),
    exitCode: 1,
  })
  const stdin = 'é'.repeat(2_000_000)
  expect((await shell('cat', { stdin })).stdout === stdin).toBe(true)
  for (let run = 0; run < 5; run++)
    expect(await shell('head -c 2; exit 4', { stdin })).toMatchObject({ stdout: 'é', exitCode: 4 })
})

test('a command keeps its quotes and lines, and is not on the command line that adbd gets', async () => {
  const { shell } = await startOnRig()
  const lines = ["cat <<'END'", `it's "$HOME" \\ 中 $&`, '', 'END', 'read -r first; echo "$first$droiddeck" # end']
  expect(await shell(lines.join('\n'), { stdin: 'input\n' })).toMatchObject({
    stdout: `${lines[1]}\n\ninput\n`,
    exitCode: 0,
  })
  const { stdout } = await shell('xargs -0 echo </proc/$$/cmdline; : hunter2')
  expect(stdout).toContain('droiddeck-pid')
  expect(stdout).not.toContain('hunter2')
  expect((await shell(`echo ${'x'.repeat(64_000)}`)).stdout).toHaveLength(64_001)
})

test("an agent's unasked listing names a program that a person left running, without its arguments", async () => {
  const { shell, deck } = await startOnRig()
  const asAgent = async (command) => (await deck.call('adb_shell', { command }, '--as-agent')).stdout
  await shell("trap '' HUP; sleep 424242 >/dev/null 2>&1 &")
  await expect.poll(async () => (await shell('top -n 1 -b')).stdout).toContain('sleep 424242')
  for (const command of ['top -n 1 -b', 'id; top -bn1 -H | grep sleep', 'ps -Aw -o NAME,CMD,COMM,COMMAND', 'ps -Al']) {
    const listing = await asAgent(command)
    expect(listing, command).toContain('sleep')
    expect(listing, command).not.toContain('424242')
  }
})

test('100 calls at once each get their own answer', async () => {
  const { shell } = await startOnRig()
  const numbers = [...Array(100).keys()]
  expect(await Promise.all(numbers.map(async (n) => Number((await shell(`echo ${n}`)).stdout)))).toEqual(numbers)
})

test('binary output is saved byte for byte', async () => {
  const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, n) => n % 251))
  const { shell } = await startOnRig({ prepare: (device) => writeFileSync(device.path('/sdcard/b'), bytes) })
  const { stdout, stdoutFile } = await shell('cat /sdcard/b')
  expect([stdout, readFileSync(stdoutFile).equals(bytes)]).toEqual([null, true])
})

test('keeps the first 32 MB, even when that ends inside a character, and its text form stays short', async () => {
  const { shell, deck } = await startOnRig()
  const command = 'yes 中文中文 | head -c 40000000; exit 7'
  const { stdout, ...rest } = await shell(command)
  expect(2 ** 25 - Buffer.byteLength(stdout)).toBeLessThan(3)
  expect(rest).toMatchObject({ truncated: true, exitCode: 7 })
  const { stdout: text } = await deck.run('call', 'adb_shell', 'command=seq 100000', '--text')
  expect(text.length).toBeLessThanOrEqual(8000)
  expect(readFileSync(/are in (.*)/.exec(text)[1], 'utf8')).toMatch(/\n100000\n$/)
})

test('a timeout keeps the output so far, and ends children that run in the background or ignore signals', async () => {
  const { shell, device } = await startOnRig()
  const result = await shell('echo started; (trap "" HUP TERM; sleep 301) & sleep 302 & wait', { timeoutMs: 1000 })
  expect(result).toMatchObject({ stdout: 'started\n', exitCode: null, timedOut: true, mayStillRun: false })
  await expect.poll(() => device.processes(/sleep 30/)).toEqual([])
})

test('stopping DroidDeck leaves no command, terminal or logcat on the device', async () => {
  const { shell, device, api, server } = await startOnRig()
  const cancelled = shell('sleep 303 & wait').catch(() => null)
  await api.shell.open.mutate({ device: (await api.devices.list.mutate({})).devices[0].id, rows: 24, columns: 80 })
  await expect.poll(() => device.processes(/^sleep 303|logcat/)).toHaveLength(2)
  expect(await server.stop()).toBe(0)
  await cancelled
  await expect.poll(() => device.processes(/sleep|logcat|sh$|^-/)).toEqual([])
})

test('a link that drops in the middle of a command is DEVICE_LOST, not partial output', async () => {
  const { shell, device } = await startOnRig()
  const call = expect(shell('echo partial; sleep 304')).rejects.toMatchObject(coded('DEVICE_LOST'))
  await expect.poll(() => device.processes(/^sleep 304/)).toHaveLength(1)
  await device.fault('kill')
  await call
})

test('a timeout on a device that has frozen does not claim to have stopped the command', async () => {
  const { shell, device } = await startOnRig()
  const call = shell('echo begun; sleep 305', { timeoutMs: 3000 })
  await expect.poll(() => device.processes(/^sleep 305/)).toHaveLength(1)
  await device.fault('pause')
  expect(await call).toMatchObject({ stdout: 'begun\n', timedOut: true, mayStillRun: true })
})

test('closing a WebSocket cancels its calls', async () => {
  const { server, device } = await startOnRig()
  const url = new URL(server.url)
  const socket = new WebSocket(`ws://${url.host}/trpc`, ['droiddeck', url.hash.replace('#token=', 'droiddeck.token.')])
  socket.onopen = () =>
    socket.send(
      JSON.stringify({ id: 1, method: 'mutation', params: { path: 'shell.run', input: { command: 'sleep 306' } } }),
    )
  await expect.poll(() => device.processes(/^sleep 306/)).toHaveLength(1)
  socket.close()
  await expect.poll(() => device.processes(/sleep 306/)).toEqual([])
})
