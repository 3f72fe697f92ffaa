import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import { type Browser, chromium, type Page } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { until } from '../support/until.ts'
import { benchEntry } from './lines.ts'
import { expectEqual, type Figure, grouped, median, ms, ratioFigure, timed } from './report.ts'
import { coresDuring } from './usage.ts'

const STARTS = 7
const SETTLE_MS = 20_000
const IDLE_MS = 60_000
const LAST_LINE = 'the last line'
const VIEWPORT = { width: 1440, height: 900 }
const BACKLOG = 5000
const HISTORY = 5_000_000
/** The device holds no more than this at a time. */
const HISTORY_STEP = 500_000
const BATCH = 10_000

const logBacklog = (device: RigDevice): Promise<void> =>
  device.log(...Array.from({ length: BACKLOG }, (_, number) => entry(`line ${number}`)), entry(LAST_LINE))

/** From the command's start until the panel shows the device's last line. `look` runs before the server stops. */
async function timeStart(deck: DroidDeck, page: Page, look?: () => Promise<void>): Promise<number> {
  const startedAt = performance.now()
  const server = await deck.serve()
  await page.goto(server.url, { waitUntil: 'commit' })
  await page.evaluate(`new Promise((resolve) => {
    const look = () => document.querySelector('[role=grid]')?.textContent.includes('${LAST_LINE}') ? setTimeout(resolve) : requestAnimationFrame(look)
    look()
  })`)
  const took = performance.now() - startedAt
  await look?.()
  await server.stop()
  return took
}

async function* start(deck: DroidDeck, browser: Browser): AsyncGenerator<Figure> {
  const ours: number[] = []
  const theirs: number[] = []
  let sizes: number[] = []
  for (let run = 0; run < STARTS; run++) {
    await using page = await browser.newPage({ viewport: VIEWPORT })
    const scripts = new Set<string>()
    page.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()))
    const weighScripts = async (): Promise<void> => {
      // What the page loads unasked once it is up counts too.
      await sleep(1500)
      sizes = await Promise.all([...scripts].map(async (url) => gzipSync(await (await fetch(url)).bytes()).length))
    }
    ours.push(await timeStart(deck, page, weighScripts))
    theirs.push(await timed(() => promisify(execFile)(process.execPath, ['-e', ''])))
  }
  yield {
    measure: "From the command's start to the device's lines in the panel",
    ours: `${ms(median(ours))}; the first time, ${ms(ours[0] ?? 0)}`,
    baseline: `an empty Node: ${ms(median(theirs))}`,
    target: { text: '1.5 s', isMet: median(ours) < 1500 },
  }
  const kilobytes = sizes.reduce((sum, size) => sum + size, 0) / 1000
  yield {
    measure: "The first page's script, gzipped",
    ours: `${kilobytes.toFixed(0)} KB`,
    baseline: '',
    target: { text: '250 KB', isMet: kilobytes > 0 && kilobytes <= 250 },
  }
}

/** Has DroidDeck store a long log, and leaves the device with a backlog like its first. */
async function growHistory(device: RigDevice, deck: DroidDeck): Promise<void> {
  const server = await deck.serve()
  const total = async (): Promise<number> =>
    Number((await deck.call('adb_logcat', { tail: 1, since: '2001-01-01T00:00Z' })).total)
  const before = await total()
  for (let stored = HISTORY_STEP; stored <= HISTORY; stored += HISTORY_STEP) {
    for (let count = 0; count < HISTORY_STEP; count += BATCH)
      await device.log(...Array.from({ length: BATCH }, (_, index) => benchEntry(stored + count + index, Date.now())))
    await until(`${stored} entries are stored`, async () => (await total()) >= before + stored)
    await deck.call('adb_logcat', { tail: 1, clear: true })
  }
  await logBacklog(device)
  await until('the backlog is stored', async () => (await total()) > before + HISTORY + BACKLOG)
  await server.stop()
}

/** The two take turns, so that a change in the machine's load reaches both. */
async function* startWithHistory(device: RigDevice, deck: DroidDeck, browser: Browser): AsyncGenerator<Figure> {
  await using fresh = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  delete fresh.env.NODE_COMPILE_CACHE
  await growHistory(device, deck)
  const ways = {
    "From the command's start to the lines in the panel": async (which: DroidDeck) => {
      await using page = await browser.newPage({ viewport: VIEWPORT })
      return await timeStart(which, page)
    },
    '`droiddeck call adb_logcat` on its own': (which: DroidDeck) =>
      timed(async () => {
        const found = JSON.stringify(await which.call('adb_logcat', { tail: 1 }))
        expectEqual(`whether ${found} has the last line`, found.includes(LAST_LINE), true)
      }),
  }
  for (const [way, time] of Object.entries(ways)) {
    const long: number[] = []
    const short: number[] = []
    for (let run = 0; run < STARTS; run++) {
      long.push(await time(deck))
      short.push(await time(fresh))
    }
    const measure = `${way}, with ${grouped(HISTORY)} entries stored`
    yield ratioFigure(measure, median(long), `with ${grouped(BACKLOG)}`, median(short), 1.15)
  }
}

async function* idleMinute(device: RigDevice, server: Running, measure: string): AsyncGenerator<Figure> {
  const statisticsCalls = (): number =>
    device.calls.filter((call) => call[0] === 'logcat' && call.includes('-S')).length
  await sleep(SETTLE_MS)
  const callsBefore = statisticsCalls()
  const percent = 100 * (await coresDuring(server.pid, () => sleep(IDLE_MS)))
  const calls = statisticsCalls() - callsBefore
  yield {
    measure,
    ours: `${percent.toFixed(2)}% of a core`,
    baseline: '',
    target: { text: '1%', isMet: percent < 1 },
  }
  yield {
    measure: 'Its calls of `logcat -S` in that minute',
    ours: String(calls),
    baseline: '',
    target: { text: 'one in 10 s', isMet: calls <= IDLE_MS / 10_000 },
  }
}

async function* idleWithPanel(
  device: RigDevice,
  server: Running,
  browser: Browser,
  measure: string,
): AsyncGenerator<Figure> {
  await using page = await browser.newPage({ viewport: VIEWPORT })
  await page.goto(server.url)
  await page.getByText(LAST_LINE).last().waitFor()
  yield* idleMinute(device, server, measure)
}

export async function* atRest(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  await using browser = await chromium.launch(launchOptions)
  delete deck.env.NODE_COMPILE_CACHE
  await logBacklog(device)
  yield* start(deck, browser)
  const quiet = await deck.serve()
  yield* idleMinute(device, quiet, 'Idle with one quiet device')
  yield* idleWithPanel(device, quiet, browser, 'The same with the panel open')
  await quiet.stop()
  yield* startWithHistory(device, deck, browser)
  yield* idleWithPanel(
    device,
    await deck.serve(),
    browser,
    `Idle with the panel open, just after ${grouped(HISTORY)} entries`,
  )
}
