// How Android's log behaves, seen through plain logcat and with no DroidDeck. These tests hold the stand-in to it.
// With DROIDDECK_REAL_LOG set they run on Android's own programs, and so hold the tests to Android.
import { once } from 'node:events'
import { setTimeout as sleep } from 'node:timers/promises'
import { PHONE_LOG_SIZE } from '@droiddeck/simulator'
import { beforeAll, expect, onTestFinished, test } from 'vitest'
import { spawnAdb } from '../bench/baseline.ts'
import { benchEntry, numberOf } from '../bench/lines.ts'
import { SteadyLog } from '../bench/steady-log.ts'
import { APP, entry } from '../support/entries.ts'
import { RigDevice } from '../support/rig-device.ts'
import { until } from '../support/until.ts'

const ALL = [30, 33, 34]
const FROM_12 = [33, 34]
const SMALL_LOG_SIZE = 64 * 1024
const OTHER_APP = { pid: 4200, uid: 10200 }
/** Long enough for what was going to come to have come. */
const QUIET_MS = 400

async function startDevice(sdk, logSize = PHONE_LOG_SIZE, atEnd = onTestFinished) {
  const device = await RigDevice.start({ sdk, logSize })
  atEnd(() => device[Symbol.asyncDispose]())
  return device
}

const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index)
const linesOf = (text) => text.split('\n').filter((line) => line && !line.startsWith('---------'))
const dump = async (device, options = '') => linesOf(await device.shell(`logcat -d -v raw ${options}`))
const epochOf = (time) => (time / 1000).toFixed(3)

/** A line of one app, of ordinary words, whose payload is 100 bytes. */
function numbered(number, time = Date.now(), fields = {}) {
  const message = `${benchEntry(number, 0).message} ${benchEntry(number + 1e6, 0).message.slice(13)}`
  return entry(message.padEnd(93).slice(0, 93), { time, ...fields })
}

/** The runs of numbers that are missing between the first and the last, each as its first number and its length. */
function holesIn(numbers) {
  return numbers.flatMap((number, index) => {
    const expected = (numbers[index - 1] ?? number - 1) + 1
    return number === expected ? [] : [{ first: expected, length: number - expected }]
  })
}

function start(device, command, atEnd = onTestFinished) {
  const adb = spawnAdb(['-s', device.serial, 'shell', command], ['ignore', 'pipe', 'pipe'])
  atEnd(() => void adb.kill())
  const chunks = []
  let stderr = ''
  adb.stdout.on('data', (chunk) => chunks.push(chunk))
  adb.stderr.on('data', (chunk) => {
    stderr += chunk
  })
  const bytes = () => Buffer.concat(chunks)
  const lines = () => linesOf(bytes().toString())
  const numbers = () =>
    [
      ...bytes()
        .toString('latin1')
        .matchAll(/line#(\d+)#/g),
    ].map(([, number]) => Number(number))
  return { bytes, lines, numbers, ended: once(adb, 'close').then(([code]) => ({ code, stderr })) }
}

/** Resolves once logcat is waiting for entries. */
async function follow(device, options, atEnd = onTestFinished) {
  const calls = device.calls.length
  const running = start(device, `logcat ${options}`, atEnd)
  await until('logcat has started', async () => device.calls.length > calls)
  await sleep(QUIET_MS)
  return running
}

/** Logs numbered lines slowly enough for a reader that is not held up. */
async function flow(device, count, first = 0) {
  using steady = new SteadyLog([device], 2000, first, numbered)
  await expect.poll(() => steady.next, { interval: 5 }).toBeGreaterThanOrEqual(first + count)
  await steady.stop()
  return steady.next
}

async function logOneByOne(device, ...entries) {
  for (const one of entries) {
    await device.log({ ...one, time: Date.now() })
    await sleep(100)
  }
}

/** Numbered lines that are stamped a millisecond apart, and long enough ago for nothing to protect them. */
const oldLines = (from, to, fields = {}) => {
  const start = Date.now() - 600_000
  return range(from, to).map((number) => numbered(number, start + number, fields))
}

// 1. Buffers

test.each(ALL)('API %i delivers the buffers in their order of arrival', async (sdk) => {
  const device = await startDevice(sdk)
  const buffers = ['crash', 'main', 'system', 'main', 'crash']
  await device.log(...buffers.map((buffer, index) => entry(`${index}`, { buffer })))
  expect(await dump(device)).toEqual(['0', '1', '2', '3', '4'])
})

test.each(ALL)('on API %i the crash buffer wraps, and by itself', async (sdk) => {
  const device = await startDevice(sdk, SMALL_LOG_SIZE)
  await device.log(entry('in main', { time: Date.now() - 700_000 }), ...oldLines(0, 5000, { buffer: 'crash' }))
  const [first, ...crashes] = await dump(device)
  expect(first).toBe('in main')
  expect(crashes.map(numberOf)).toEqual(range(5000 - crashes.length, 5000))
  expect(crashes.length).toBeLessThan(2000)
})

test.each([
  [30, 2300, 2630],
  [34, 4500, 6500],
])('on API %i, 256 KB hold between %i and %i lines of 100 bytes', async (sdk, fewest, most) => {
  const device = await startDevice(sdk)
  await device.log(...oldLines(0, 20_000))
  const { length } = await dump(device)
  expect(length).toBeGreaterThan(fewest)
  expect(length).toBeLessThan(most)
})

test.each(FROM_12)('API %i prunes a quarter of a buffer at a time', async (sdk) => {
  const device = await startDevice(sdk)
  const linesPerChunk = Math.floor(PHONE_LOG_SIZE / 4 / 130)
  await device.log(...oldLines(0, 9000))
  const oldest = numberOf((await dump(device))[0])
  expect(oldest).toBeGreaterThan(0)
  expect(oldest % linesPerChunk).toBe(0)
})

test.each([
  [30, '64 KiB (0 B consumed)'],
  [33, '64 KiB (0 B consumed, 0 B readable)'],
  [34, '64 KiB (0 B consumed, 0 B readable)'],
])('API %i tells the size of a buffer', async (sdk, words) => {
  const device = await startDevice(sdk, SMALL_LOG_SIZE)
  expect(await device.shell('logcat -b main -g')).toBe(
    `main: ring buffer is ${words}, max entry is 5120 B, max payload is 4068 B\n`,
  )
})

// 2. Entries

test.each(ALL)('API %i sends an entry behind a header of 28 bytes, and cuts its payload at 4,068', async (sdk) => {
  const device = await startDevice(sdk)
  await device.log(entry('x'.repeat(5000), { time: 1_700_000_000_250, pid: 4321, tid: 4322, buffer: 'system' }))
  const { bytes, ended } = start(device, 'logcat -B -d')
  await ended
  const [length, headerSize] = [0, 2].map((offset) => bytes().readUInt16LE(offset))
  const [pid, tid, seconds, buffer, uid] = [4, 8, 12, 20, 24].map((offset) => bytes().readUInt32LE(offset))
  expect({ length, headerSize, pid, tid, seconds, buffer, uid, size: bytes().length }).toEqual({
    length: 4068,
    headerSize: 28,
    pid: 4321,
    tid: 4322,
    seconds: 1_700_000_000,
    buffer: 3,
    uid: APP.uid,
    size: 28 + 4068,
  })
})

// 3. liblog

const dropEvents = async (device) => linesOf(await device.shell('logcat -d -b events -v brief'))

test.each(ALL)(
  "on API %i a writer's socket takes 278 short lines, and liblog drops the rest in silence",
  async (sdk) => {
    const device = await startDevice(sdk)
    const accepted = await device.flood(range(0, 1000).map((number) => numbered(number)))
    expect(accepted.map(({ message }) => numberOf(message))).toEqual(range(0, 278))
    expect((await dump(device)).map(numberOf)).toEqual(range(0, 278))
    expect(await dropEvents(device)).toEqual([])
  },
)

test.each(ALL)("on API %i a writer's socket takes 26 lines of 4 KB", async (sdk) => {
  const device = await startDevice(sdk)
  await device.flood(range(0, 100).map((number) => entry(`${number}`.padEnd(4000, '.'))))
  expect(await dump(device)).toHaveLength(26)
})

test.each(ALL)("on API %i liblog counts its drops in an event before the writer's next line", async (sdk) => {
  const device = await startDevice(sdk)
  await device.flood(range(0, 1000).map((number) => numbered(number)))
  expect(await device.flood([entry('next')])).toHaveLength(1)
  expect(linesOf(await device.shell('logcat -b main -b events -v brief -t 2'))).toEqual([
    'I/liblog  ( 4000): 722',
    'I/Test    ( 4000): next',
  ])
})

test("API 30 adds up a run of drop events, and holds the sum back until another writer's event", async () => {
  const device = await startDevice(30)
  for (const count of [300, 400, 500, 1]) await device.flood(range(0, count).map((number) => numbered(number)))
  expect(await dropEvents(device)).toEqual(['I/liblog  ( 4000): 22'])
  await device.log({ ...OTHER_APP, tid: OTHER_APP.pid, time: Date.now(), event: 42, value: 7 })
  // Each event takes the room of one line.
  expect(await dropEvents(device)).toEqual(['I/liblog  ( 4000): 22', 'I/liblog  ( 4000): 346', 'I/[42]    ( 4200): 7'])
})

// 4. Readers that fall behind, from Android 12

test('about 550 entries wait for a frozen adbd, and API 34 then skips what it pruned, with no sign', async () => {
  const device = await startDevice(34, SMALL_LOG_SIZE)
  const reader = await follow(device, '-B')
  await device.fault('pause')
  // Slowly at first, so that logcat makes a write of each.
  for (const number of range(0, 400)) await device.log(numbered(number)).then(() => sleep(1))
  const end = await flow(device, 4000, 400)
  await device.fault('resume')
  await expect.poll(() => reader.numbers().at(-1)).toBe(end - 1)
  const [hole, ...others] = holesIn(reader.numbers())
  expect(others).toEqual([])
  expect(hole.first).toBeGreaterThan(520)
  expect(hole.first).toBeLessThan(600)
  expect(reader.bytes().length).toBe(128 * (end - hole.length))
})

test.each(FROM_12)('API %i skips a reader past what is cleared', async (sdk) => {
  const device = await startDevice(sdk)
  const reader = await follow(device, '-v raw')
  await device.fault('pause')
  const end = await flow(device, 2000)
  await device.clearLog()
  await device.log(numbered(end))
  await device.fault('resume')
  await expect.poll(() => reader.numbers().at(-1)).toBe(end)
  expect(holesIn(reader.numbers())).toHaveLength(1)
})

const UNTIL_RELEASED = '{ while [ ! -f /data/release ]; do sleep 0.05; done; cat; }'

test.each(FROM_12)('API %i skips in a dump too, which exits 0', async (sdk) => {
  const device = await startDevice(sdk)
  await device.log(...oldLines(0, 4000))
  const reader = await follow(device, `-d -v raw | ${UNTIL_RELEASED}; exit \${PIPESTATUS[0]}`)
  await device.log(...oldLines(4000, 12_000))
  await device.shell('touch /data/release')
  expect((await reader.ended).code).toBe(0)
  expect(reader.numbers()[0]).toBe(0)
  expect(holesIn(reader.numbers())).toHaveLength(1)
})

// 5. Readers that fall behind, up to Android 11

test('API 30 skips a slow reader by a small step', async () => {
  const device = await startDevice(30)
  const reader = await follow(device, '-v raw')
  await device.fault('pause')
  await flow(device, 1000)
  await sleep(1500)
  const end = await flow(device, 2200, 2000)
  await device.fault('resume')
  await expect.poll(() => reader.numbers().at(-1)).toBe(end - 1)
  const [hole] = holesIn(reader.numbers())
  expect(hole.first).toBeLessThan(900)
  expect(hole.length).toBeLessThanOrEqual(256)
})

const UNEXPECTED_EOF = { code: 1, stderr: expect.stringMatching(/^logcat: Unexpected EOF!\n\nThis means/) }

test('API 30 disconnects a slow reader when the buffer has reached twice its size', async () => {
  const device = await startDevice(30, SMALL_LOG_SIZE)
  const reader = await follow(device, '-v raw')
  await device.fault('pause')
  await flow(device, 4000)
  await device.fault('resume')
  expect(await reader.ended).toEqual(UNEXPECTED_EOF)
})

test('API 30 disconnects a reader that blocks a clear, and the clear fails', async () => {
  const device = await startDevice(30, 8 * PHONE_LOG_SIZE)
  const reader = await follow(device, '-v raw')
  await device.fault('pause')
  await flow(device, 4000)
  await expect(device.clearLog()).rejects.toThrow("failed to clear the 'main' log")
  await device.fault('resume')
  expect(await reader.ended).toEqual(UNEXPECTED_EOF)
})

// 6. The end of a reader

test.each(ALL)(
  'on API %i a follow whose logd ends exits 1, and the next logd has no entries and no total',
  async (sdk) => {
    const device = await startDevice(sdk)
    await device.log(entry('before'))
    const reader = await follow(device, '-v raw')
    await device.restartLogd()
    expect(await reader.ended).toEqual(UNEXPECTED_EOF)
    expect([await dump(device), await device.totalOf('main')]).toEqual([[], 0])
  },
)

test.each(ALL)('on API %i logcat exits 1 when there is no logd', async (sdk) => {
  const device = await startDevice(sdk)
  await device.stopLogd()
  expect(await start(device, 'logcat -d').ended).toEqual({ code: 1, stderr: expect.stringContaining('read failure') })
})

test.each(ALL)('on API %i the log outlives adbd, and not a reboot', async (sdk) => {
  const device = await startDevice(sdk)
  const after = async (fault) => {
    await device.fault(fault)
    await expect.poll(() => device.connect().then(() => device.shell('echo up'))).toBe('up\n')
    return dump(device)
  }
  await device.fault('kill')
  await device.log(entry('meanwhile'))
  expect(await after('start')).toEqual(['meanwhile'])
  expect(await after('reboot')).toEqual([])
})

// 7. Where a reader starts

test.each([
  [30, ['later', 'far back', 'last']],
  [33, ['later', 'last']],
  [34, ['later', 'last']],
])('of the backlog, `-T <time>` on API %i gives %j', async (sdk, expected) => {
  const device = await startDevice(sdk)
  const time = Date.now() - 60_000
  const offsets = { earlier: -1000, later: 1000, 'far back': -20_000, last: 2000 }
  await device.log(...Object.entries(offsets).map(([message, offset]) => entry(message, { time: time + offset })))
  expect(await dump(device, `-T ${epochOf(time)}`)).toEqual(expected)
})

test.each(ALL)('after the backlog, `-T <time>` on API %i sends a line whatever its stamp', async (sdk) => {
  const device = await startDevice(sdk)
  const time = Date.now() - 60_000
  await device.log(entry('backlog'))
  const reader = await follow(device, `-v raw -T ${epochOf(time)}`)
  await device.log(entry('set back', { time: time - 60_000 }))
  await expect.poll(reader.lines).toEqual(['backlog', 'set back'])
})

test.each(ALL)('on API %i `-t` and `-T` count entries across buffers, and `-m` ends a follow', async (sdk) => {
  const device = await startDevice(sdk)
  await device.log(entry('a'), entry('b\nc', { buffer: 'system' }), entry('r', { buffer: 'radio' }), entry('d'))
  expect(await dump(device, '-t 2')).toEqual(['b', 'c', 'd'])
  const reader = await follow(device, '-b main -b system -v raw -T 1 -m 2')
  await device.log(entry('e'), entry('f'))
  expect(await reader.ended).toEqual({ code: 0, stderr: '' })
  expect(reader.bytes().toString()).toBe('--------- beginning of main\nd\ne\n')
})

// 8. A reader that is one ahead

test.each([
  [30, ['a', 'b', 'c']],
  [33, []],
  [34, []],
])('with no entry as late as its `-T`, a follow on API %i gets %j of three lone lines', async (sdk, expected) => {
  const device = await startDevice(sdk)
  await device.log(entry('old', { time: Date.now() - 60_000 }))
  const reader = await follow(device, `-v raw -T ${epochOf(Date.now() - 1000)}`)
  await logOneByOne(device, entry('a'), entry('b'), entry('c'))
  await sleep(QUIET_MS)
  expect(reader.lines()).toEqual(expected)
})

test.each(FROM_12)('on API %i an entry in a buffer that it does not watch puts such a follow right', async (sdk) => {
  const device = await startDevice(sdk)
  const reader = await follow(device, `-v raw -T ${epochOf(Date.now())}`)
  await logOneByOne(device, entry('a'), entry('r', { buffer: 'radio' }), entry('b'), entry('c'))
  await expect.poll(reader.lines).toEqual(['b', 'c'])
})

test.each(FROM_12)('on API %i entries that arrive together put it right too, at the cost of the first', async (sdk) => {
  const device = await startDevice(sdk)
  const reader = await follow(device, `-v raw -T ${epochOf(Date.now())}`)
  await device.flood(range(0, 200).map((number) => numbered(number)))
  await logOneByOne(device, numbered(200))
  await expect.poll(() => reader.numbers().at(-1)).toBe(200)
  expect(reader.numbers()[0]).toBeGreaterThan(0)
  expect(holesIn(reader.numbers())).toEqual([])
})

test.each(ALL)('on API %i a follow of a cleared log with `-T 1` gets every lone line', async (sdk) => {
  const device = await startDevice(sdk)
  await device.log(entry('old'))
  await device.clearLog()
  const reader = await follow(device, '-v raw -T 1')
  await logOneByOne(device, entry('a'), entry('b'))
  await expect.poll(reader.lines).toEqual(['a', 'b'])
})

// 9. Clearing

test.each(ALL)('on API %i a clear leaves a follower connected, and tells it nothing', async (sdk) => {
  const device = await startDevice(sdk)
  const reader = await follow(device, '-v raw')
  await logOneByOne(device, entry('before'))
  await device.shell('logcat -c')
  await logOneByOne(device, entry('after'))
  await expect.poll(reader.lines).toEqual(['before', 'after'])
})

test.each(ALL)("on API %i an app's clear removes only its own entries", async (sdk) => {
  const device = await startDevice(sdk)
  await device.log(entry('own'), entry("another's", OTHER_APP), entry('own again'))
  await device.clearLog(APP.uid)
  expect(await dump(device)).toEqual(["another's"])
})

test('on API 30 a clear spares the last 3 s that a follower has read', async () => {
  const device = await startDevice(30)
  await device.log(
    entry('old', { time: Date.now() - 10_000 }),
    entry('recent', { time: Date.now() - 2000 }),
    entry('new'),
  )
  await follow(device, '-v raw')
  await device.clearLog()
  expect(await dump(device)).toEqual(['recent', 'new'])
})

// 10. Android 13's held output

test('on API 33 a following `-B` leaves in blocks of 4,096 bytes, and the rest when it exits', async () => {
  const device = await startDevice(33)
  const reader = await follow(device, '-B')
  const sizeAfter = async (lines) => {
    await device.log(...lines)
    await sleep(QUIET_MS)
    return reader.bytes().length
  }
  expect(await sizeAfter([entry('lone')])).toBe(0)
  expect(await sizeAfter(range(0, 40).map((number) => numbered(number)))).toBe(4096)
  await device.stopLogd()
  await reader.ended
  expect(reader.numbers()).toEqual(range(0, 40))
})

test.each([
  [30, '-B'],
  [33, '-v raw'],
  [34, '-B'],
])('on API %i `logcat %s` sends a lone line at once', async (sdk, options) => {
  const device = await startDevice(sdk)
  const reader = await follow(device, options)
  await device.log(numbered(7))
  await expect.poll(reader.numbers).toEqual([7])
})

// 11. chatty

const repeated = (count) => range(0, count).map(() => entry('same'))

test.each([
  [30, ['same', 'uid=10123(u0_a123) identical 8 lines', 'same', 'other']],
  [34, [...Array(10).fill('same'), 'other']],
])('of ten identical lines and another, API %i keeps %j', async (sdk, expected) => {
  const device = await startDevice(sdk)
  await device.log(...repeated(10), entry('other'))
  expect(await dump(device)).toEqual(expected)
})

test('API 30 holds the last of a run back, from readers and from its total, until the buffer gets another line', async () => {
  const device = await startDevice(30)
  await device.log(...repeated(10), entry('elsewhere', { buffer: 'system' }))
  expect([await dump(device), await device.totalOf('main')]).toEqual([['same', 'elsewhere'], 9])
  await device.log(entry('other'))
  expect(await device.totalOf('main')).toBe(11)
})

test('API 30 prunes the noisiest uid from the middle, and leaves its exact count', async () => {
  const device = await startDevice(30)
  await device.log(entry('quiet', { ...OTHER_APP, time: Date.now() - 700_000 }), ...oldLines(0, 6000))
  const [quiet, chatty, ...rest] = await dump(device)
  expect([quiet, chatty]).toEqual(['quiet', `uid=10123(u0_a123) expire ${6000 - rest.length} lines`])
  expect(rest.map(numberOf)).toEqual(range(6000 - rest.length, 6000))
})

test.each([
  [30, ['2 s back', 'first', '9 s back']],
  [34, ['first', '2 s back', '9 s back']],
])('while nobody follows, API %i keeps late entries in the order %j', async (sdk, expected) => {
  const device = await startDevice(sdk)
  const now = Date.now()
  const offsets = { start: -60_000, first: 0, '2 s back': -2000, '9 s back': -9000 }
  await device.log(...Object.entries(offsets).map(([message, offset]) => entry(message, { time: now + offset })))
  expect(await dump(device)).toEqual(['start', ...expected])
})

// 12. Statistics

test.each([
  [
    30,
    'Total    200/2              0/0                100/1              300/3',
    'Now      200/2                                 100/1              300/3',
  ],
  [
    33,
    'Total    260/2              0/0                130/1              390/3',
    'Now      260/2                                 130/1              390/3',
  ],
  [
    34,
    'Total    260/2              0/0                130/1              390/3',
    'Now      260/2              0/0                130/1              390/3',
  ],
])('API %i lays out its statistics in the order of the ids', async (sdk, total, now) => {
  const device = await startDevice(sdk)
  await device.log(numbered(0), numbered(1), numbered(2, Date.now(), { buffer: 'crash' }))
  const rows = (await device.shell('logcat -b crash -b main -b events -S')).split('\n')
  expect(rows.slice(0, 3)).toEqual([
    'size/num main               events             crash              Total',
    total,
    now,
  ])
  expect(rows.slice(5, 9)).toEqual([
    '',
    'Chattiest UIDs in main log buffer:                           Size   +/-  Pruned',
    'UID   PACKAGE                                               BYTES           NUM',
    `10123 u0_a123                                                 ${sdk === 30 ? 200 : 260}`,
  ])
})

test.each(ALL)(
  "API %i's total counts all that it accepted, through wrapping and clearing, and no drops",
  async (sdk) => {
    const device = await startDevice(sdk, SMALL_LOG_SIZE)
    const accepted = device.recordAccepted()
    await device.log(...oldLines(0, 3000))
    await device.flood(range(0, 1000).map((number) => numbered(number)))
    await device.clearLog()
    expect([await device.totalOf('main'), accepted.length]).toEqual([3278, 3278])
  },
)

// 32 s is most of this file's time. So these readers are blocked before the first test, and judged in the last.

/** Gives how each release's follow and dump ended, once they are released. */
async function blockReaders(atEnd) {
  const startBlocked = async (sdk) => {
    const device = await startDevice(sdk, 8 * PHONE_LOG_SIZE, atEnd)
    await device.log(...oldLines(0, 5000))
    const blocked = (options) => follow(device, `${options} | ${UNTIL_RELEASED}; exit \${PIPESTATUS[0]}`, atEnd)
    return { device, following: await blocked('-v raw'), dumping: await blocked('-d -v raw') }
  }
  const all = await Promise.all(ALL.map(startBlocked))
  const release = async ({ device, following, dumping }) => {
    // If logcat read a little before it blocked, the real logd finds that room at its timeout, and waits once more.
    await sleep(device.standInLogd ? 34_000 : 75_000, null, { ref: false })
    await device.shell('touch /data/release')
    return { following: await following.ended, dumping: await dumping.ended, dumped: dumping.numbers().length }
  }
  return all.map(release)
}

let blockedReaders = []

beforeAll(async () => {
  const cleanUps = []
  blockedReaders = await blockReaders((cleanUp) => cleanUps.push(cleanUp))
  return async () => {
    for (const cleanUp of cleanUps.reverse()) await cleanUp()
  }
}, 60_000)

test('a follow that is blocked for 32 s is disconnected and exits 1, and a dump is cut off and exits 0', async () => {
  for (const { following, dumping, dumped } of await Promise.all(blockedReaders)) {
    expect(following).toEqual(UNEXPECTED_EOF)
    expect(dumping).toEqual({ code: 0, stderr: '' })
    expect(dumped).toBeLessThan(2000)
  }
}, 120_000)
