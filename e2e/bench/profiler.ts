import { readdirSync, readFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { resolveConfig, startServices } from '@droiddeck/core'
import { chromium, type Page } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { runAdb } from './baseline.ts'
import { expectEqual, type Figure, median, ms, ratioFigure, timed } from './report.ts'

const APP = 'com.example.app'
const SECONDS = 20
const OTHER_PROCESSES = 400
const OPENINGS = 5
const HOURS = 8
const SPIKE_PERCENT = 777

/** adbd's CPU time, with that of all the commands it has run. */
function adbdCpuMs(): number {
  const stats = readdirSync('/proc').flatMap((pid) => {
    try {
      return readFileSync(`/proc/${pid}/stat`, 'utf8')
    } catch {
      // Swallows what is no process, or has just ended.
      return []
    }
  })
  const fields = stats.find((stat) => stat.includes('(adbd)'))?.split(' ') ?? []
  return 10 * fields.slice(13, 17).reduce((sum, ticks) => sum + Number(ticks), 0)
}

async function* samplerCost(): AsyncGenerator<Figure> {
  await using device = await RigDevice.start()
  const background = 'setsid nohup /usr/bin/perl -e'
  await device.shell(`${background} 'fork or last for 1..${OTHER_PROCESSES}; sleep 900' >/dev/null 2>&1 & sleep 1`)
  await device.shell(
    `${background} '$0 = "${APP}"; while (1) { $x++ for 1..1e5; select undef, undef, undef, 0.02 }' >/dev/null 2>&1 & sleep 1`,
  )
  const costOf = async (work: () => Promise<unknown>): Promise<number> => {
    const before = adbdCpuMs()
    await work()
    return (adbdCpuMs() - before) / SECONDS
  }
  const top = await costOf(async () => {
    for (let run = 0; run < 2 * SECONDS; run++) await runAdb('-s', device.serial, 'shell', 'top -b -n 1')
  })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const { api } = await deck.serve()
  await api.logcat.read.mutate({})
  const ours = await costOf(async () => {
    const recorded = await api.profiler.record.mutate({ package: APP, durationMs: SECONDS * 1000 })
    const sampledMs = 'summary' in recorded ? recorded.summary.sampledMs : 0
    expectEqual('seconds sampled', Math.round(sampledMs / 2000), SECONDS / 2)
  })
  yield ratioFigure("The sampler's CPU on the device, each second", ours, '`top -n 1` twice a second', top)
}

async function writeRecording(dataDir: string): Promise<string> {
  const env = { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${RIG_ADB_PORT}` }
  const services = startServices({
    config: resolveConfig({ dataDir }, env),
    env,
    demoServer: null,
    staysRunning: false,
    version: 'bench',
  })
  const deviceKey = services.store.run("INSERT INTO devices (hardware, place) VALUES ('bench', 'bench')")
  const startedAt = Date.now() - HOURS * 3_600_000
  const { archive } = services.profiler.recordings
  const id = 'rec-0123456789'
  archive.begin(id, {
    deviceKey,
    serial: 'demo',
    simulated: true,
    model: null,
    package: APP,
    versionCode: 1,
    versionName: '1',
    label: 'Overnight',
    zone: 'UTC',
    offsetMinutes: 0,
    startedAt,
  })
  const total = HOURS * 7200
  const noise = (index: number, most: number): number =>
    Math.floor(Math.abs(Math.sin(index * 12.9898) * 43_758.5) % most)
  for (let first = 0; first < total; first += 20) {
    const samples = Array.from({ length: 20 }, (_, offset) => {
      const index = first + offset
      const threads = Array.from({ length: 10 }, (_, at) => 100 + at + noise(index, 30))
      const threadTimes = threads.flatMap((tid) => [tid, 10 + noise(index + tid, 40)])
      const threadNames = threads.map((tid) => `pool-thread-${tid}`).join('\0')
      const histogram = Object.fromEntries(
        Array.from({ length: 8 }, (_, at) => [6 + at + noise(index, 14), 1 + noise(index + at, 12)]),
      )
      const count = Object.values(histogram).reduce((sum, one) => sum + one, 0)
      return {
        time: startedAt + 500 * index,
        pid: 100,
        rssKb: 200_000 + 3 * index + noise(index, 30_000),
        cpu: {
          spanMs: 500,
          percent: index === 31_337 ? SPIKE_PERCENT : noise(index, 120),
          devicePercent: 20,
          threadTimes,
          threadNames,
        },
        ...(index % 2 === 0 && { frames: { spanMs: 1000, count, janky: noise(index, 5), refreshHz: 60, histogram } }),
        ...(offset === 0 && {
          memory: {
            pssKb: 150_000 + noise(index, 9000),
            javaHeapKb: noise(index, 50_000),
            nativeHeapKb: 60_000 + noise(index, 5000),
            graphicsKb: noise(index, 20_000),
          },
          power: { levelPercent: 80, temperatureC: 30 + noise(index, 4) },
        }),
      }
    })
    archive.append(id, { samples, markers: [] }, startedAt + 500 * (first + 20), first + 20 === total)
  }
  await services.close()
  return id
}

/** From the press on the recording to its painted charts. */
async function opening(page: Page, url: string): Promise<number> {
  await page.goto(url.replace('#', '?tab=profiler&view=recordings#'))
  await page.evaluate("addEventListener('pointerdown', ({ timeStamp }) => { window.pressedAt = timeStamp }, true)")
  await page.getByRole('rowheader', { name: 'Overnight' }).click()
  return page.evaluate<number>(`new Promise(function look(done) {
    const finish = () => done(performance.now() - pressedAt)
    requestAnimationFrame(() => (document.querySelector('.line-temperature path') ? setTimeout(finish) : look(done)))
  })`)
}

async function* longRecording(): AsyncGenerator<Figure> {
  await using deck = await DroidDeck.create()
  await writeRecording(deck.dataDir)
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  const times: number[] = []
  for (let run = 1; run <= OPENINGS; run++) {
    const server = await deck.serve('--demo')
    times.push(await opening(page, server.url))
    if (run < OPENINGS) await server.stop()
  }
  const openMs = median(times)
  expectEqual(
    'the peak',
    await page.getByRole('row', { name: 'CPU, peak' }).getByRole('cell').innerText(),
    `${SPIKE_PERCENT}%`,
  )
  yield {
    measure: `Opening a recording of ${HOURS} hours`,
    ours: ms(openMs),
    baseline: '',
    target: { text: '1 s', isMet: openMs <= 1000 },
  }

  await page.getByRole('button', { name: 'Zoom in' }).click()
  await page.getByRole('heading', { name: 'In view 2:00:00 – 6:00:00' }).waitFor()
  await sleep(500)
  await page.evaluate(`window.long = []; window.draws = 0
    new PerformanceObserver((list) => long.push(...list.getEntries().map((task) => task.duration))).observe({ type: 'longtask' })
    new MutationObserver(() => draws++).observe(document.querySelector('.line-cpu').closest('svg'), { subtree: true, childList: true, attributeFilter: ['d'] })`)
  await page.mouse.move(600, 300)
  await page.keyboard.down('Shift')
  await page.mouse.down()
  const panMs = await timed(async () => {
    for (let step = 0; step < 300; step++)
      await Promise.all([page.mouse.move(600 + 400 * Math.sin(step / 25), 300), sleep(16)])
  })
  const [long, draws] = (await page.evaluate('[long, draws]')) as [number[], number]
  expectEqual('whether the chart moved', draws > 10, true)
  yield {
    measure: 'Tasks over 50 ms while half of it is dragged about',
    ours: `${long.length}${long[0] ? `, the longest ${ms(Math.max(...long))}` : ''}; ${((1000 * draws) / panMs).toFixed(0)} redraws a second`,
    baseline: '',
    target: { text: '0', isMet: long.length === 0 },
  }
}

export async function* profiler(): AsyncGenerator<Figure> {
  yield* samplerCost()
  yield* longRecording()
}
