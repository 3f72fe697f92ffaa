import { expect, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'

test("tools NAME shows that tool alone, with its parameters' values and defaults", async () => {
  await using deck = await DroidDeck.create()
  const { stdout } = await deck.run('tools', 'adb_wait_for')
  expect(stdout.match(/^\w+(?=: )/gm)).toEqual(['adb_wait_for'])
  expect(stdout).toMatch(/^ {2}condition +device-online, .*; required$/m)
  expect(stdout).toMatch(/^ {2}timeoutMs +\w+.*; default \d+$/m)
})

test('an unknown argument is told the keys that the tool takes', async () => {
  await using deck = await DroidDeck.create()
  expect((await deck.call('adb_shell', { command: 'id', cmd: 'id' })).error.message).toMatch(
    /^unknown key "cmd"\. The keys are .*\bcommand\b.*\.$/,
  )
})

test('an unknown config key is told the keys of its own block', async () => {
  await using deck = await DroidDeck.create({ settings: { loopback: { port: 5555 } } })
  expect((await deck.run('tools')).stderr).toContain('The keys of loopback are enabled, ports.')
})
