import { spawn } from 'node:child_process'
import { createInterface } from 'node:readline'
import { Simulator } from '@droiddeck/simulator'
import { expect, onTestFinished, test } from 'vitest'
import { phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { McpAgent } from '../support/mcp.ts'

async function deckWithPhone() {
  const transport = phone('phone')
  const adb = await Simulator.start([transport])
  onTestFinished(() => adb.close())
  return { device: transport.device, deck: await DroidDeck.create({ adbPort: adb.address.port }) }
}

test("an agent's cursor still holds after a person starts droiddeck", async () => {
  const { device, deck: created } = await deckWithPhone()
  await using deck = created
  await using agent = await new McpAgent().connect(deck)
  const cursor = /cursor (\S+)/.exec(await agent.call('adb_logcat'))[1]
  await deck.serve()
  device.log(entry('after the start'))
  await expect.poll(() => agent.call('adb_logcat', { cursor })).toContain('after the start')
})

test('an agent that stays in its own core is told which panel would get its request, without the token', async () => {
  await using deck = (await deckWithPhone()).deck
  await using agent = await new McpAgent().connect(deck)
  const refusal = await agent.call('adb_shell', { command: 'touch /sdcard/mark' })
  expect(refusal).toMatch(/APPROVAL_UNAVAILABLE.*own panel.*reconnect the client/)
  expect(refusal).not.toMatch(/Run droiddeck|token/)
})

test.each([
  ['its own core', false],
  ['a droiddeck that it joined', true],
])('arguments nested 20,000 deep are ARGS_INVALID in %s', async (_, isJoining) => {
  await using deck = (await deckWithPhone()).deck
  if (isJoining) await deck.serve()
  // The SDK's client cannot serialise such a request.
  const flags = ['--data-dir', deck.dataDir, '--config', deck.configFile, 'mcp', '--port', '0']
  const server = spawn(process.execPath, [deck.bin, ...flags], { env: deck.env, stdio: ['pipe', 'pipe', 'ignore'] })
  const deep = '['.repeat(20_000) + ']'.repeat(20_000)
  const params = `{"name":"frida_call_rpc","arguments":{"scriptId":"s","exportName":"f","args":${deep}}}`
  server.stdin.write(`{"jsonrpc":"2.0","id":1,"method":"tools/call","params":${params}}\n`)
  const answers = []
  for await (const line of createInterface(server.stdout)) {
    answers.push(JSON.parse(line).result.content[0].text)
    server.stdin.end()
  }
  expect(answers).toEqual(['ARGS_INVALID: The arguments are nested more than 100 levels deep.'])
})
