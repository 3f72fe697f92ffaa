import { readdirSync, readFileSync, statSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { constants, gunzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../../test/core.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { entry } from '../../../../test/log.ts'
import { inspectFile } from '../../saved/index.ts'
import { Recorder } from './recorder.ts'

/** A device whose log is being captured already, as by a running droiddeck. */
async function bench() {
  fastTime()
  const transport = phone('a')
  const core = await startCore([transport])
  const out = temporaryFolder()
  const folder = join(out, 'a')
  const paths = () => readdirSync(folder).map((name) => join(folder, name))
  const text = () =>
    paths()
      .map((path) => gunzipSync(readFileSync(path), { finishFlush: constants.Z_SYNC_FLUSH }))
      .join('')
  const messages = () => Array.from(text().matchAll(/ Test *: (.*)\n/g), ([, message]) => message)
  return {
    transport,
    paths,
    messages,
    notes: async () => (await inspectFile(folder, undefined, new AbortController().signal)).notes,
    /** Resolves once the line is in the log. */
    async log(message, buffer = 'main') {
      await sleep(5)
      transport.device.log(entry(message, { time: Date.now(), buffer }))
      await expect.poll(async () => (await core.call('adb_logcat', { keyword: message })).total).toBe(1)
    },
    /** Records until the files have this line, and then for as long as `meanwhile` takes. */
    async record(last, meanwhile = () => null, { services } = core) {
      // A run is named by the second of its start.
      await sleep(1000)
      const stop = new AbortController()
      const device = await services.devices.resolve('a', undefined, stop.signal)
      const following = new Recorder(services, out, 2 ** 30, () => null).follow(device, stop.signal)
      await expect.poll(messages).toContain(last)
      await meanwhile()
      stop.abort()
      await following
    },
  }
}

test("a first run starts with what each of the device's buffers holds, and not with the stored past", async () => {
  const { transport, log, record, messages } = await bench()
  await log('old, in crash', 'crash')
  await log('overwritten')
  await transport.device.logd.clear(['main'])
  await log('held in system', 'system')
  await log('held in main')
  await record('held in main')
  expect(messages()).toEqual(['old, in crash', 'held in system', 'held in main'])
})

test('a second run goes on where the first ended, with lines that the device has lost since', async () => {
  const { transport, log, record, messages, notes } = await bench()
  await log('first')
  await record('first')
  await log('between')
  await transport.device.logd.clear(['main'])
  await log('second')
  await record('second')
  expect([messages(), await notes()]).toEqual([['first', 'between', 'second'], []])
})

test('after a cut write, a second run writes that part again', async () => {
  const { log, record, messages, paths } = await bench()
  await log('whole')
  await record('whole', () => log('cut'))
  const [path] = paths()
  truncateSync(path, statSync(path).size - 50)
  await record('cut')
  expect(messages()).toEqual(['whole', 'cut'])
})

test("a run from another data folder starts with the device's buffers, which inspect notes", async () => {
  const { transport, log, record, messages, notes } = await bench()
  await log('first')
  await record('first')
  await log('second')
  await record('second', undefined, await startCore([transport]))
  expect([messages(), await notes()]).toEqual([['first', 'first', 'second'], [expect.stringContaining('there twice')]])
})
