import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium, type Page } from '@playwright/test'
import { CrashHistory } from '../../packages/core/src/features/crashes/history/history.ts'
import { Store } from '../../packages/core/src/kernel/store/store.ts'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { crashEntry, traceOf } from '../support/entries.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { spawnAdb } from './baseline.ts'
import { writeAtRate } from './live.ts'
import { type Figure, median, ms } from './report.ts'

const CRASHES = 20
const STORED = 100_000
const ISSUES = 100

/** The time at which a painted frame first has this text in that element. */
function painted(page: Page, selector: string, text: string): Promise<number> {
  return page.evaluate<number>(`new Promise((resolve) => {
    const look = () => document.querySelector('${selector}')?.textContent.includes('${text}') ? setTimeout(() => resolve(Date.now())) : requestAnimationFrame(look)
    look()
  })`)
}

/** The slowest, of crashes that are logged a second apart into the flood. */
async function slowest(device: RigDevice, seen: (name: string) => Promise<number>): Promise<number> {
  const flood = writeAtRate(device, 20_000 * (CRASHES + 10))
  const delays: number[] = []
  await sleep(3000)
  for (let pid = 30_000; pid < 30_000 + CRASHES; pid++) {
    const seenAt = seen(`Crash${pid}E`)
    await sleep(1000)
    const loggedAt = Date.now()
    device.log(crashEntry(pid, `Crash${pid}E`))
    delays.push((await seenAt) - loggedAt)
  }
  await flood
  return Math.max(...delays)
}

async function crashDelay(page: Page): Promise<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const server = await deck.serve()
  await page.goto(server.url)
  await page.getByText('No lines yet').waitFor()
  const ours = await slowest(device, (name) => painted(page, '.crash-alert', name))
  await page.goto('about:blank')
  await server.stop()

  await device.clearLog()
  const logcat = spawnAdb(['-s', device.serial, 'logcat'], ['ignore', 'pipe', 'ignore'])
  const lines = createInterface(logcat.stdout ?? process.stdin)
  const theirs = await slowest(
    device,
    (name) =>
      new Promise((resolve) => {
        lines.removeAllListeners('line').on('line', (line) => line.includes(name) && resolve(Date.now()))
      }),
  )
  logcat.kill()
  return {
    measure: 'A crash at 20,000 lines a second: from write to the panel, slowest of 20',
    ours: ms(ours),
    baseline: `\`adb logcat\` into a pipe: ${ms(theirs)}`,
    target: { text: '500 ms', isMet: ours <= 500 },
  }
}

function store(dataDir: string, serial: string, from: number, to: number): void {
  const history = new CrashHistory(new Store(dataDir))
  const [{ key = 0 } = {}] = history.store.all<{ key: number }>('SELECT key FROM devices')
  const sightings = Array.from({ length: to - from }, (_, index) => {
    const number = from + index
    const time = Date.now() - (from + index) * 500
    const report = {
      kind: 'java',
      process: 'com.example.app',
      pid: number,
      thread: 'main',
      text: traceOf(`Issue${number % ISSUES}E`),
    } as const
    return {
      ...report,
      source: 'log',
      deviceKey: key,
      serial,
      simulated: false,
      time,
      timeText: new Date(time).toISOString(),
      versionCode: number % 7,
    } as const
  })
  history.record(sightings)
  history.store.close()
}

async function tabOpening(page: Page): Promise<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const server = await deck.serve()
  await server.api.crashes.report.mutate({})
  const open = async (count: string): Promise<number> => {
    const times: number[] = []
    for (let run = 0; run < 7; run++) {
      await page.goto('about:blank')
      await page.goto(server.url)
      await page.getByText('No lines yet').waitFor()
      await page.evaluate("addEventListener('pointerdown', () => { window.pressedAt = Date.now() }, true)")
      const [shownAt] = await Promise.all([
        painted(page, '.issues', count),
        page.getByRole('tab', { name: 'Crashes' }).click(),
      ])
      times.push(shownAt - (await page.evaluate<number>('window.pressedAt')))
    }
    return median(times)
  }
  store(deck.dataDir, device.serial, 0, ISSUES)
  const few = await open('Once')
  store(deck.dataDir, device.serial, ISSUES, STORED)
  const many = await open('1,000 times')
  return {
    measure: 'The Crashes tab opens, with 100,000 crashes in 100 issues',
    ours: ms(many),
    baseline: `with 100 crashes: ${ms(few)}`,
    target: { text: '300 ms', isMet: many <= 300 },
  }
}

export async function* crashes(): AsyncGenerator<Figure> {
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  yield await tabOpening(page)
  yield await crashDelay(page)
}
