import { randomBytes } from 'node:crypto'
import { once } from 'node:events'
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../../test/core.ts'
import { entry } from '../../../../test/log.ts'
import { Recorder } from './recorder.ts'

/** Two devices, of which `log` takes one's serial. */
async function recording(maxBytes, prepare = () => undefined, settings = {}, host = {}) {
  const transports = { a: phone('a'), b: phone('b') }
  const { services, call } = await startCore(Object.values(transports), settings, {}, host)
  await call('adb_devices')
  const folder = temporaryFolder()
  prepare(folder)
  const reports = []
  const recorder = new Recorder(services, folder, maxBytes, (message) => reports.push(message))
  const stop = new AbortController()
  const devices = services.devices.all.filter(({ serial }) => serial in transports)
  const following = devices.map((device) => recorder.follow(device, stop.signal))
  return {
    folder,
    reports,
    log: (serial, message) => transports[serial].device.log(entry(message, { time: Date.now() })),
    read: (serial) => call('adb_logcat', { serial, tail: 1 }),
    textOf: (serial) =>
      readdirSync(join(folder, serial))
        .map((name) => gunzipSync(readFileSync(join(folder, serial, name))))
        .join(''),
    async end() {
      stop.abort()
      const outcomes = await Promise.allSettled(following)
      await recorder.finish()
      return outcomes.map(({ status }) => status)
    },
  }
}

const blockFolderOfA = (folder) => writeFileSync(join(folder, 'a'), '')

test("while one device's writes fail the other goes on, and the first catches up", async () => {
  const { folder, reports, log, textOf, end } = await recording(2 ** 30, blockFolderOfA)
  log('a', 'while failing')
  log('b', 'unaffected')
  await expect.poll(() => textOf('b')).toContain('unaffected')
  await expect.poll(() => reports).toContainEqual(expect.stringMatching(/^a: .*tried again/))
  rmSync(join(folder, 'a'))
  await expect.poll(() => textOf('a')).toContain('while failing')
  expect(await end()).toEqual(['fulfilled', 'fulfilled'])
})

test('a device that still cannot be written at the end fails alone', async () => {
  const { folder, reports, log, read, textOf, end } = await recording(2 ** 30)
  log('a', 'the first')
  await expect.poll(() => textOf('a')).toContain('the first')
  rmSync(join(folder, 'a'), { recursive: true })
  blockFolderOfA(folder)
  log('a', 'never written')
  await expect.poll(() => reports).toContainEqual(expect.stringMatching(/^a: .*tried again/))
  log('b', 'the last')
  await expect.poll(async () => (await read('b')).total).toBe(1)
  expect(await end()).toEqual(['rejected', 'fulfilled'])
  expect(textOf('b')).toContain('the last')
})

test('lines that were deleted to stay within the size are a gap with their count', async () => {
  const { log, read, textOf, end } = await recording(2 ** 20)
  for (let n = 0; n < 2000; n++) log('a', randomBytes(1000).toString('hex'))
  await expect.poll(async () => (await read('a')).total).toBe(2000)
  await end()
  const text = textOf('a')
  const [, deleted] = /^--------- gap from .* to .*: (\d+) older lines were deleted/.exec(text)
  expect(Number(deleted) + text.match(/ Test *: /g).length).toBe(2000)
})

test('a log in memory that dies with its thread is a gap, after which the recording goes on', async () => {
  const started = once(process, 'worker')
  const { log, textOf, end } = await recording(2 ** 30, undefined, { logHistory: false }, { isLogThreadInline: false })
  const [worker] = await started
  log('a', 'before')
  await expect.poll(() => textOf('a')).toContain('before')
  await worker.terminate()
  log('a', 'after')
  await expect.poll(() => textOf('a')).toMatch(/before\n-+ gap: The log was started anew.*: after\n/s)
  expect(await end()).toEqual(['fulfilled', 'fulfilled'])
})
