// A DroidDeck that is killed, and the next one on its data folder, behind a real adbd.
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { benchEntry, numberOf } from '../bench/lines.ts'
import { SteadyLog } from '../bench/steady-log.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'

const PATIENCE = { timeout: 15_000 }

const upTo = (end) => Array.from({ length: end }, (_, number) => number)

/** Reads by one cursor, whichever DroidDeck answers. */
function follower({ serial }) {
  const seen = { numbers: [], gaps: [], cursor: undefined }
  seen.readOn = async ({ api }) => {
    const { entries, gaps, nextCursor } = await api.logcat.read.mutate({ serial, cursor: seen.cursor, tail: 20_000 })
    seen.cursor = nextCursor
    seen.numbers.push(...entries.map(({ message }) => numberOf(message)).filter((number) => number >= 0))
    seen.gaps.push(...gaps)
    return seen.numbers.at(-1)
  }
  return seen
}

test('a cursor gives each line once across kill -9, while the log flows', { timeout: 60_000 }, async () => {
  await using device = await RigDevice.start({ logSize: 16 * 2 ** 20 })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const reader = follower(device)
  let server = await deck.serve()
  await reader.readOn(server)
  using written = new SteadyLog([device], 4000)
  // The first kill comes just after an answer, and the second with lines that only the timer has written.
  for (const unreadMs of [0, 700]) {
    const wanted = written.next + 2000
    await expect.poll(() => reader.readOn(server), PATIENCE).toBeGreaterThan(wanted)
    await sleep(unreadMs)
    await server.stop('SIGKILL')
    server = await deck.serve()
  }
  await written.stop()
  await expect.poll(() => reader.readOn(server), PATIENCE).toBe(written.next - 1)
  expect(reader.numbers).toEqual(upTo(written.next))
  expect(reader.gaps).toEqual([])
})

test('lines that logd overwrote while no DroidDeck ran are a gap with their count', { timeout: 60_000 }, async () => {
  await using device = await RigDevice.start({ logSize: 64 * 1024 })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const log = (numbers) => device.log(...numbers.map((number) => benchEntry(number, Date.now())))
  const reader = follower(device)
  await log(upTo(10))
  const killed = await deck.serve()
  await expect.poll(() => reader.readOn(killed), PATIENCE).toBe(9)
  await killed.stop('SIGKILL')

  await log(upTo(5000).slice(10))
  const server = await deck.serve()
  await expect.poll(() => reader.readOn(server), PATIENCE).toBe(4999)
  expect(reader.gaps).toMatchObject([{ reason: 'paused', count: 5000 - reader.numbers.length, isCountExact: true }])
})
