// Every way in which Android's log loses lines. With DROIDDECK_REAL_LOG, these run on the real logd and logcat.
import { setTimeout as sleep } from 'node:timers/promises'
import { describe, expect, test } from 'vitest'
import { APP, crashEntry, entry, fromActivityManager } from '../support/entries.ts'
import { followedLog, KB } from './log-books.ts'

const OTHER_APP = { pid: 5000, uid: 10_200 }
/** Android 13's logd is 14's, so its stand-in is tried only where its logcat differs. */
const RELEASES = process.env.DROIDDECK_REAL_LOG ? [30, 33, 34] : [30, 34]

const TRICKLE = 'while (sysread STDIN, $_, 8192) { syswrite STDOUT, $_; select undef, undef, undef, 0.05 }'
const slowLink = (rig) => rig.wrapCommand('logcat', `logcat.real "$@" | /usr/bin/perl -e '${TRICKLE}'`)

describe.each(RELEASES)('API %i', (sdk) => {
  const isExact = sdk > 30

  test('lines that follow a clear and a reconnection all come', async () => {
    const { api, write, outage, balanced } = await followedLog(sdk)
    await api.logcat.read.mutate({ clear: true })
    await outage(() => undefined)
    for (let line = 0; line < 20; line++) await write(1).then(() => sleep(30))
    expect(await balanced()).toMatchObject({ lost: 0, gaps: [] })
  })

  test('lines that follow a restart of logd all come, after a gap with no count', async () => {
    const { device, write, read, balanced } = await followedLog(sdk)
    await device.restartLogd()
    await expect.poll(async () => (await read()).gaps).toMatchObject([{ reason: 'interrupted' }])
    for (let line = 0; line < 20; line++) await write(1).then(() => sleep(30))
    expect(await balanced()).toMatchObject({ lost: 0, gaps: [{ reason: 'interrupted', count: null }] })
  })

  test("liblog's drops are counted once, with their process, and the events stay out of the log", async () => {
    const { device, api, line, outage } = await followedLog(sdk)
    await device.log(fromActivityManager(`Start proc 4000:${APP.name}/u0a123 for top-activity {${APP.name}/.Main}`))
    const through = await device.flood(Array.from({ length: 1000 }, () => line()))
    await device.flood([line()])
    const drops = [{ reason: 'dropped', count: 1000 - through.length, pid: 4000, process: APP.name }]
    await expect.poll(async () => (await api.logcat.read.mutate({})).gaps).toMatchObject(drops)
    await outage(() => undefined)
    const { gaps, entries } = await api.logcat.read.mutate({ tail: 2000 })
    expect(gaps).toMatchObject(drops)
    expect(entries.filter(({ buffer }) => buffer === 'events')).toEqual([])
  })

  test("a noisy uid's lines that went in an outage are a gap, though the last known line is still there", async () => {
    const { write, outage, balanced } = await followedLog(sdk)
    await outage(() => write(6000, OTHER_APP))
    const { lost, gaps } = await balanced({ isCounted: true })
    expect(lost).toBeGreaterThan(1000)
    expect(gaps).toMatchObject([
      isExact ? { reason: 'interrupted', isCountExact: true } : { reason: 'pruned', pid: 5000 },
    ])
  })

  test('identical lines all come, or are counted', async () => {
    const { device, write, read } = await followedLog(sdk, 1024 * KB)
    await device.log(
      ...Array.from({ length: 3000 }, (_, n) => entry('same', { tag: 'Line', time: Date.now() + n / 1000 })),
    )
    await write(1)
    const accountedFor = async () => {
      const { entries, gaps } = await read()
      return gaps.reduce((sum, { count }) => sum + count, entries.filter(({ message }) => message === 'same').length)
    }
    await expect.poll(accountedFor).toBe(3000)
  })

  test.each([
    { seconds: 5, rate: 1500, bytes: 30, size: 64 },
    { seconds: 0.8, rate: 10_000, bytes: 100, size: 256 },
    { seconds: 0.5, rate: 20_000, bytes: 100, size: 256 },
  ])(
    'a freeze of $seconds s at $rate lines a second loses lines only in a gap',
    async ({ seconds, rate, bytes, size }) => {
      const { flowing, frozen, linesLater, balanced } = await followedLog(sdk, size * KB)
      await flowing(rate, bytes, async () => {
        await sleep(300)
        await frozen(() => linesLater(seconds * rate))
        await sleep(700)
      })
      // Android 11 prunes nothing that a blocked reader has yet to get.
      expect((await balanced()).lost).toBeGreaterThanOrEqual(isExact ? 1 : 0)
    },
  )

  test('a clear during a freeze loses lines only in a gap, whose count is exact', { skip: !isExact }, async () => {
    const { device, flowing, frozen, linesLater, balanced, books, SETTLE } = await followedLog(sdk)
    await flowing(1200, 100, async () => {
      await frozen(() => linesLater(2500).then(() => device.clearLog()))
      await sleep(500)
    })
    expect((await balanced()).lost).toBeGreaterThan(0)
    await expect.poll(books, SETTLE).toMatchObject({ gaps: [{ isCountExact: true, buffers: ['main'] }] })
  })

  test('a freeze that lost nothing leaves no gap, even while the log flows on', async () => {
    const { flowing, frozen, read, balanced } = await followedLog(sdk, 2048 * KB)
    await flowing(2000, 100, async () => {
      await frozen(() => sleep(2000))
      await sleep(500)
      expect((await read()).gaps).toEqual([])
    })
    expect(await balanced()).toMatchObject({ lost: 0, gaps: [] })
  })

  test('lines that an app cleared in an outage are a gap, though the last known line is still there', async () => {
    const { device, write, outage, balanced } = await followedLog(sdk)
    const linesLeftByClear = async () => {
      await device.clearLog(OTHER_APP.uid)
      return (await device.dumpLog()).match(/ I Line/g).length
    }
    await outage(async () => {
      await write(100, OTHER_APP)
      // Android 11 clears nothing that a reader has yet to get, and the killed logcat may still count as one.
      await expect.poll(linesLeftByClear).toBe(1)
    })
    expect(await balanced({ isCounted: true })).toMatchObject({ lost: 100 })
  })

  test('a clear in an outage in which nothing was logged leaves no gap', async () => {
    const { device, outage, read } = await followedLog(sdk)
    await outage(() => device.clearLog())
    expect((await read()).gaps).toEqual([])
  })

  test('a reconnection into a flood loses lines only in gaps', async () => {
    const { flowing, outage, balanced } = await followedLog(sdk)
    await flowing(20_000, 100, () => outage(() => sleep(500)).then(() => sleep(500)))
    expect((await balanced()).lost).toBeGreaterThan(0)
  })

  test("an outage's gap is little wider than its loss", { skip: !isExact }, async () => {
    const { flowing, outage, balanced } = await followedLog(sdk)
    await flowing(2000, 100, () => outage(() => sleep(4000)))
    const { spanned, lost } = await balanced()
    // logd prunes a quarter of the buffer at a time, and may do so once more before it is asked.
    expect(spanned - lost).toBeLessThan(2500)
  })

  test('lines of an outage that are stamped back or out of order all come', async () => {
    const { device, line, outage, balanced } = await followedLog(sdk)
    const disordered = () => Array.from({ length: 400 }, (_, n) => line({ time: Date.now() - ((n * 7919) % 5000) }))
    await device.log(...disordered())
    await outage(() =>
      device.log(...Array.from({ length: 50 }, () => line({ time: Date.now() - 10_000 })), ...disordered()),
    )
    await device.log(...disordered())
    // Android 11 sorts lines in among those that a new reader has passed already. They are in a gap.
    expect(await balanced()).toMatchObject(isExact ? { lost: 0, gaps: [] } : { outsideGaps: 0 })
  })

  test('over a link that never stalls but is slower than the log, lines are lost only in gaps', async () => {
    const { flowing, balanced } = await followedLog(sdk, 64 * KB, slowLink)
    await flowing(2500, 100, () => sleep(4000))
    expect((await balanced()).lost).toBeGreaterThan(0)
  })

  test('a tag that fills the whole entry is an entry, not damage', async () => {
    const { device, api } = await followedLog(sdk)
    await device.log(entry('cut off', { tag: 'T'.repeat(5000) }))
    const last = async () => {
      const { entries, gaps } = await api.logcat.read.mutate({ tail: 1 })
      return { tag: entries[0].tag, gaps }
    }
    await expect.poll(last).toEqual({ tag: 'T'.repeat(4067), gaps: [] })
  })
})

test('a reconnection over a link that is slower than the log comes to an end, and loses lines only in gaps', async () => {
  const { flowing, outage, balanced } = await followedLog(34, 64 * KB, slowLink)
  await flowing(2500, 100, () => outage(() => sleep(200)))
  expect((await balanced()).lost).toBeGreaterThan(0)
})

test('a search just after a short stall has the gap', async () => {
  const { device, api, line, frozen } = await followedLog(34, 64 * KB)
  const lines = Array.from({ length: 4000 }, () => line())
  await frozen(() => device.log(...lines.map((one) => ({ ...one, time: Date.now() }))))
  const { gaps } = await api.logcat.read.mutate({ keyword: lines[2000].message })
  expect(gaps).toMatchObject([{ reason: 'interrupted' }])
})

test('a logcat that is starved gives a gap and not "none", and is replaced', async () => {
  const { device, api, write, balanced } = await followedLog(34)
  const processes = (await device.shell('ps -A -w -o PID,ARGS')).split('\n')
  const pids = processes.filter((one) => /logcat.* -B .*-T/.test(one)).map((one) => Number.parseInt(one, 10))
  await device.shell(`kill -STOP ${pids.join(' ')}`)
  await write(1, { level: 'E' })
  expect((await api.logcat.read.mutate({ level: 'E' })).gaps).toContainEqual(
    expect.objectContaining({ reason: 'interrupted' }),
  )
  expect(await balanced()).toMatchObject({ lost: 0 })
  await expect.poll(() => api.logcat.read.mutate({ level: 'E' })).toMatchObject({ total: 1, gaps: [] })
})

describe.each([30, 33, 34])('on a quiet API %i', (sdk) => {
  test('a lone line ends a wait, three times in a row', async () => {
    const { device, api, read } = await followedLog(sdk)
    for (const pattern of ['first', 'second', 'third']) {
      const { nextCursor: cursor } = await api.logcat.read.mutate({ tail: 1 })
      const wait = api.waits.until.mutate({ condition: 'logcat-pattern', pattern, cursor, timeoutMs: 20_000 })
      await device.log(entry(pattern))
      // At its end a wait looks once more, whatever has woken it until then.
      expect(await wait).toMatchObject({ matched: true, waitedMs: expect.toSatisfy((ms) => ms < 20_000) })
    }
    expect((await read()).gaps).toEqual([])
  })

  test('a lone crash ends a watch', async () => {
    const { device, api } = await followedLog(sdk)
    const { nextCursor: cursor } = await api.logcat.read.mutate({ tail: 1 })
    const watch = api.crashes.watch.mutate({ cursor, timeoutMs: 20_000 })
    await device.log(crashEntry(4000, 'Lone'))
    expect(await watch).toMatchObject({
      crashes: [{ exception: 'app.Lone' }],
      waitedMs: expect.toSatisfy((ms) => ms < 20_000),
    })
  })
})
