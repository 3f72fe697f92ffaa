import { createInterface } from 'node:readline'
import { setTimeout as sleep } from 'node:timers/promises'
import { encodeEntry } from '@droiddeck/android'
import { PHONE_LOG_SIZE, parseEntry } from '@droiddeck/simulator'
import { chromium } from '@playwright/test'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { spawnAdb } from './baseline.ts'
import { linesCountedBy, readGaps } from './gaps.ts'
import { benchEntry, numberOf, numbersAfter } from './lines.ts'
import { type Figure, grouped, ms, percentile } from './report.ts'

const LINES_PER_SECOND = 20_000
const SECONDS = 30
const LINES = LINES_PER_SECOND * SECONDS
/** When this process has been kept waiting it catches up in steps, as a tight loop would be dropped for its own fault. */
const MOST_LINES_PER_WRITE = 200
/** Longer than DroidDeck needs to count the losses of a log that has gone quiet. */
const COUNTED_WITHIN_MS = 20_000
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
  await sleep(1000)
  // liblog reports the last drops only before a later line.
  await device.logThroughLiblog([{ ...benchEntry(lines, Date.now()), ...WRITER }])
  await sleep(1000)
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

/** Notes the last line in the list once each change has been painted. Rows are reused, so only their text may change. */
const WATCH_SCREEN = `
  window.seen = []
  const list = document.querySelector('[role=grid]')
  new MutationObserver(() => requestAnimationFrame(() => {
    const row = list.querySelector('[data-key]:last-child')
    if (!row || row.getBoundingClientRect().bottom > list.getBoundingClientRect().bottom + 1) return
    const text = row.textContent
    setTimeout(() => window.seen.push([Date.now(), text]))
  })).observe(list, { childList: true, characterData: true, subtree: true })`

interface Outcome {
  p95: number
  /** Lines that never reached logd. */
  dropped: number
  /** Lines that logd overwrote before they were read. */
  overwritten: number
  repeated: number
}

async function lossesOf(device: RigDevice, received: number[]): Promise<Omit<Outcome, 'p95'>> {
  const accepted = await device.totalOf('main')
  const distinct = new Set(received).size
  return { dropped: LINES + 1 - accepted, overwritten: accepted - distinct, repeated: received.length - distinct }
}

function describeLoss({ dropped, overwritten }: Outcome): string {
  const percent = (100 * (dropped + overwritten)) / LINES
  return `${percent.toFixed(2)}%: ${grouped(dropped)} dropped by liblog, ${grouped(overwritten)} overwritten in logd`
}

async function withPanel(): Promise<Outcome & { counted: number }> {
  await using device = await RigDevice.start({ logSize: PHONE_LOG_SIZE })
  await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
  const server = await deck.serve()
  await using browser = await chromium.launch(launchOptions)
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } })
  await page.goto(server.url)
  await page.getByText('No lines yet').waitFor()
  await page.evaluate(WATCH_SCREEN)
  const { nextCursor } = await server.api.logcat.read.mutate({})

  const written = await writeAtRate(device)
  const seen = await page.evaluate<[number, string][]>('window.seen')
  const p95 = percentile(
    delays(
      written,
      seen.map(([time, text]) => [time, numberOf(text)]),
    ),
    0.95,
  )
  const losses = await lossesOf(device, await numbersAfter(server, device, nextCursor))
  const countGaps = async (): Promise<number> => linesCountedBy((await readGaps(server, device.serial)).gaps)
  const deadline = Date.now() + COUNTED_WITHIN_MS
  while ((await countGaps()) !== losses.dropped + losses.overwritten && Date.now() < deadline) await sleep(500)
  return { p95, ...losses, counted: await countGaps() }
}

async function withAdbLogcat(): Promise<Outcome> {
  await using device = await RigDevice.start({ logSize: PHONE_LOG_SIZE })
  const logcat = spawnAdb(['-s', device.serial, 'logcat'], ['ignore', 'pipe', 'ignore'])
  const seen: Progress = []
  if (logcat.stdout) createInterface(logcat.stdout).on('line', (line) => seen.push([Date.now(), numberOf(line)]))
  await sleep(500)
  const written = await writeAtRate(device)
  logcat.kill()
  // logcat's own line that announces the buffer has no number.
  const received = seen.map(([, number]) => number).filter((number) => number >= 0)
  return { p95: percentile(delays(written, seen), 0.95), ...(await lossesOf(device, received)) }
}

export async function* live(): AsyncGenerator<Figure> {
  const ours = await withPanel()
  const theirs = await withAdbLogcat()
  const lost = ours.dropped + ours.overwritten
  yield {
    measure: '20,000 lines a second for 30 s into 256 KB, panel open: share of the lines that was lost',
    ours: describeLoss(ours),
    baseline: `\`adb logcat\` into a pipe: ${describeLoss(theirs)}`,
  }
  yield {
    measure: 'The same: lines that gaps count, and lines repeated',
    ours: `${grouped(ours.counted)} and ${grouped(ours.repeated)}`,
    baseline: `lost: ${grouped(lost)} of ${grouped(LINES)}`,
    target: { text: 'all that were lost, and 0', isMet: ours.counted === lost && ours.repeated === 0 },
  }
  yield {
    measure: 'The same: from write to screen, p95',
    ours: ms(ours.p95),
    baseline: `\`adb logcat\` into a pipe: ${ms(theirs.p95)}`,
    target: { text: '100 ms', isMet: ours.p95 <= 100 },
  }
}
