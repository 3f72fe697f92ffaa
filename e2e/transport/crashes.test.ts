import { randomBytes } from 'node:crypto'
import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { javaCrash } from '../../packages/core/test/crashes.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'

const stored = async (deck) => (await deck.call('adb_crash_history')).issues[0]?.count ?? 0

test('kill -9 in a crash storm loses nothing that was shown, and the restart adds no duplicate', async () => {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  let logged = 0
  let shown = 0
  const storm = setInterval(() => device.log(javaCrash(1000 + ++logged)), 5)
  try {
    for (let round = 0; round < 3; round++) {
      const server = await deck.serve()
      const before = shown
      await expect
        .poll(async () => {
          shown = (await server.api.issues.history.mutate({})).issues[0]?.count ?? 0
          return shown
        })
        .toBeGreaterThan(before + 50)
      await server.stop('SIGKILL')
      expect(await stored(deck)).toBeGreaterThanOrEqual(shown)
    }
  } finally {
    clearInterval(storm)
  }
  await deck.call('adb_crash_report')
  expect(await stored(deck)).toBe(logged)
})

async function startRecording(deck, device, ...flags) {
  const running = deck.start('record', '--out', 'night', '--serial', device.serial, ...flags)
  const folder = join(deck.home, 'night', device.serial.replace(/\W/g, '_'))
  const inspect = async () => JSON.parse((await deck.run('inspect', folder, '--json')).stdout)
  return { ...running, folder, inspect }
}

test('a recording holds more than the ring, has its reboot, and is readable after kill -9', async () => {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { logBufferMb: 4 } })
  const { child, ended, folder, inspect } = await startRecording(deck, device)
  const entries = async () => (await inspect()).log?.entries
  for (let round = 1; round <= 4; round++) {
    device.log(...Array.from({ length: 10_000 }, (_, n) => entry(`line ${round}.${n}`)))
    await expect.poll(entries).toBe(round * 10_000)
  }
  await device.fault('reboot')
  await device.connect()
  device.log(javaCrash(77))
  await expect.poll(async () => (await inspect()).crashes, { timeout: 40_000 }).toMatchObject([{ pid: 77 }])
  await expect.poll(() => stored(deck)).toBe(1)
  child.kill('SIGKILL')
  await ended
  const text = readdirSync(folder)
    .map((name) => gunzipSync(readFileSync(join(folder, name))))
    .join('')
  expect(new Set(text.match(/line \S+/g)).size).toBe(40_000)
  expect(text).toMatch(/^--------- gap .*rebooted/m)
})

test('a recording ends after its duration, within its size, and says what it let go', async () => {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  device.log(...Array.from({ length: 3000 }, () => entry(randomBytes(1000).toString('hex'))))
  const { ended, folder, inspect } = await startRecording(deck, device, '--duration', '2s', '--max-size', '1MB')
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('Deleted') })
  expect(readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0)).toBeLessThanOrEqual(
    2 ** 20,
  )
  expect((await inspect()).notes).toEqual([
    expect.stringContaining('lacks what came before'),
    expect.stringContaining('Gaps in the log'),
  ])
})

test('a crash with one pid and one stamp at each of two boots is two crashes', async () => {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const crash = javaCrash(77)
  await deck.serve()
  device.log(crash)
  await expect.poll(() => stored(deck)).toBe(1)
  await device.fault('reboot')
  await device.connect()
  device.log(crash)
  await expect.poll(() => stored(deck), { timeout: 40_000 }).toBe(2)
})
