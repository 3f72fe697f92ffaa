import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { javaCrash, MAPPING, OBFUSCATED } from '../../packages/core/test/crashes.ts'
import { DroidDeck } from '../support/droiddeck.ts'

test('record --all takes a device that comes later, and inspect retraces what it wrote', async () => {
  const first = phone('first')
  const later = phone('later')
  const adb = await adbServer([first])
  await using deck = await DroidDeck.create({ adbPort: adb.address.port })
  const { child, ended } = deck.start('record', '--out', 'night', '--all', '--duration', '25s')
  const folders = () => readdirSync(join(deck.home, 'night')).sort()
  await expect.poll(folders).toEqual(['first'])
  later.device.log(javaCrash(77, { text: OBFUSCATED }))
  adb.setTransports([first, later])
  writeFileSync(join(deck.home, 'mapping.txt'), MAPPING)
  await expect
    .poll(async () => (await deck.run('inspect', 'night/later', '--mapping', 'mapping.txt')).stdout)
    .toMatch(/Crashes: 1\n.*Editor\.save\(Editor\.java:12\)/s)
  child.kill()
  expect((await ended).code).toBe(0)
  expect(folders()).toEqual(['first', 'later'])
  expect((await deck.call('adb_crash_history')).issues).toMatchObject([{ count: 1, devices: ['later'] }])
})
