// Cores in one process, which share a data folder as processes do. e2e/command-line/log-sharing.test.ts kills and stops real ones.
import { once } from 'node:events'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../../test/core.ts'
import { javaCrash } from '../../../../test/crashes.ts'
import { entry } from '../../../../test/log.ts'

const never = new AbortController().signal
const numbers = (from: number, to: number) => Array.from({ length: to - from }, (_, index) => `line ${from + index}`)

function bench() {
  const transport = phone('phone')
  const dataDir = temporaryFolder()
  const log = (messages: string[], fields = {}) => {
    for (const message of messages) transport.device.log(entry(message, { time: Date.now(), ...fields }))
  }
  async function start(settings = {}, host = {}, transports = [transport]) {
    const core = await startCore(transports, { dataDir, ...settings }, {}, host)
    const { logs, devices } = core.services
    const source = transports.length > 0 ? logs.sourceOf(await devices.resolve('phone', null, never)) : null
    const read = (input = {}) => core.call('adb_logcat', { tag: 'Test', tail: 5000, ...input })
    const texts = async (input = {}) => (await read(input)).entries.map(({ message }) => message)
    return { ...core, logs, source, read, texts, status: () => logs.store.status(source) }
  }
  return { dataDir, transport, log, start }
}

/** What a follow from the first row has given so far. */
function follow({ logs, source }) {
  const stop = new AbortController()
  const seen = []
  const run = async () => {
    for await (const { entries } of logs.store.follow(
      source,
      { where: { tag: 'Test' }, fromSeq: 1, limit: 1e5 },
      stop.signal,
    ))
      seen.push(...entries.map(({ message }) => message))
  }
  run().catch((error) => stop.signal.aborted || seen.push(error))
  onTestFinished(() => stop.abort())
  return seen
}

test("a second process reads the first one's log, with the same cursors", async () => {
  const { log, start } = bench()
  log(numbers(0, 3))
  const writer = await start()
  const { nextCursor: cursor } = await writer.read()
  const client = await start()
  log(numbers(3, 5))
  await expect.poll(() => client.texts({ cursor })).toEqual(numbers(3, 5))
  expect((await client.read()).entries).toEqual((await writer.read()).entries)
})

test('a follow and a wait go on when the writer leaves, with nothing missed or doubled', async () => {
  const { log, start } = bench()
  const writer = await start()
  await writer.read()
  const client = await start()
  const seen = follow(client)
  const request = { where: { keyword: 'line 150' }, loggedFrom: null }
  const waiting = client.logs.store.waitForEntry(client.source, request, never, never)
  log(numbers(0, 100))
  await expect.poll(() => seen).toHaveLength(100)
  const closing = writer.services.close()
  log(numbers(100, 200))
  await closing
  log(numbers(200, 300))
  await expect.poll(() => seen).toEqual(numbers(0, 300))
  expect(await waiting).toMatchObject({ entry: { message: 'line 150' }, gaps: [] })
})

test('an export goes on when the writer leaves', async () => {
  const { log, start } = bench()
  const writer = await start()
  const lines = numbers(0, 600).map((line) => `${line} ${'x'.repeat(2000)}`)
  for (let from = 0; from < lines.length; from += 50) {
    log(lines.slice(from, from + 50))
    await expect.poll(() => writer.texts({ tail: 1 }), { interval: 5 }).toEqual([lines[from + 49]])
  }
  const client = await start()
  const request = { view: { query: 'tag:Test', matchCase: false, app: null, after: null }, format: 'threadtime' }
  const chunks = []
  for await (const { text } of client.logs.store.export(client.source, request, never))
    if (chunks.push(text) === 1) await writer.services.close()
  expect(chunks.length).toBeGreaterThan(1)
  expect(chunks.join('').match(/line \d+/g)).toEqual(numbers(0, 600))
})

test("under on-demand, a client's call has the writer capture", async () => {
  const { log, start } = bench()
  const writer = await start({ capture: 'on-demand' })
  expect(await writer.status()).toMatchObject({ state: 'paused' })
  const client = await start({ capture: 'on-demand' })
  log(['asked for'])
  expect(await client.texts()).toEqual(['asked for'])
  expect(await writer.status()).toMatchObject({ state: 'live' })
})

test('a process with other buffers gets them, and the first keeps its own', async () => {
  const { log, start } = bench()
  const first = await start({ logBuffers: ['main', 'system', 'crash'] })
  await first.read()
  const second = await start({ logBuffers: ['main', 'radio', 'crash'] })
  await second.read()
  log(['on the air'], { buffer: 'radio' })
  log(['of the system'], { buffer: 'system' })
  await expect.poll(() => second.texts({ query: 'buffer:radio' })).toEqual(['on the air'])
  await expect.poll(() => first.texts({ query: 'buffer:system' })).toEqual(['of the system'])
})

test('a process takes the log over when the device answers it alone', async () => {
  const { log, start } = bench()
  const first = await start()
  await first.read()
  const second = await start()
  first.server.setTransports([])
  await expect.poll(() => first.services.devices.bySerial('phone').online).toBeNull()
  log(['seen by the second'])
  await expect.poll(() => second.texts()).toEqual(['seen by the second'])
  await expect.poll(() => first.texts({ serial: 'phone' })).toEqual(['seen by the second'])
})

test('an agent that reads through another process neither gets nor finds a command', async () => {
  const { log, start } = bench()
  log(["adbd service requested 'shell,v2,raw:login hunter2'"], { tag: 'adbd', uid: 2000 })
  await (await start()).read()
  const client = await start()
  expect(JSON.stringify(await client.call('adb_logcat'))).toContain('hunter2')
  expect(JSON.stringify(await client.agent('adb_logcat'))).not.toContain('hunter2')
  expect(await client.agent('adb_logcat', { keyword: 'hunter2' })).toMatchObject({ total: 0 })
})

test('beside another release a log is in memory and says so, until that one leaves', async () => {
  const { log, start } = bench()
  const older = await start({}, { version: 'older' })
  const { nextCursor: cursor } = await older.read()
  const newer = await start()
  log(['for both'])
  await expect.poll(() => newer.texts()).toEqual(['for both'])
  expect(String((await newer.status()).notStored)).toContain('another release')
  await older.services.close()
  await expect.poll(async () => (await newer.status()).notStored).toBeNull()
  expect(await newer.texts({ cursor })).toEqual(['for both'])
})

test("another device with the same name does not get the writer's lines", async () => {
  const { log, start } = bench()
  log(['of the first'])
  await (await start()).read()
  const twin = phone('phone')
  twin.device.log(entry('of the twin', { time: Date.now() }))
  const other = await start({}, {}, [twin])
  expect(await other.texts()).toEqual(['of the twin'])
  expect(String((await other.status()).notStored)).toContain('another device')
})

test('where the history cannot be written, capture goes on in memory and says so', async () => {
  const { dataDir, log, start } = bench()
  writeFileSync(join(dataDir, 'log-history'), '')
  const core = await start()
  log(['still here'])
  await expect.poll(() => core.texts()).toEqual(['still here'])
  expect(String((await core.status()).notStored)).toContain('log-history')
})

test('a device that is gone is listed and read after a restart, under the same id', async () => {
  const { log, start } = bench()
  log(numbers(0, 3))
  const before = await start()
  const { entries } = await before.read()
  const [{ id }] = await before.logs.list()
  await before.services.close()
  const { logs } = await start({}, {}, [])
  expect(await logs.findBySerial('phone')).toMatchObject({
    id,
    isConnected: false,
    deviceId: null,
    bytes: expect.any(Number),
  })
  const request = { where: { tag: 'Test' }, limit: 10, take: 'newest' }
  const found = await logs.holdingById(id, (source) => logs.store.search(source, request, never))
  expect(found.entries.map(({ cursor }) => cursor)).toEqual(entries.map(({ cursor }) => cursor))
  await expect(logs.store.status(logs.sourceById('log-0'))).rejects.toMatchObject({ code: 'DEVICE_NOT_FOUND' })
})

test("a purge by another process erases the writer's rows, and capture goes on without reading them again", async () => {
  const { log, start } = bench()
  log(['secret'])
  const writer = await start()
  await writer.read()
  const { logs } = await start({}, {}, [])
  expect((await logs.purge({})).entries).toBeGreaterThan(0)
  log(['afterwards'])
  await expect.poll(() => writer.texts()).toEqual(['afterwards'])
})

test('a log thread that dies is started again, and a follow goes on', async () => {
  const { log, start } = bench()
  const started = once(process, 'worker')
  const core = await start({}, { isLogThreadInline: false })
  const [worker] = await started
  const seen = follow(core)
  log(numbers(0, 50))
  await expect.poll(() => seen).toHaveLength(50)
  const request = { where: { keyword: 'never' }, loggedFrom: null }
  const waiting = core.logs.store.waitForEntry(core.source, request, never, never).catch((error) => error)
  await worker.terminate()
  log(numbers(50, 100))
  expect((await waiting).message).toContain('being started again')
  await expect.poll(() => seen).toEqual(numbers(0, 100))
})

test('crashes are still found after a log in memory has died with its thread', async () => {
  const { transport, log, start } = bench()
  const started = once(process, 'worker')
  const core = await start({ logHistory: false }, { isLogThreadInline: false })
  const [worker] = await started
  log(numbers(0, 50))
  const seen = follow(core)
  await expect.poll(() => seen).toHaveLength(50)
  await worker.terminate()
  transport.device.log(javaCrash(77))
  await expect.poll(() => seen.at(-1)).toMatchObject({ code: 'CURSOR_EXPIRED' })
  await expect.poll(async () => JSON.stringify(await core.call('adb_crash_history'))).toContain('"count":1')
})

test('processes that cannot reach each other stop taking the log from each other', async () => {
  const { dataDir, log, start } = bench()
  writeFileSync(join(dataDir, 'run'), '')
  const cores = [await start(), await start()]
  const reasons = () => Promise.all(cores.map(async ({ status }) => String((await status()).notStored)))
  await expect.poll(reasons, { interval: 5 }).toContainEqual(expect.stringContaining('cannot be reached'))
  log(['for both'])
  for (const core of cores) await expect.poll(() => core.texts()).toEqual(['for both'])
  expect(await reasons()).toContain('null')
})
