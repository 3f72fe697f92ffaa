// What the rig cannot play: other releases, clocks and makers' faults. e2e/transport/log-losses.test.ts has the rest.
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, describe, expect, test } from 'vitest'
import { phone, startCore } from '../../../../test/core.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { entry } from '../../../../test/log.ts'

beforeEach(fastTime)

const NOTES = { pid: 4100, uid: 10142, name: 'com.example.notes' }
const WEATHER = { pid: 2210, uid: 10151 }

async function capturing(model = {}, prepare = () => undefined) {
  const transport = phone('phone', {}, 'device', { logSize: 64 * 1024, ...model })
  const { device } = transport
  let count = 0
  const line = (message, fields) => entry(message, { time: device.clock.now(), ...fields })
  const write = (lines, fields) => {
    for (let n = 0; n < lines; n++) device.log(line(`line ${count++} `.padEnd(100, 'x'), fields))
  }
  prepare(device, write)
  const core = await startCore([transport])
  const read = (input = {}) => core.call('adb_logcat', { tail: 20_000, ...input })
  await read()
  const runs = (pattern) => [...device.running.values()].some((running) => pattern.test(running.line))
  await expect.poll(() => runs(/logcat -B.* -T/)).toBe(true)
  return {
    ...core,
    transport,
    device,
    line,
    write,
    read,
    gaps: async (input) => (await read(input)).gaps,
    messages: async (input) => (await read(input)).entries.map(({ message }) => message),
    waitFor: (pattern, more) =>
      core.call('adb_wait_for', { condition: 'logcat-pattern', pattern, timeoutMs: 0, ...more }),
    async outage(meanwhile) {
      core.server.setTransports([])
      await expect.poll(() => runs(/logcat/)).toBe(false)
      await meanwhile()
      core.server.setTransports([transport])
      await expect.poll(() => runs(/logcat -B.* -T/)).toBe(true)
    },
  }
}

describe.each([24, 26, 30, 31, 33, 34, 37])('API %i', (sdk) => {
  test("liblog's drops are a gap with their count and process, and no event is shown", async () => {
    const { device, line, read } = await capturing({ sdk, logSize: 2 ** 20 }, (own) => own.startProcess(NOTES))
    const dropped = Array.from({ length: 1000 }, (_, n) => device.logThroughLiblog(line(`${n}`, NOTES))).filter(
      (is) => !is,
    )
    await sleep(50)
    device.logThroughLiblog(line('last', NOTES))
    await expect.poll(async () => (await read()).entries.at(-1).message).toBe('last')
    const { gaps, entries } = await read()
    expect(gaps).toMatchObject([{ reason: 'dropped', count: dropped.length, pid: NOTES.pid, process: NOTES.name }])
    expect(entries.filter(({ buffer }) => buffer === 'events')).toEqual([])
  })

  test('an outage in which the buffer wrapped is counted', async () => {
    const { write, read, outage } = await capturing({ sdk })
    write(10)
    await expect.poll(async () => (await read()).total).toBe(10)
    await outage(() => write(3000))
    const { gaps, total } = await read({ tag: 'Test' })
    expect(total).toBeLessThan(3010)
    expect(gaps.reduce((sum, { count }) => sum + count, 0)).toBe(3010 - total)
  })
})

describe.each(['missing', 'garbled'])('with a logcat -S that is %s', (statisticsFault) => {
  const breaking = (device) => Object.assign(device.logd, { statisticsFault })

  test('a buffer that wrapped in an outage is a gap with no count', async () => {
    const { write, read, gaps, outage } = await capturing({}, breaking)
    write(10)
    await expect.poll(async () => (await read()).total).toBe(10)
    await outage(() => write(3000))
    expect(await gaps()).toMatchObject([{ reason: 'interrupted', count: null }])
  })

  test('so is one that was empty before', async () => {
    const { write, gaps, outage } = await capturing({}, breaking)
    await outage(() => write(3000))
    expect(await gaps()).toMatchObject([{ reason: 'interrupted', count: null }])
  })

  test('a stall is a gap with no count, and capture goes on', async () => {
    const { device, line, write, gaps, messages } = await capturing({}, breaking)
    device.logLink.stall()
    for (let round = 0; round < 30; round++) await sleep(30).then(() => write(100))
    device.logLink.resume()
    device.log(line('after'))
    await expect.poll(() => messages({ keyword: 'after' })).toEqual(['after'])
    expect(await gaps()).toMatchObject([{ reason: 'interrupted', count: null }])
  })

  test('an outage that lost nothing is no gap', async () => {
    const { write, gaps, outage } = await capturing({}, breaking)
    write(10)
    await outage(() => write(10))
    expect(await gaps()).toEqual([])
  })
})

test('an idle device is asked for its totals once in 10 s, and for nothing else of its log', async () => {
  const { device } = await capturing({ sdk: 33 })
  await sleep(1000)
  const asked = []
  device.intercept = (command) => void (command.includes('logcat') && asked.push(command))
  await sleep(21_000)
  expect(asked).toEqual(Array(2).fill('logcat -b main -b system -b crash -S'))
})

test('a wait that ends while the link is frozen has a gap, which goes once nothing turns out to be lost', async () => {
  const { device, line, waitFor, gaps } = await capturing()
  const thawed = Promise.withResolvers()
  device.intercept = () => thawed.promise
  device.logLink.stall()
  device.log(line('late'))
  expect(await waitFor('late', { timeoutMs: 100 })).toMatchObject({ matched: false, gaps: [{ count: null }] })
  device.logLink.resume()
  thawed.resolve()
  await expect.poll(() => gaps()).toEqual([])
})

test('a search that finds nothing while the link is frozen has a gap', async () => {
  const { device, line, read } = await capturing()
  device.intercept = () => new Promise(() => undefined)
  device.logLink.stall()
  device.log(line('late'))
  expect(await read({ keyword: 'late' })).toMatchObject({ total: 0, gaps: [{ reason: 'interrupted' }] })
})

test('drops from before the log begins are no gap', async () => {
  const flood = (device) => {
    for (let n = 0; n < 1000; n++) device.logThroughLiblog(entry(`${n}`, WEATHER))
  }
  const { device, line, call, transport, gaps } = await capturing({ logSize: 2 ** 20 }, flood)
  await sleep(50)
  device.logThroughLiblog(line('last', WEATHER))
  await expect.poll(() => gaps()).toMatchObject([{ reason: 'dropped' }])
  const beforeClear = await startCore([transport])
  expect((await beforeClear.call('adb_logcat', {})).gaps).toMatchObject([{ reason: 'dropped' }])
  await call('adb_logcat', { clear: true })
  device.log(line('fresh'))
  const afterClear = await startCore([transport])
  expect(await afterClear.call('adb_logcat', {})).toMatchObject({ entries: [{ message: 'fresh' }], gaps: [] })
})

describe('what a gap cannot have hidden', () => {
  test("another app's dropped lines are no gap for this app", async () => {
    const { device, line, gaps } = await capturing({ logSize: 2 ** 20 }, (own) => own.startProcess(NOTES))
    for (let n = 0; n < 1000; n++) device.logThroughLiblog(line(`${n}`, WEATHER))
    await sleep(50)
    device.logThroughLiblog(line('last', WEATHER))
    await expect.poll(() => gaps({ package: 'com.example.weather' })).toHaveLength(1)
    expect(await gaps({ tag: 'Other' })).toHaveLength(1)
    expect(await gaps({ package: NOTES.name })).toEqual([])
  })

  test('identical lines are a gap only where the line itself matches', async () => {
    const { device, line, gaps } = await capturing({ sdk: 30 })
    for (let n = 0; n < 50; n++) device.log(line('again'))
    device.log(line('other'))
    await expect.poll(() => gaps({ keyword: 'again' })).toMatchObject([{ reason: 'identical', count: 48 }])
    expect(await gaps({ keyword: 'other' })).toEqual([])
  })
})

describe('on Android 13', () => {
  test('a search and a wait of no time find a line that logcat holds back', async () => {
    const { call, messages, waitFor } = await capturing({ sdk: 33 })
    // More than may be fetched unasked in so short a time.
    for (let n = 0; n < 15; n++) {
      await call('adb_shell', { command: `log held ${n}` })
      if (n % 2) expect(await waitFor(`held ${n}`)).toMatchObject({ matched: true })
      else expect((await messages()).at(-1)).toBe(`held ${n}`)
    }
  })

  test('lines come once and in order, whether they were fetched or streamed', async () => {
    const { write, messages, gaps } = await capturing({ sdk: 33, logSize: 2 ** 24 })
    const bursts = [1, 1, 5, 29, 1, 31, 300, 1, 2500, 2, 1]
    for (const lines of bursts) await sleep(120).then(() => write(lines))
    const expected = Array.from({ length: bursts.reduce((a, b) => a + b) }, (_, n) => n)
    await expect.poll(async () => (await messages()).map((text) => Number(text.split(' ')[1]))).toEqual(expected)
    expect(await gaps()).toEqual([])
  })

  test('lines that are fetched while a new follow still repeats the backlog come once', async () => {
    const { device, transport, server, write, read, messages } = await capturing({ sdk: 33, logSize: 2 ** 24 })
    write(4000)
    await expect.poll(async () => (await read()).total).toBe(4000)
    server.setTransports([])
    const followed = Promise.withResolvers()
    device.intercept = (command) => (/-B .* -T/.test(command) ? followed.promise : undefined)
    server.setTransports([transport])
    await expect.poll(() => [...device.running.values()].some(({ line }) => /-v raw/.test(line))).toBe(true)
    write(5)
    await expect.poll(async () => (await read()).total).toBe(4005)
    followed.resolve()
    write(100)
    await expect.poll(async () => (await messages()).at(-1)).toMatch(/^line 4104 /)
    await sleep(500)
    expect((await read()).total).toBe(4105)
  })

  test('a watch gives the whole of a crash whose end is held back', async () => {
    const { device, call, line, write } = await capturing({ sdk: 33, logSize: 2 ** 20 })
    const watching = call('adb_watch_crash', { timeoutMs: 10_000 })
    // Steady talk uses up the fetches that are made unasked.
    for (let n = 0; n < 30; n++) await sleep(100).then(() => write(1))
    const report = { ...NOTES, buffer: 'crash', level: 'E', tag: 'AndroidRuntime' }
    device.log(line(`FATAL EXCEPTION: main\nProcess: ${NOTES.name}, PID: ${NOTES.pid}\napp.Outer`, report))
    write(40)
    device.log(line('Caused by: app.Inner\n\tat app.Deep.fail(Deep.kt:2)', report))
    expect((await watching).crashes).toMatchObject([{ rootCause: 'app.Inner' }])
  })

  test('held lines that cannot be fetched are a gap, not "none"', async () => {
    const { device, line, waitFor } = await capturing({ sdk: 33 })
    device.intercept = (command) => (/ -t /.test(command) ? new Promise(() => undefined) : undefined)
    device.log(line('held'))
    expect(await waitFor('held', { timeoutMs: 200 })).toMatchObject({
      matched: false,
      gaps: [{ reason: 'interrupted' }],
    })
  })
})

describe('whatever the clock does', () => {
  test('a wait finds the line that its action caused, after the clock was set back', async () => {
    const { device, call, dataDir, transport, line, waitFor } = await capturing()
    device.log(line('saved before'))
    await sleep(2000)
    device.clock.step(-3_600_000)
    await call('adb_shell', { command: 'log saved after' })
    expect(await waitFor('saved', { timeoutMs: 500 })).toMatchObject({ entry: { message: 'saved after' } })
    const other = await startCore([transport], { dataDir })
    const found = await other.call('adb_wait_for', { condition: 'logcat-pattern', pattern: 'after', timeoutMs: 0 })
    expect(found).toMatchObject({ matched: true })
  })

  test('on a board with no clock, age: and waits leave out the lines of earlier boots', async () => {
    const { device, call, line, messages, waitFor, outage } = await capturing({ quirks: ['no-clock'] })
    await sleep(4000)
    device.log(line('first boot'))
    await sleep(4000)
    await outage(() => device.reboot())
    await call('adb_shell', { command: 'log second boot' })
    await expect.poll(() => messages({ query: 'age:3s' })).toEqual(['second boot'])
    expect(await waitFor('first boot')).toMatchObject({ matched: false })
  })

  test('a gap encloses the lines that were lost after the clock was set back in an outage', async () => {
    const { device, write, read, gaps, outage } = await capturing()
    write(10)
    await expect.poll(async () => (await read()).total).toBe(10)
    let firstLost = 0
    await outage(async () => {
      device.clock.step(-3_600_000)
      firstLost = device.clock.now()
      for (let round = 0; round < 10; round++) await sleep(200).then(() => write(300))
    })
    const [{ from, to }] = await gaps()
    expect(Date.parse(from)).toBeLessThanOrEqual(firstLost + 200)
    expect(Date.parse(to)).toBeGreaterThan(firstLost + 1000)
  })

  test('a gap never ends before it begins', async () => {
    const { device, write, read, gaps, outage } = await capturing({ quirks: ['no-clock'] })
    device.clock.step(3_600_000)
    write(10)
    await expect.poll(async () => (await read()).total).toBe(10)
    await outage(() => {
      device.clock.step(-60_000)
      write(3000)
    })
    await read()
    await outage(() => device.reboot())
    const found = await gaps()
    expect(found.map(({ reason }) => reason)).toEqual(['interrupted', 'reboot'])
    for (const { from, to } of found) expect(Date.parse(to)).toBeGreaterThanOrEqual(Date.parse(from))
  })
})
