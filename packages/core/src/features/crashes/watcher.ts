// Finds one device's crashes: in its log as that arrives, and in its own records whenever the log may have missed some.
import { setTimeout as sleep } from 'node:timers/promises'
import { withDeadline } from '@droiddeck/adb'
import { CrashAssembler, isUiautomatorCrash, type LoggedReport, lacksTrace } from '@droiddeck/android'
import { Changes } from '../../kernel/async/changes.ts'
import { Task } from '../../kernel/async/task.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { StoreLockedError, unlessLocked } from '../../kernel/store/write-lock.ts'
import { type CrashLineRow, crashLinesFrom, type DeviceLog, gapRows, mayHideCrash } from '../logs/index.ts'
import { originOf, readExits } from './catch-up.ts'
import { CatchUpSchedule } from './catch-up-schedule.ts'
import { HEARTBEAT_MS, storedUntil, WatchRecord } from './coverage.ts'
import { readDropbox } from './dropbox-reader.ts'
import { type CrashParts, Enricher } from './enricher.ts'
import type { Sighting } from './history.ts'

/** A report's entries follow one another within this time. */
const SETTLE_MS = 100
const BACKTRACE_MS = 3000
const RETRY_MS = 1000
const GAP_DELAY_MS = 1000
/** ActivityManager adds an ANR to dropbox from another thread, after it has logged it. */
const ANR_TRACE_DELAYS_MS = [2000, 10_000]
/** A Java crash is added from another thread too, but at once. */
const JAVA_TRACE_DELAYS_MS = [0, 500, 1500]
const JAVA_TRACE_MS = 3000
const BATCH_SIGHTINGS = 25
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
  #assembler = new CrashAssembler<CrashLineRow>()
  #assembledBoot: string | null = null
  readonly #problems = new Map<Stage, string>()
  readonly #tasks: Task[]
  readonly #startedAt = Date.now()
  readonly #stopListening: () => void
  #nextSeq = 1
  #gapCount = 0
  #lastLineAt = 0
  #isDirty = false
  #unstored: LoggedReport<CrashLineRow>[] = []
  /** Java crashes whose trace only dropbox has, with the time until which a caller waits for that. */
  readonly #awaitingTrace = new Map<number, number>()
  readonly #toIdentify: Queue = { ids: new Set(), isBusy: false }
  readonly #toTell: Queue = { ids: new Set(), isBusy: false }
  readonly #catchUps = new CatchUpSchedule()
  #wasLive = false
  #isHeartbeatOwed = false
  #timesLockedOut = 0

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
  get failures(): { stage: Stage; message: string }[] {
    return [...this.#problems].flatMap(([stage, problem]) => (stage === 'details' ? [] : { stage, message: problem }))
  }

  /** Why crashes may be going unseen, or lack their details. */
  get problems(): string[] {
    const late = this.#missingBuffers.map(
      (buffer) => `logBuffers lacks ${buffer}, so some crashes are found only minutes later.`,
    )
    const unread =
      this.#log.state === 'interrupted' ? ["The device's own records are not read while its log cannot be."] : []
    return [...this.#problems.values(), ...unread, ...late]
  }

  get #missingBuffers(): string[] {
    return (['crash', 'system'] as const).filter((buffer) => !this.#parts.config.logBuffers.includes(buffer))
  }

  /** Until every crash that the ring holds is stored with its trace and its build, or a few seconds have passed. */
  async settled(signal: AbortSignal): Promise<void> {
    const isStored = (): boolean => !this.#isDirty && isDone(this.#toIdentify)
    await this.#untilWritten(isStored, signal, BACKTRACE_MS + 1000)
    const waitMs = Math.max(0, ...this.#awaitingTrace.values()) - performance.now()
    if (waitMs > 0) await this.changes.until(() => this.#awaitingTrace.size === 0 && isStored(), signal, waitMs)
  }

  /** Reads the device's own records now, and waits for that and for the stories. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    const now = performance.now()
    this.#catchUps.request(0)
    this.changes.notify()
    await this.changes.until(() => this.#catchUps.caughtUpFrom >= now || this.#log.state !== 'live', signal)
    await this.settled(signal)
    await this.#untilWritten(() => isDone(this.#toTell), signal, BACKTRACE_MS)
  }

  /** For a caller that found no crash in the store. It throws if one that counts is in the log, and could not be stored. */
  checkNoneUnstored(counts: (report: LoggedReport<CrashLineRow>) => boolean): void {
    const problem = this.#problems.get('store')
    const report = this.#unstored.find((one) => !isUiautomatorCrash(one) && counts(one))
    if (problem && report) throw new DroidDeckError('STORAGE_FAILED', `${report.process ?? '?'} crashed. ${problem}`)
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all(this.#tasks.map((task) => task.stop()))
    await this.#guarded('store', async () => {
      this.#store([...this.#unstored, ...this.#assembler.takeChanged(false)])
      this.#noteWatch(false)
    })
  }

  /** It gives up at the next write that finds the store locked, since a suspended process may hold that for hours. */
  async #untilWritten(isWritten: () => boolean, signal: AbortSignal, limitMs: number): Promise<void> {
    const before = this.#timesLockedOut
    await this.changes.until(() => isWritten() || this.#timesLockedOut > before, signal, limitMs)
  }

  /** It runs as the entries arrive, so that none can leave the ring unseen. */
  #look(): void {
    const { ring, state } = this.#log
    const lines = crashLinesFrom(ring, this.#nextSeq)
    const hasGap =
      ring.gapCount > this.#gapCount && gapRows(this.#log, this.#nextSeq).some(({ gap }) => mayHideCrash(gap))
    this.#nextSeq = ring.endSeq
    for (const line of lines) this.#assemble(line)
    const isLive = state === 'live'
    const mayHaveMissed = isLive && (!this.#wasLive || hasGap)
    this.#gapCount = ring.gapCount
    if (lines.length === 0 && isLive === this.#wasLive && !mayHaveMissed) return
    if (mayHaveMissed) this.#catchUps.request(this.#wasLive ? GAP_DELAY_MS : 0)
    if (lines.length > 0) [this.#isDirty, this.#lastLineAt] = [true, performance.now()]
    this.#wasLive = isLive
    this.changes.notify()
  }

  /** No report goes on in the next boot, though its pids and stamps may be the same. */
  #assemble(line: CrashLineRow): void {
    const bootId = this.#log.bootIdAt(line.seq)
    if (bootId !== this.#assembledBoot) {
      this.#unstored.push(...this.#assembler.takeChanged(false))
      this.#assembler = new CrashAssembler()
      this.#assembledBoot = bootId
    }
    this.#assembler.add(line)
  }

  /** Says whether it went well. A failure is shown until the same stage succeeds. */
  async #guarded(stage: Stage, work: () => Promise<void>, signal?: AbortSignal): Promise<boolean> {
    try {
      await work()
      this.#problems.delete(stage)
      return true
    } catch (cause) {
      signal?.throwIfAborted()
      if (cause instanceof StoreLockedError) this.#timesLockedOut++
      this.#problems.set(stage, `${FAILURES[stage]}: ${toDroidDeckError(cause).message}`)
      this.#parts.history.changes.notify()
      return false
    }
  }

  async #keepStoring(signal: AbortSignal): Promise<never> {
    for (;;) {
      const isDue = (): boolean => this.#isDirty || this.#isHeartbeatOwed || this.#wasLive !== this.#watchRecord.isOpen
      await this.changes.until(isDue, signal, HEARTBEAT_MS)
      const seen = this.#lastLineAt
      await sleep(SETTLE_MS, null, { signal })
      // A backlog's rows are dated only once all of it is in.
      if (this.#isDirty) await this.#log.changes.until(() => this.#log.state !== 'loading', signal)
      const reports = this.#assembler.takeChanged(performance.now() - this.#lastLineAt < BACKTRACE_MS)
      this.#unstored = [...this.#unstored, ...reports].slice(this.#problems.has('store') ? -MAX_UNSTORED : 0)
      const isStored = await this.#guarded(
        'store',
        async () => {
          this.#noteWatchUnlessLocked()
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

  #store(assembled: LoggedReport<CrashLineRow>[]): number[] {
    const log = this.#log
    const reports = assembled.filter((report) => !isUiautomatorCrash(report))
    const deviceKey = reports.length > 0 ? this.#keyOf() : null
    if (deviceKey === null) return []
    const fingerprint = log.device.facts?.properties.get('ro.build.fingerprint')
    // A clock that was set forward looks like a silence, which makes the backlog before it seem older than it is.
    // The demo device's backlog really is older than the last watch, since each process backdates its story.
    const notBefore = log.device.simulated ? 0 : storedUntil(this.#parts.history.store, deviceKey, this.#startedAt)
    const ids = this.#parts.history.record(
      reports.map(({ first, ...report }): Sighting => {
        const own = first.pid === report.pid ? first.process : null
        return {
          ...report,
          ...originOf({ log, deviceKey }, first.time),
          source: 'log',
          process: report.process ?? own?.name ?? null,
          package: own?.package,
          fingerprint,
          bootId: log.bootIdAt(first.seq),
          occurredAt: Math.min(log.ring.loggedAt(first.seq) ?? first.loggedAt, Date.now()),
          notBefore,
          isBackdated: log.device.simulated && first.loggedAt < this.#startedAt,
        }
      }),
    )
    if (reports.some(({ kind }) => kind === 'anr'))
      for (const delay of ANR_TRACE_DELAYS_MS) this.#catchUps.request(delay)
    this.#awaitTraces(ids.filter((_, index) => reports[index] && lacksTrace(reports[index])))
    this.#enqueue(this.#toIdentify, ids)
    return ids
  }

  #awaitTraces(ids: readonly number[]): void {
    for (const id of ids) this.#awaitingTrace.set(id, performance.now() + JAVA_TRACE_MS)
    this.#noteTraces()
    if (ids.some((id) => this.#awaitingTrace.has(id)))
      for (const delay of JAVA_TRACE_DELAYS_MS) this.#catchUps.request(delay)
  }

  #noteTraces(): void {
    for (const [id, until] of this.#awaitingTrace) {
      const isAwaited = this.#parts.history.row(id)?.dropboxTime === null && until > performance.now()
      if (!isAwaited) this.#awaitingTrace.delete(id)
    }
  }

  #enqueue(queue: Queue, ids: readonly number[]): void {
    for (const id of ids) queue.ids.add(id)
    this.changes.notify()
  }

  #noteWatch(isLive: boolean): void {
    if (this.#watchRecord.note(isLive)) this.#parts.history.changes.notify()
  }

  /** A heartbeat is not worth stopping the process for, so it is tried again while another process writes. */
  #noteWatchUnlessLocked(): void {
    const { store } = this.#parts.history
    const isWritten = unlessLocked(() => store.withoutWaiting(() => this.#noteWatch(this.#wasLive)))
    this.#isHeartbeatOwed = !isWritten
  }

  async #keepCatchingUp(signal: AbortSignal): Promise<never> {
    for (;;) {
      const due = this.#catchUps.dueAt
      const seen = this.changes.version
      if (!this.#wasLive || due > performance.now()) {
        await this.changes.until(
          () => this.changes.version !== seen,
          signal,
          this.#wasLive ? due - performance.now() : undefined,
        )
        continue
      }
      await this.#catchUps.run(() => this.#catchUp(signal))
      this.changes.notify()
    }
  }

  async #catchUp(signal: AbortSignal): Promise<void> {
    const { config, history } = this.#parts
    const log = this.#log
    const limited = <Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> =>
      withDeadline({ milliseconds: config.timeoutMs, message: 'It did not answer.', signals: [signal] }, work)
    const catchUp = {
      log,
      history,
      readsCrashBuffers: this.#missingBuffers.length === 0,
      run: (argv: readonly string[]) => limited((own) => log.device.run(argv, own)),
      found: (ids: number[]): void => {
        this.#noteTraces()
        this.#enqueue(this.#toIdentify, ids)
      },
    }
    const prepare = async (): Promise<void> => {
      // Records are dated by the device's clock, which may have been set since it was last asked.
      await limited((own) => log.device.requireTransport().syncClock(own))
      // The log's account comes first, since it has the exact time.
      await log.flushed(signal)
      await this.#untilWritten(() => !this.#isDirty, signal, BACKTRACE_MS)
    }
    let prepared: Promise<void> | undefined
    const reading = (read: typeof readExits) => async (): Promise<void> => {
      prepared ??= prepare()
      await prepared
      const deviceKey = this.#keyOf()
      if (deviceKey !== null) await read({ ...catchUp, deviceKey })
    }
    await this.#guarded('dropbox', reading(readDropbox), signal)
    await this.#guarded('exit-info', reading(readExits), signal)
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
      const requeueIfLocked = (cause: unknown): never => {
        // No later read of the device would bring these crashes here again.
        if (cause instanceof StoreLockedError) for (const id of ids) queue.ids.add(id)
        throw cause
      }
      const isDrained = await this.#guarded('details', () => work(ids).catch(requeueIfLocked), signal)
      queue.isBusy = false
      this.changes.notify()
      if (!isDrained) await sleep(RETRY_MS, null, { signal })
    }
  }
}
