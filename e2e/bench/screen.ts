import { readFileSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { ripgrepCount } from './baseline.ts'
import { expectEqual, type Figure, median, ms, timed } from './report.ts'

const RUNS = 11
const WATCH_MS = 5000

/** From a press on a zoom button to a painted timeline, in which all entries have been counted anew. */
export async function timelineOver(server: Running, textFile: string, entries: number): Promise<Figure> {
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(server.url.replace('#', '?tab=activity#'))
  const zoomOut = page.getByRole('button', { name: 'Show more time' })
  for (let spanMs = 120_000; spanMs < 3_600_000; spanMs *= 2) await zoomOut.click()
  const device = (await server.api.devices.list.mutate({})).devices[0]?.id ?? ''
  const { density } = await server.api.timeline.view.query({
    device,
    app: null,
    to: null,
    spanMs: 3_840_000,
    buckets: 240,
  })
  const counted = density.flat().reduce((sum, count) => sum + count, 0)
  expectEqual('whether all entries are counted', counted >= entries, true)
  const ours: number[] = []
  const theirs: number[] = []
  for (let run = 0; run < RUNS; run++) {
    await sleep(300)
    ours.push(
      await page.evaluate<number>(`new Promise((resolve) => {
        const [start, bars] = [performance.now(), () => document.querySelector('.lane.log .others').getAttribute('d')]
        const before = bars()
        const look = () => bars() === before ? requestAnimationFrame(look) : setTimeout(() => resolve(performance.now() - start))
        document.querySelector('[aria-label="Show ${run % 2 ? 'less' : 'more'} time"]').click()
        look()
      })`),
    )
    theirs.push(await timed(() => ripgrepCount(textFile, '-F', ' E ')))
  }
  return {
    measure: 'The timeline over all of them, from a zoom to painted',
    ours: ms(median(ours)),
    baseline: `\`rg -ic\` of one level: ${ms(median(theirs))}`,
    target: { text: '100 ms', isMet: median(ours) < 100 },
  }
}

export async function* hiddenScreen(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto((await deck.serve()).url.replace('#', '?tab=screen#'))
  await page.getByText('frames/s').waitFor()
  const commandsAfter = async (tab: string): Promise<number> => {
    await page.getByRole('tab', { name: tab }).click()
    await sleep(500)
    writeFileSync(device.path('/data/calls'), '')
    await sleep(WATCH_MS)
    const calls = readFileSync(device.path('/data/calls'), 'utf8').split('\n')
    // Log capture asks for logd's statistics whichever tab is shown. The idle benchmark counts those calls.
    return calls.filter((call) => call !== '' && !call.startsWith('logcat')).length
  }
  const shown = await commandsAfter('Screen')
  const hidden = await commandsAfter('Activity')
  yield {
    measure: 'Device commands in 5 s with the Screen tab hidden',
    ours: String(hidden),
    baseline: `while it is shown: ${shown}`,
    target: { text: '0', isMet: hidden === 0 && shown > 0 },
  }
}
