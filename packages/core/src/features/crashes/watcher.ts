// Finds one device's crashes: in its log as that arrives, and in its own records whenever the log may have missed some.
import { setTimeout as sleep } from 'node:timers/promises'
import { withDeadline } from '@droiddeck/adb'
import { CrashAssembler, type LoggedReport } from '@droiddeck/android'
import { Changes } from '../../kernel/changes.ts'
import { toDroidDeckError } from '../../kernel/error.ts'
import { Task } from '../../kernel/task.ts'
import { type CrashLineRow, crashLinesFrom, type DeviceLog } from '../logs/service.ts'
import { placeOf, readDropbox, readExits } from './catch-up.ts'
import { HEARTBEAT_MS, WatchRecord } from './coverage.ts'
import { type CrashParts, Enricher } from './enricher.ts'
import type { Sighting } from './history.ts'

/** A report's entries follow one another within this time. */
const SETTLE_MS = 100
const BACKTRACE_MS = 3000
const RETRY_MS = 5000
const GAP_DELAY_MS = 1000
/** Nothing in the log tells of a kill for memory, or of a crash whose lines logd dropped. */
const CATCH_UP_MS = 5 * 60_000
/** ActivityManager adds an ANR to dropbox from another thread, after it has logged it. */
const TRACE_DELAYS_MS = [2000, 10_000]
/** Catch-ups that fall due within one step are one, so a stream of gaps or of ANRs asks for few. */
const DUE_STEP_MS = 1000
const BATCH_SIGHTINGS = 100
const MAX_UNSTORED = 10_000

const FAILURES = {
  store: 'Crashes cannot be stored',
  details: 'Details of a crash are missing',
  dropbox: "The device's dropbox was not read",
  'exit-info': "The device's exit-info was not read",
}
type Stage = keyof typeof FAILURES

interface Queue {
  ids: Set<number>
  isBusy: boolean
}

const isDone = ({ ids, isBusy }: Queue): boolean => ids.size === 0 && !isBusy

export class CrashWatcher {
  readonly changes = new Changes()
  readonly #log: DeviceLog
  readonly #parts: CrashParts
  readonly #keyOf: () => number | null
  readonly #enricher: Enricher
  readonly #watchRecord: WatchRecord
  readonly #assembler = new CrashAssembler<CrashLineRow>()
  readonly #problems = new Map<Stage, string>()
  readonly #tasks: Task[]
  readonly #stopListening: () => void
  #nextSeq = 1
  #gapCount = 0
  #lastLineAt = 0
  #isDirty = false
  #unstored: LoggedReport<CrashLineRow>[] = []
  readonly #toIdentify: Queue = { ids: new Set(), isBusy: false }
  readonly #toTell: Queue = { ids: new Set(), isBusy: false }
  /** When the device's own records are next to be read, on performance.now()'s clock. */
  readonly #catchUpsDue = new Set<number>()
  #caughtUpFrom = Number.NEGATIVE_INFINITY
  #wasLive = false

  constructor(log: DeviceLog, keyOf: () => number | null, parts: CrashParts) {
    this.#log = log
    this.#keyOf = keyOf
    this.#parts = parts
    this.#enricher = new Enricher(log, parts)
    this.#watchRecord = new WatchRecord(parts.history.store, log.device, keyOf)
    this.#stopListening = log.changes.listen(() => this.#look())
    this.#look()
    const loops = [this.#keepStoring, this.#keepCatchingUp, this.#keepIdentifying, this.#keepTelling]
    this.#tasks = loops.map((loop) => new Task((signal) => loop.call(this, signal)))
  }

  /** Why crashes may be missing even after `caughtUp`. */
  get failures(): string[] {
    return [...this.#problems].flatMap(([stage, problem]) => (stage === 'details' ? [] : problem))
  }

  /** Why crashes may be going unseen, or lack their details. */
  get problems(): string[] {
    const missing = (['crash', 'system'] as const).filter((buffer) => !this.#parts.config.logBuffers.includes(buffer))
    const late = missing.map((buffer) => `logBuffers lacks ${buffer}, so some crashes are found only minutes later.`)
    const unread =
      this.#log.state === 'interrupted' ? ["The device's own records are not read while its log cannot be."] : []
    return [...this.#problems.values(), ...unread, ...late]
  }

  /** Until every crash that the ring holds is stored with its build, or a few seconds have passed. */
  async settled(signal: AbortSignal): Promise<void> {
    await this.changes.until(() => !this.#isDirty && isDone(this.#toIdentify), signal, BACKTRACE_MS + 1000)
  }

  /** Reads the device's own records now, and waits for that and for the stories. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    const now = performance.now()
    this.#catchUpIn(0)
    this.changes.notify()
    await this.changes.until(() => this.#caughtUpFrom >= now || this.#log.state !== 'live', signal)
    await this.settled(signal)
    await this.changes.until(() => isDone(this.#toTell), signal, BACKTRACE_MS)
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all(this.#tasks.map((task) => task.stop()))
    await this.#guarded('store', async () => {
      this.#store([...this.#unstored, ...this.#assembler.takeChanged(false)])
      this.#noteWatch(false)
    })
  }

  /** It runs as the entries arrive, so that none can leave the ring unseen. */
  #look(): void {
    const { ring, state } = this.#log
    const lines = crashLinesFrom(ring, this.#nextSeq)
    this.#nextSeq = ring.endSeq
    for (const line of lines) this.#assembler.add(line)
    const isLive = state === 'live'
    const mayHaveMissed = isLive && (!this.#wasLive || ring.gapCount > this.#gapCount)
    this.#gapCount = ring.gapCount
    if (lines.length === 0 && isLive === this.#wasLive && !mayHaveMissed) return
    if (mayHaveMissed) this.#catchUpIn(this.#wasLive ? GAP_DELAY_MS : 0)
    if (lines.length > 0) [this.#isDirty, this.#lastLineAt] = [true, performance.now()]
    this.#wasLive = isLive
    this.changes.notify()
  }

  /** Says whether it went well. A failure is shown until the same stage succeeds. */
  async #guarded(stage: Stage, work: () => Promise<void>, signal?: AbortSignal): Promise<boolean> {
    try {
      await work()
      this.#problems.delete(stage)
      return true
    } catch (cause) {
      signal?.throwIfAborted()
      this.#problems.set(stage, `${FAILURES[stage]}: ${toDroidDeckError(cause).message}`)
      this.#parts.history.changes.notify()
      return false
    }
  }

  async #keepStoring(signal: AbortSignal): Promise<never> {
    for (;;) {
      await this.changes.until(() => this.#isDirty || this.#wasLive !== this.#watchRecord.isOpen, signal, HEARTBEAT_MS)
      const seen = this.#lastLineAt
      await sleep(SETTLE_MS, null, { signal })
      const reports = this.#assembler.takeChanged(performance.now() - this.#lastLineAt < BACKTRACE_MS)
      this.#unstored = [...this.#unstored, ...reports].slice(this.#problems.has('store') ? -MAX_UNSTORED : 0)
      const isStored = await this.#guarded(
        'store',
        async () => {
          this.#noteWatch(this.#wasLive)
          while (this.#unstored.length > 0) {
            const ids = this.#store(this.#unstored.slice(0, BATCH_SIGHTINGS))
            this.#unstored.splice(0, BATCH_SIGHTINGS)
            this.#enricher.captureScreen(
              ids.flatMap((id) => this.#parts.history.row(id) ?? []),
              signal,
            )
            await sleep(0, null, { signal })
          }
        },
        signal,
      )
      this.#isDirty = !isStored || seen !== this.#lastLineAt || this.#assembler.isHoldingBack
      this.changes.notify()
      if (!isStored) await sleep(RETRY_MS, null, { signal })
    }
  }

  #store(reports: LoggedReport<CrashLineRow>[]): number[] {
    const { device } = this.#log
    const deviceKey = reports.length > 0 ? this.#keyOf() : null
    if (deviceKey === null) return []
    const fingerprint = device.facts?.properties.get('ro.build.fingerprint')
    const ids = this.#parts.history.record(
      reports.map(({ first, ...report }): Sighting => {
        const own = first.pid === report.pid ? first.process : null
        const known = { process: report.process ?? own?.name ?? null, package: own?.package, fingerprint }
        return { ...report, ...known, source: 'log', ...placeOf({ device, deviceKey }, first.time) }
      }),
    )
    if (reports.some(({ kind }) => kind === 'anr')) for (const delay of TRACE_DELAYS_MS) this.#catchUpIn(delay)
    this.#enqueue(this.#toIdentify, ids)
    return ids
  }

  #enqueue(queue: Queue, ids: readonly number[]): void {
    for (const id of ids) queue.ids.add(id)
    this.changes.notify()
  }

  #noteWatch(isLive: boolean): void {
    if (this.#watchRecord.note(isLive)) this.#parts.history.changes.notify()
  }

  #catchUpIn(delayMs: number): void {
    this.#catchUpsDue.add(delayMs === 0 ? 0 : Math.ceil((performance.now() + delayMs) / DUE_STEP_MS) * DUE_STEP_MS)
  }

  async #keepCatchingUp(signal: AbortSignal): Promise<never> {
    const { config, history } = this.#parts
    const { device } = this.#log
    const run = (argv: readonly string[]): Promise<string> =>
      withDeadline({ milliseconds: config.timeoutMs, message: 'It did not answer.', signals: [signal] }, (limited) =>
        device.run(argv, limited),
      )
    for (;;) {
      const [due, seen] = [Math.min(this.#caughtUpFrom + CATCH_UP_MS, ...this.#catchUpsDue), this.changes.version]
      if (!this.#wasLive || due > performance.now()) {
        await this.changes.until(
          () => this.changes.version !== seen,
          signal,
          this.#wasLive ? due - performance.now() : undefined,
        )
        continue
      }
      // The log's account comes first, since it has the exact time.
      await this.changes.until(() => !this.#isDirty, signal, BACKTRACE_MS)
      const startedAt = performance.now()
      for (const time of this.#catchUpsDue) if (time <= startedAt) this.#catchUpsDue.delete(time)
      for (const [stage, read] of [
        ['dropbox', readDropbox],
        ['exit-info', readExits],
      ] as const) {
        await this.#guarded(
          stage,
          async () => {
            const deviceKey = this.#keyOf()
            const found = (ids: number[]): void => this.#enqueue(this.#toIdentify, ids)
            if (deviceKey !== null) await read({ device, deviceKey, history, run, found })
          },
          signal,
        )
      }
      this.#caughtUpFrom = startedAt
      this.changes.notify()
    }
  }

  #keepIdentifying(signal: AbortSignal): Promise<never> {
    return this.#keepDraining(this.#toIdentify, signal, async (ids) => {
      this.#enqueue(this.#toTell, ids)
      await this.#enricher.identify(ids, signal)
    })
  }

  #keepTelling(signal: AbortSignal): Promise<never> {
    return this.#keepDraining(this.#toTell, signal, (ids) => this.#enricher.tellStories(ids, signal))
  }

  async #keepDraining(queue: Queue, signal: AbortSignal, work: (ids: number[]) => Promise<void>): Promise<never> {
    for (;;) {
      await this.changes.until(() => queue.ids.size > 0, signal)
      const ids = [...queue.ids]
      Object.assign(queue, { ids: new Set(), isBusy: true })
      await this.#guarded('details', () => work(ids), signal)
      queue.isBusy = false
      this.changes.notify()
    }
  }
}
