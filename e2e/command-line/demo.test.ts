import { expect, test } from 'vitest'
import { DroidDeck } from '../support/droiddeck.ts'

const BOOT_ID = { command: 'cat /proc/sys/kernel/random/boot_id', serial: 'demo' }
const bootOf = async ({ api }) => (await api.shell.run.mutate(BOOT_ID)).stdout

test('processes on one data folder mean one demo device whatever their config, and go on when its own is killed', async () => {
  await using deck = await DroidDeck.create()
  const [first, second] = [await deck.serve(), await deck.serve('--demo')]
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
