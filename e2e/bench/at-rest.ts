import { execFile } from 'node:child_process'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gzipSync } from 'node:zlib'
import { type Browser, chromium } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { type Figure, median, ms, timed } from './report.ts'
import { coresDuring } from './usage.ts'

const STARTS = 7
const SETTLE_MS = 20_000
const IDLE_MS = 60_000
const LAST_LINE = 'the last line'

async function* start(deck: DroidDeck, browser: Browser): AsyncGenerator<Figure> {
  const ours: number[] = []
  const theirs: number[] = []
  const scripts = new Set<string>()
  let sizes: number[] = []
  for (let run = 0; run < STARTS; run++) {
    await using page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
    scripts.clear()
    page.on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()))
    const startedAt = performance.now()
    const server = await deck.serve()
    await page.goto(server.url, { waitUntil: 'commit' })
    await page.evaluate(`new Promise((resolve) => {
      const look = () => document.querySelector('[role=grid]')?.textContent.includes('${LAST_LINE}') ? setTimeout(resolve) : requestAnimationFrame(look)
      look()
    })`)
    ours.push(performance.now() - startedAt)
    // What the page loads unasked once it is up counts too.
    await sleep(1500)
    sizes = await Promise.all([...scripts].map(async (url) => gzipSync(await (await fetch(url)).bytes()).length))
    await server.stop()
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

async function* idle(device: RigDevice, deck: DroidDeck, browser: Browser): AsyncGenerator<Figure> {
  const server = await deck.serve()
  const statisticsCalls = (): number =>
    device.calls.filter((call) => call[0] === 'logcat' && call.includes('-S')).length
  const figures = async function* (measure: string): AsyncGenerator<Figure> {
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
  yield* figures('Idle with one quiet device')
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(server.url)
  await page.getByText(LAST_LINE).waitFor()
  yield* figures('The same with the panel open')
}

export async function* atRest(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  await using browser = await chromium.launch(launchOptions)
  delete deck.env.NODE_COMPILE_CACHE
  await device.log(...Array.from({ length: 5000 }, (_, number) => entry(`line ${number}`)), entry(LAST_LINE))
  yield* start(deck, browser)
  yield* idle(device, deck, browser)
}
