import { readdirSync, readFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'

const BOOT_ID = { command: 'cat /proc/sys/kernel/random/boot_id', serial: 'demo' }
const bootOf = async ({ api }) => (await api.shell.run.mutate(BOOT_ID)).stdout

test('processes on one data folder mean one demo device whatever their config, and go on when its own is killed', async () => {
  await using deck = await DroidDeck.create()
  const first = await deck.serve()
  const second = await deck.serve('--demo')
  const boot = await bootOf(first)
  expect([boot, await bootOf(second)]).toEqual([expect.stringMatching(/^[\da-f-]{36}/), boot])

  await first.stop('SIGKILL')
  await expect.poll(() => bootOf(second).catch(() => boot)).not.toBe(boot)
  // Without --demo it joins no server.
  expect(await deck.call('adb_shell', BOOT_ID)).toMatchObject({ stdout: await bootOf(second) })
})

test('beside a panel that fell back on the demo device, calls say how to reach it, and store none of its crashes twice', async () => {
  await using deck = await DroidDeck.create()
  const { api } = await deck.serve()
  const startedAt = Date.now()
  const earlier = ({ crashes }) => crashes.filter(({ time }) => Date.parse(time) < startedAt).map(({ id }) => id)
  const stored = earlier(await api.crashes.report.mutate({ serial: 'demo' }))
  expect(stored.length).toBeGreaterThan(0)
  expect(await deck.call('adb_devices')).toMatchObject({ error: { message: expect.stringContaining('add --demo') } })
  expect((await deck.run('call', 'adb_crash_history', '--text')).stdout).toContain('add --demo')

  expect(earlier(await deck.call('adb_crash_report', {}, '--demo'))).toEqual(stored)
})

test('calls share the demo device of a server that has not used it itself', async () => {
  await using deck = await DroidDeck.create()
  await deck.serve()
  const { stdout } = await deck.call('adb_shell', BOOT_ID, '--demo')
  expect(await deck.call('adb_shell', BOOT_ID, '--demo')).toMatchObject({ exitCode: 0, stdout })
})

test("only a call that wants the demo device loads the simulator's code", async () => {
  const dist = new URL('../../dist/', import.meta.url)
  const isSimulator = (name) => name.endsWith('.mjs') && readFileSync(new URL(name, dist)).includes('Demo Phone')
  const chunk = readdirSync(dist).find(isSimulator)
  await using deck = await DroidDeck.create()
  deck.env.NODE_DEBUG = 'esm'
  expect((await deck.run('call', 'adb_shell', 'command=true', 'serial=demo')).stderr).toContain(chunk)
  expect((await deck.run('call', 'adb_shell', 'command=true')).stderr).not.toContain(chunk)
  expect((await deck.run('call', 'adb_devices')).stderr).not.toContain(chunk)
})
