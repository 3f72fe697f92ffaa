import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { encodeEntry } from '@droiddeck/android'
import { parseEntry } from '@droiddeck/simulator'
import { chromium } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { spawnAdb } from './baseline.ts'
import { benchEntry, countWrong, numberOf } from './lines.ts'
import { type Figure, ms, percentile } from './report.ts'

const LINES_PER_SECOND = 20_000
const SECONDS = 30
const LINES = LINES_PER_SECOND * SECONDS
/** When this process has been kept waiting it catches up in steps, as a tight loop would be dropped for its own fault. */
const MOST_LINES_PER_WRITE = 200
const WRITER = { pid: 5000, tid: 5000, uid: 10100 }

/** At this time, the lines up to this number had been written, or seen. */
type Progress = [time: number, lastLine: number][]

/** One app logs numbered lines through liblog. */
export async function writeAtRate(device: RigDevice, lines = LINES): Promise<Progress> {
  // A real device makes its lines on its own processor, so they are made beforehand and only stamped as they go.
  const encoded = Array.from({ length: lines }, (_, number) => encodeEntry({ ...benchEntry(number, 0), ...WRITER }))
  const starts = [0]
  for (const { length } of encoded) starts.push((starts.at(-1) ?? 0) + length)
  const bytes = Buffer.concat(encoded.splice(0))
  const written: Progress = []
  const start = Date.now()
  for (let next = 0; next < lines; ) {
    const now = Date.now()
    const due = Math.min(lines, Math.floor(((now - start) * LINES_PER_SECOND) / 1000))
    const length = Math.min(due - next, MOST_LINES_PER_WRITE)
    const entries = Array.from({ length }, (_, index) => {
      const entry = bytes.subarray(starts[next + index], starts[next + index + 1])
      entry.writeUInt32LE(Math.floor(now / 1000), 12)
      entry.writeUInt32LE((now % 1000) * 1e6, 16)
      return parseEntry(entry)
    })
    next += length
    if (length > 0) {
      written.push([Date.now(), next - 1])
      await device.logThroughLiblog(entries)
    }
    await sleep(next < due ? 1 : 5)
  }
  await sleep(2000)
  return written
}

/** For each write, how long it took until its last line, or a later one, was seen. */
function delays(written: Progress, seen: Progress): number[] {
  let index = 0
  return written.map(([time, line]) => {
    while ((seen[index]?.[1] ?? line) < line) index++
    return (seen[index]?.[0] ?? Number.POSITIVE_INFINITY) - time
  })
}

/** Notes the last line in the list once each change has been painted. */
const WATCH_SCREEN = `
  window.seen = []
  const list = document.querySelector('[role=grid]')
  new MutationObserver(() => requestAnimationFrame(() => {
    const row = list.querySelector('[data-seq]:last-child')
    if (!row || row.getBoundingClientRect().bottom > list.getBoundingClientRect().bottom + 1) return
    const text = row.textContent
    setTimeout(() => window.seen.push([Date.now(), text]))
  })).observe(list, { childList: true, subtree: true })`

async function withPanel(): Promise<{ p95: number; wrong: number }> {
  await using device = await RigDevice.start()
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const server = await deck.serve()
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(server.url)
  await page.getByText('No lines yet').waitFor()
  await page.evaluate(WATCH_SCREEN)
  const { nextCursor } = await server.api.logs.read.mutate({})

  const written = await writeAtRate(device)
  const seen = await page.evaluate<[number, string][]>('window.seen')
  const p95 = percentile(
    delays(
      written,
      seen.map(([time, text]) => [time, numberOf(text)]),
    ),
    0.95,
  )
  return { p95, wrong: await countWrong(server, device, nextCursor, 0, LINES) }
}

async function withAdbLogcat(): Promise<{ p95: number; wrong: number }> {
  await using device = await RigDevice.start()
  const logcat = spawnAdb(['-s', device.serial, 'logcat'], ['ignore', 'pipe', 'ignore'])
  const seen: Progress = []
  if (logcat.stdout) createInterface(logcat.stdout).on('line', (line) => seen.push([Date.now(), numberOf(line)]))
  await sleep(500)
  const written = await writeAtRate(device)
  logcat.kill()
  return { p95: percentile(delays(written, seen), 0.95), wrong: Math.abs(LINES - seen.length) }
}

export async function* live(): AsyncGenerator<Figure> {
  const [ours, theirs] = [await withPanel(), await withAdbLogcat()]
  yield {
    measure: '20,000 lines a second for 30 s, panel open: lines lost or repeated',
    ours: `${ours.wrong} of ${LINES.toLocaleString('en')}`,
    baseline: `\`adb logcat\` into a pipe: ${theirs.wrong}`,
    target: { text: '0', isMet: ours.wrong === 0 },
  }
  yield {
    measure: 'The same: from write to screen, p95',
    ours: ms(ours.p95),
    baseline: `\`adb logcat\` into a pipe: ${ms(theirs.p95)}`,
    target: { text: '100 ms', isMet: ours.p95 <= 100 },
  }
}
