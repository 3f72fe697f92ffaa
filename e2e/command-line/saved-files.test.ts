import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { javaCrash, MAPPING, OBFUSCATED } from '../../packages/core/test/crashes.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'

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

test('beside a running droiddeck, record follows no log itself, and after kill -9 goes on with each line once', async () => {
  const transport = phone('a')
  const { device } = transport
  await using deck = await DroidDeck.create({ adbPort: (await adbServer([transport])).address.port })
  await deck.serve()
  const follows = []
  device.intercept = (line) => void (/logcat .*-T/.test(line) && follows.push(line))
  await deck.call('adb_logcat')
  const folder = join(deck.home, 'night', 'a')
  const recorded = () =>
    readdirSync(folder).flatMap((name) => String(gunzipSync(readFileSync(join(folder, name)))).match(/line \d/g) ?? [])
  for (const line of ['line 1', 'line 2']) {
    device.log(entry(line))
    const { child, ended } = deck.start('record', '--out', 'night')
    await expect.poll(recorded).toContain(line)
    child.kill('SIGKILL')
    await ended
  }
  expect(recorded()).toEqual(['line 1', 'line 2'])
  expect(follows.length).toBeLessThanOrEqual(1)
})
