import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { entry } from '../../packages/core/test/log.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { McpAgent } from '../support/mcp.ts'

const log = ({ device }, message, fields = {}) => device.log(entry(message, { time: Date.now(), ...fields }))
const parsed = (stdout) =>
  stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line))
const messagesIn = (stdout) => parsed(stdout).flatMap(({ kind, message }) => (kind === 'entry' ? message : []))

async function bench(...serials) {
  const phones = serials.map((serial) => phone(serial))
  const server = await adbServer(phones)
  return { phones, server, adbPort: server.address.port }
}

function follow(deck, ...args) {
  const { child, ended } = deck.start('logs', '--all', '--follow', '--json', ...args)
  let stdout = ''
  child.stdout.on('data', (text) => {
    stdout += text
  })
  return { child, ended, messages: () => messagesIn(stdout) }
}

test('it prints the matches with no colour and no control character, and exits 1 for a device that it could not read', async () => {
  const { phones, adbPort } = await bench('a')
  log(phones[0], 'quiet')
  log(phones[0], 'red \x1b[31m\x9b2J\nsecond', { level: 'E' })
  await using deck = await DroidDeck.create({ adbPort })
  expect(await deck.run('logs', 'level:error', '--serial', 'a', 'typo')).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^\[a\] [\d :.-]+ E Test +: red ␛\[31m\\x9b2J\n\[a\] .*: second\n$/),
    stderr: expect.stringMatching(/^\[typo\] DEVICE_NOT_FOUND: /),
  })
  expect(await deck.run('logs', 'level:loud')).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/^ARGS_INVALID: query/),
  })
})

test('after kill -9, the last cursor goes on with nothing lost or doubled, beside a running droiddeck', async () => {
  const { phones, adbPort } = await bench('a', 'b')
  await using deck = await DroidDeck.create({ adbPort })
  log(phones[0], 'a1')
  const first = follow(deck)
  await expect.poll(first.messages, { timeout: 20_000 }).toEqual(['a1'])
  log(phones[1], 'b1')
  await expect.poll(first.messages, { timeout: 5000 }).toEqual(['a1', 'b1'])
  first.child.kill('SIGKILL')
  const { cursor } = parsed((await first.ended).stdout).at(-1)

  log(phones[0], 'a2')
  await deck.serve()
  const second = follow(deck, '--cursor', cursor)
  await expect.poll(second.messages, { timeout: 20_000 }).toEqual(['a2'])
  log(phones[1], 'b2')
  await expect.poll(second.messages, { timeout: 5000 }).toEqual(['a2', 'b2'])
  second.child.kill('SIGINT')
  expect(await second.ended).toMatchObject({ code: 0, stderr: '' })
}, 60_000)

test('with no adb, the command line and an agent read a device that is gone', async () => {
  const { phones, server, adbPort } = await bench('a')
  log(phones[0], 'last words')
  await using deck = await DroidDeck.create({ adbPort })
  await deck.run('logs')
  await server.close()
  const { code, stdout } = await deck.run('logs', '--serial', 'a', '--json')
  expect([code, ...parsed(stdout)]).toMatchObject([
    0,
    { message: 'last words' },
    { reason: 'disconnected' },
    { kind: 'end' },
  ])
  await using agent = await new McpAgent().connect(deck)
  expect(await agent.call('adb_logcat', { serial: '*' })).toContain('I Test: last words')
}, 30_000)

test('a closed pipe ends it quietly', async () => {
  await using deck = await DroidDeck.create()
  writeFileSync(join(deck.home, 'big.log'), '06-01 12:00:00.000   100   100 I Test: a line of the log\n'.repeat(20_000))
  const { child, ended } = deck.start('logs', '--file', 'big.log')
  await once(child.stdout, 'data')
  child.stdout.destroy()
  expect(await ended).toMatchObject({ code: 0, stderr: '' })
})
