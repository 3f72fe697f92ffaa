// What the soak runs: devices that log and crash, a DroidDeck on a small disk, a reader and a browser.
import { mkdirSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { API, type EntryFields } from '@droiddeck/android'
import { PHONE_LOG_SIZE } from '@droiddeck/simulator'
import { chromium, type Page } from '@playwright/test'
import { benchEntry } from '../bench/lines.ts'
import type { Figure } from '../bench/report.ts'
import { SteadyLog } from '../bench/steady-log.ts'
import { launchOptions } from '../support/chromium.ts'
import { DroidDeck, type Running } from '../support/droiddeck.ts'
import { crashEntry } from '../support/entries.ts'
import { inRig, RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'
import { until } from '../support/until.ts'
import { LineAudit } from './line-audit.ts'
import { isSettled, lineFigures } from './line-figures.ts'

/** The last one's main buffer wraps in about a second, so that even a short stall loses lines. */
const DEVICES = [
  { sdk: API.android13, logSize: PHONE_LOG_SIZE, linesPerSecond: 200 },
  { sdk: API.android11, logSize: PHONE_LOG_SIZE, linesPerSecond: 200 },
  { sdk: API.android14, logSize: 64 * 1024, linesPerSecond: 1000 },
]
const LINE_BYTES = 100
/** After a full disk, DroidDeck tries to store its crashes again within this time. */
const STORE_RETRY_MS = 6000
/** One line in this many goes to the crash buffer, so that it wraps too. */
const CRASH_BUFFER_EVERY = 20
/** Longer than DroidDeck needs to count the losses of a log that has gone quiet. */
const COUNTED_WITHIN_MS = 20_000
/** adb_crash_history lists 500 issues at most. */
const MOST_CRASHES = 400

export class Bench {
  readonly devices: RigDevice[]
  readonly deck: DroidDeck
  server: Running
  /** Leads the browser's process group. */
  readonly browserPid: number
  /** When the disk last had no room. Infinite while it has none. */
  diskFullUntil = 0
  /** The crashes up to this number may have been only in the memory of a DroidDeck that was killed with a full disk. */
  #unstorable = 0
  readonly #page: Page
  readonly #logs: SteadyLog[]
  readonly #audits: LineAudit[]
  /** Each crash is one of its device's numbered lines. */
  readonly #crashes: { title: string; device: number; line: number }[] = []
  readonly #crashEveryMs: number
  #nextCrashAt = Date.now()
  readonly #reading: Promise<unknown>
  readonly #stack: AsyncDisposableStack
  #isOver = false

  static async start(totalMs: number): Promise<Bench> {
    await using stack = new AsyncDisposableStack()
    const devices: RigDevice[] = []
    for (const { sdk, logSize } of DEVICES) devices.push(stack.use(await RigDevice.start({ sdk, logSize })))
    // While the disk is full, small rings soon are too.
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
    this.#crashEveryMs = Math.max(500, totalMs / MOST_CRASHES)
    this.#logs = devices.map((device, index) => {
      const lineOf = (number: number, time: number): EntryFields => this.#lineOf(index, number, time)
      return stack.use(new SteadyLog([device], DEVICES[index]?.linesPerSecond ?? 0, 0, lineOf))
    })
    this.#audits = this.#logs.map(
      (log, index) => new LineAudit(devices[index]?.serial ?? '', log, (DEVICES[index]?.logSize ?? 0) / LINE_BYTES),
    )
    this.#reading = Promise.all(this.#audits.map((audit) => this.#keepReading(audit)))
  }

  /** A new DroidDeck has a new address and token, which a person would open. */
  async showPanel(): Promise<void> {
    const url = new URL(this.server.url)
    // Unnamed, it would be the demo device whenever the adb server is down.
    url.searchParams.set('device', this.devices[0]?.serial ?? '')
    if (new URL(this.#page.url()).origin !== url.origin) await this.#page.goto(url.href)
  }

  /** Call it as DroidDeck is killed. */
  noteKill(): void {
    if (Date.now() < this.diskFullUntil + STORE_RETRY_MS) this.#unstorable = this.#crashes.length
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
    await Promise.all(this.#logs.map((log) => log.stop()))
    await this.untilRecovered()
    const deadline = Date.now() + COUNTED_WITHIN_MS
    while (!isSettled(this.#audits) && Date.now() < deadline) await sleep(500)
    yield* lineFigures(this.#audits)
    yield await this.#crashFigure()
    yield await this.#panelFigure()
  }

  async [Symbol.asyncDispose](): Promise<void> {
    this.#isOver = true
    await this.#stack.disposeAsync()
    await this.#reading
  }

  /** The devices take turns to crash. */
  #lineOf(device: number, line: number, time: number): EntryFields {
    const count = this.#crashes.length
    if (count === MOST_CRASHES || count % DEVICES.length !== device || time < this.#nextCrashAt) {
      return { ...benchEntry(line, time), buffer: line % CRASH_BUFFER_EVERY === 0 ? 'crash' : 'main' }
    }
    this.#nextCrashAt = time + this.#crashEveryMs
    this.#crashes.push({ title: `app.Crash${count}E`, device, line })
    const crash = crashEntry(20_000 + count, `Crash${count}E`)
    return { ...crash, time, message: crash.message.replace(': failed', `: failed at line#${line}#`) }
  }

  async #keepReading(audit: LineAudit): Promise<void> {
    // A call fails while DroidDeck is down or the device is not listed. What that costs shows in the audit.
    for (; !this.#isOver; await sleep(300)) await audit.readOn(this.server, this.diskFullUntil).catch(() => null)
  }

  async #panelFigure(): Promise<Figure> {
    const lastLine = this.#page.getByText(`line#${(this.#logs[0]?.next ?? 0) - 1}#`).first()
    const isShown = await lastLine.waitFor().then(
      () => true,
      () => false,
    )
    if (!isShown) console.error(await this.#page.locator('body').innerText())
    return {
      measure: 'The stalled browser shows the last line, without a reload',
      ours: isShown ? 'yes' : 'no',
      baseline: '',
      target: { text: 'yes', isMet: isShown },
    }
  }

  async #crashFigure(): Promise<Figure> {
    // Where a crash's entry was overwritten, the audit holds it to lie in a gap like any other line.
    const read = this.#crashes.filter(({ device, line }) => !this.#audits[device]?.lacks(line))
    // A crash that could not be stored before a kill is found again, if the stored log or logd still had it.
    const due: typeof read = []
    for (const crash of read) {
      const wasStorable = this.#crashes.indexOf(crash) >= this.#unstorable
      if (wasStorable || (await this.#audits[crash.device]?.isInLog(this.server, crash.line))) due.push(crash)
    }
    let counts = new Map<string, number>()
    const isAllStored = async (): Promise<boolean> => {
      const { issues } = await this.server.api.issues.history.mutate({ limit: 500 })
      counts = new Map(issues.map(({ title, count }) => [String(title), count]))
      return due.every(({ title }) => counts.has(title))
    }
    // The figure says how many are not.
    await until('every crash is stored', isAllStored).catch(() => null)
    for (const { title, device, line } of due.filter((crash) => counts.get(crash.title) !== 1)) {
      console.error(`${title}, line ${line} of device ${device}, is stored ${counts.get(title) ?? 0} times.`)
    }
    const once = this.#crashes.filter(({ title }) => counts.get(title) === 1).length
    return {
      measure: 'Crashes stored once',
      ours: String(once),
      baseline: `written: ${this.#crashes.length}, of which ${this.#crashes.length - due.length} lay in a gap or preceded a kill on a full disk`,
      target: { text: 'all the others', isMet: due.every(({ title }) => counts.has(title)) && counts.size === once },
    }
  }
}
