// Real processes on one data folder, of which one writes the device's log.
import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'

const isPosix = process.platform !== 'win32'

/** A phone that logs numbered lines until `stop`, which gives them all. */
async function talkingPhone() {
  const transport = phone('phone')
  const adbPort = (await adbServer([transport])).address.port
  const written = []
  const timer = setInterval(() => {
    written.push(`line ${written.length}`)
    transport.device.log(entry(written.at(-1), { tag: 'Counted' }))
  }, 10)
  onTestFinished(() => clearInterval(timer))
  return { adbPort, written, stop: () => clearInterval(timer) }
}

/** Reads on from its last cursor, whichever process it is pointed at. */
class Reader {
  seen = []
  gaps = []
  cursor: string | undefined

  async readFrom({ api }) {
    const { entries, gaps, nextCursor } = await api.logcat.read.mutate({
      tag: 'Counted',
      cursor: this.cursor,
      tail: 5000,
    })
    this.seen.push(...entries.map(({ message }) => message))
    this.gaps.push(...gaps.filter(({ cursor }) => cursor !== null))
    this.cursor = nextCursor
    return this.seen.length
  }
}

async function twoProcesses(deck) {
  const reader = new Reader()
  const writer = await deck.serve()
  await expect.poll(() => reader.readFrom(writer)).toBeGreaterThan(0)
  const client = await deck.serve()
  await reader.readFrom(client)
  return { reader, writer, client }
}

test('after kill -9 of the writer, the other process goes on from the same cursor', async () => {
  const { adbPort, written, stop } = await talkingPhone()
  await using deck = await DroidDeck.create({ adbPort })
  const { reader, writer, client } = await twoProcesses(deck)
  await reader.readFrom(writer)
  await writer.stop('SIGKILL')
  const before = reader.seen.length
  await expect.poll(() => reader.readFrom(client)).toBeGreaterThan(before + 20)
  stop()
  await expect.poll(() => reader.readFrom(client)).toBe(written.length)
  expect(reader).toMatchObject({ seen: written, gaps: [] })
})

test.runIf(isPosix)('a suspended writer is replaced within seconds, and wakes up as a client', async () => {
  const { adbPort, written, stop } = await talkingPhone()
  await using deck = await DroidDeck.create({ adbPort })
  const { reader, writer, client } = await twoProcesses(deck)
  process.kill(writer.pid, 'SIGSTOP')
  const stoppedAt = performance.now()
  await reader.readFrom(client).finally(() => process.kill(writer.pid, 'SIGCONT'))
  expect(performance.now() - stoppedAt).toBeLessThan(10_000)
  for (const server of [writer, client, writer]) {
    const before = reader.seen.length
    await expect.poll(() => reader.readFrom(server)).toBeGreaterThan(before + 10)
  }
  stop()
  await expect.poll(() => reader.readFrom(writer)).toBe(written.length)
  expect(reader).toMatchObject({ seen: written, gaps: [] })
})

test.runIf(isPosix)('a one-shot call leaves no socket, and the next goes on from its cursor', async () => {
  const { adbPort, written, stop } = await talkingPhone()
  await using deck = await DroidDeck.create({ adbPort })
  const first = await deck.call('adb_logcat', { tag: 'Counted', tail: 5000 })
  expect(readdirSync(join(deck.dataDir, 'run', 'logs'))).toEqual([])
  await expect.poll(() => written.length).toBeGreaterThan(first.entries.length + 10)
  stop()
  const second = await deck.call('adb_logcat', { tag: 'Counted', tail: 5000, cursor: first.nextCursor })
  expect([...first.entries, ...second.entries].map(({ message }) => message)).toEqual(written)
})
