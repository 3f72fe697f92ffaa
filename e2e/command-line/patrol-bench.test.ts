import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { adbServer, phone } from '../../packages/core/test/core.ts'
import { javaCrash } from '../../packages/core/test/crashes.ts'
import { DroidDeck } from '../support/droiddeck.ts'

async function bench(...phones) {
  const adb = await adbServer(phones)
  const deck = await DroidDeck.create({ adbPort: adb.address.port })
  onTestFinished(() => deck[Symbol.asyncDispose]())
  return { deck, adb, patrol: (...args) => deck.run('patrol', ...args) }
}

test("a device that has left adb's list is missing until it is back or has been retired", async () => {
  const [a, b, c] = ['a', 'b', 'c'].map((serial) => phone(serial))
  const { deck, adb, patrol } = await bench(a, b, c)
  const junit = join(deck.home, 'patrol.xml')
  expect((await patrol('--all')).code).toBe(0)
  adb.setTransports([a])
  expect(await patrol('--all', '--junit', junit)).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/a: ok.*b: attention\n.*missing from adb's list.*--retire b.*c: attention/s),
  })
  expect(readFileSync(junit, 'utf8')).toMatch(/classname="c" name="device">\s+<failure/)
  adb.setTransports([a, b])
  expect(await patrol('--all')).toMatchObject({ code: 1, stdout: expect.stringMatching(/b: ok.*c: attention/s) })
  expect(await patrol('--retire', 'c')).toMatchObject({ code: 0, stdout: 'Retired: c\n' })
  expect((await patrol('--all')).code).toBe(0)
})

test('two jobs in one folder each hear of a crash once, though the name of a file has the date', async () => {
  const a = phone('a')
  const { deck, patrol } = await bench(a)
  let day = 10
  const job = async (name) => (await patrol('--junit', join(deck.home, `${name}-2027-01-${day++}.xml`))).code
  expect([await job('hourly'), await job('nightly')]).toEqual([0, 0])
  a.device.log(javaCrash(1))
  expect([await job('hourly'), await job('nightly'), await job('hourly')]).toEqual([1, 1, 0])
  expect([(await patrol('--name', 'ci')).code, (await patrol('--name', 'ci', '--all')).code]).toEqual([1, 0])
})
