// What the soak runs: devices that log and crash, a DroidDeck on a small disk, a reader and a browser.
import { mkdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { chromium, type Page } from '@playwright/test'
import type { Figure } from '../bench/report.ts'
import { SteadyLog } from '../bench/steady-log.ts'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { crashEntry } from '../support/entries.ts'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { until } from '../support/until.ts'
import { LineAudit } from './line-audit.ts'

/** The last device's log wraps in two seconds, so that even a short stall loses lines. */
const LINES_PER_SECOND = [200, 200, 1000]
const LOGD_BYTES = 256 * 1024
/** adb_crash_history lists 500 issues at most. */
const MOST_CRASHES = 400

export class Bench {
  readonly devices: RigDevice[]
  readonly deck: DroidDeck
  server: Running
  /** Leads the browser's process group. */
  readonly browserPid: number
  readonly #page: Page
  readonly #logs: SteadyLog[]
  readonly #audits: LineAudit[]
  readonly #crashes: string[] = []
  readonly #crashTimer: NodeJS.Timeout
  readonly #reading: Promise<unknown>
  readonly #stack: AsyncDisposableStack
  #isOver = false

  static async start(totalMs: number): Promise<Bench> {
    await using stack = new AsyncDisposableStack()
    const devices: RigDevice[] = []
    for (const _ of LINES_PER_SECOND) devices.push(stack.use(await RigDevice.start({ logSize: LOGD_BYTES })))
    // Small rings are soon full, after which memory has no reason to grow.
    const deck = stack.use(await DroidDeck.create({ adbPort: RIG_ADB_PORT, settings: { logBufferMb: 4 } }))
    deck.env.NODE_OPTIONS = `--expose-gc --import ${new URL('heap-probe.ts', import.meta.url)}`
    mkdirSync(deck.dataDir)
    await inRig('mount', ['-t', 'tmpfs', '-o', 'size=128m,mode=700', 'small', deck.dataDir])
    stack.defer(async () => void (await inRig('umount', ['-l', deck.dataDir])))
    const launched = stack.use(await chromium.launchServer({ ...launchOptions, host: '127.0.0.1' }))
    const page = await (await chromium.connect(launched.wsEndpoint())).newPage()
    const parts = { devices, deck, page, server: await deck.serve(), browserPid: launched.process().pid ?? 0 }
    return new Bench(parts, stack.move(), totalMs)
  }

  private constructor(
    parts: Pick<Bench, 'devices' | 'deck' | 'server' | 'browserPid'> & { page: Page },
    stack: AsyncDisposableStack,
    totalMs: number,
  ) {
    const { devices } = parts
    this.devices = devices
    this.deck = parts.deck
    this.server = parts.server
    this.browserPid = parts.browserPid
    this.#page = parts.page
    this.#stack = stack
    this.#logs = devices.map((device, index) => stack.use(new SteadyLog([device], LINES_PER_SECOND[index] ?? 0)))
    this.#audits = this.#logs.map((log, index) => new LineAudit(devices[index]?.serial ?? '', log))
    this.#crashTimer = setInterval(() => this.#crash(), Math.max(500, totalMs / MOST_CRASHES))
    this.#reading = Promise.all(this.#audits.map((audit) => this.#keepReading(audit)))
  }

  /** A new DroidDeck has a new address and token, which a person would open. */
  async showPanel(): Promise<void> {
    const url = new URL(this.server.url)
    // Unnamed, it would be the demo device whenever the adb server is down.
    url.searchParams.set('device', this.devices[0]?.serial ?? '')
    if (new URL(this.#page.url()).origin !== url.origin) await this.#page.goto(url.href)
  }

  /** Until the reader has every device's lines up to now. */
  async untilRecovered(): Promise<void> {
    const written = this.#logs.map((log) => log.next)
    await until('every log is read to its end', async () =>
      this.#audits.every((audit, index) => audit.next >= (written[index] ?? 0)),
    )
    await this.showPanel()
  }

  /** Stops the writing, and holds what DroidDeck has against what was written. */
  async *account(): AsyncGenerator<Figure> {
    clearInterval(this.#crashTimer)
    for (const log of this.#logs) log[Symbol.dispose]()
    await this.untilRecovered()
    yield* this.#lineFigures()
    yield await this.#crashFigure()
    yield await this.#panelFigure()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isOver = true
    clearInterval(this.#crashTimer)
    await this.#stack.disposeAsync()
    await this.#reading
  }

  #crash(): void {
    const count = this.#crashes.length
    if (count === MOST_CRASHES) return
    this.#crashes.push(`app.Crash${count}E`)
    const index = count % this.devices.length
    const lines = this.#logs[index]
    // Lines are written a little after their time, and a device's log is in order.
    const time = lines?.timeOf(lines.next - 1) ?? 0
    this.devices[index]?.log({ ...crashEntry(20_000 + count, `Crash${count}E`), time })
  }

  async #keepReading(audit: LineAudit): Promise<void> {
    // A call fails while DroidDeck is down or the device is not listed. What that costs shows in the audit.
    for (; !this.#isOver; await sleep(300)) await audit.readOn(this.server).catch(() => null)
  }

  *#lineFigures(): Generator<Figure> {
    const sum = (count: (audit: LineAudit) => number): number => this.#audits.reduce((all, one) => all + count(one), 0)
    const [written, read] = [sum(({ next }) => next), sum(({ read }) => read)]
    const text = (count: number): string => count.toLocaleString('en')
    yield {
      measure: 'Lines read once',
      ours: `${text(read)}, and ${text(sum(({ missing }) => missing.inGaps))} inside reported gaps`,
      baseline: `written: ${text(written)}`,
      // Otherwise one gap over everything would pass.
      target: { text: 'a quarter on each device', isMet: this.#audits.every((one) => one.read >= one.next / 4) },
    }
    const [unreported, repeated] = [sum(({ missing }) => missing.unreported.length), sum(({ repeated }) => repeated)]
    for (const [index, { missing }] of this.#audits.entries()) {
      const [first, last] = [missing.unreported[0], missing.unreported.at(-1)]
      if (first !== undefined) console.error(`Device ${index} lacks lines between ${first} and ${last} without a gap.`)
    }
    yield {
      measure: 'Lines missing without a gap, and lines repeated',
      ...{ ours: `${text(unreported)} and ${text(repeated)}`, baseline: '' },
      target: { text: '0', isMet: unreported + repeated === 0 },
    }
  }

  async #panelFigure(): Promise<Figure> {
    const lastLine = this.#page.getByText(`line#${(this.#logs[0]?.next ?? 0) - 1}#`)
    const isShown = await lastLine.waitFor().then(
      () => true,
      () => false,
    )
    if (!isShown) console.error(await this.#page.locator('body').innerText())
    return {
      measure: 'The stalled browser shows the last line, without a reload',
      ...{ ours: isShown ? 'yes' : 'no', baseline: '' },
      target: { text: 'yes', isMet: isShown },
    }
  }

  async #crashFigure(): Promise<Figure> {
    let counts = new Map<string, number>()
    const isAllStored = async (): Promise<boolean> => {
      const { issues } = await this.server.api.crashes.history.mutate({ limit: 500 })
      counts = new Map(issues.map(({ title, count }) => [title, count]))
      return this.#crashes.every((name) => counts.has(name))
    }
    // The figure says how many are not.
    await until('every crash is stored', isAllStored).catch(() => null)
    const once = this.#crashes.filter((name) => counts.get(name) === 1).length
    return {
      measure: 'Crashes stored once',
      ...{ ours: String(once), baseline: `written: ${this.#crashes.length}` },
      target: { text: 'all', isMet: once === this.#crashes.length && counts.size === once },
    }
  }
}
