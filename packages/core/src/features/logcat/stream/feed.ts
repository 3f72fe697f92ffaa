// Keeps one log captured for a stream, and says how far it is ready to be read.
import { setTimeout as sleep } from 'node:timers/promises'
import type { Changes } from '../../../kernel/async/changes.ts'
import { Task } from '../../../kernel/async/task.ts'
import type { Gap, LogStore } from '../../logs/index.ts'
import { waitAmongSeveral } from '../patience.ts'
import { type LogRequest, type Scope, scopeOf, startOf } from '../scope.ts'
import { type Failure, failureOf, holding, type LogContext, type SelectedLog } from '../selection.ts'

/** A busy log changes thousands of times a second. */
const BATCH_MS = 100
/** A line that was logged just before `until` has arrived by then. */
const UNTIL_GRACE_MS = 1000
const MAX_TIMER_MS = 2 ** 31 - 1

export interface FeedOptions {
  request: LogRequest
  follows: boolean
  isAlone: boolean
  /** Is told whenever a feed has news. */
  changes: Changes
}

export interface Ready {
  scope: Scope
  fromSeq: number
  olderRows: number
  endSeq: number
}

export class Feed {
  readonly log: SelectedLog
  /** null until the log has caught up. */
  ready: Ready | null = null
  /** These wait for the stream to take them. */
  readonly failures: Failure[] = []
  readonly gapsBefore: Gap[] = []
  readonly gapsAfter: Gap[] = []
  /** Whether the stream need not wait for it to start. */
  hasAnswered = false
  /** Whether it will get no further. */
  isDone = false
  hasFailed = false
  readonly #context: LogContext
  readonly #store: LogStore
  readonly #options: FeedOptions
  readonly #task: Task
  #isOutageTold = false

  constructor(context: LogContext, log: SelectedLog, options: FeedOptions) {
    this.log = log
    this.#context = context
    this.#store = context.services.logs.store
    this.#options = options
    this.#task = new Task(async (signal) => {
      try {
        await holding(context.services.logs, log, async (source) => {
          await this.#run(await scopeOf(this.#store, log, source, options.request), signal)
          this.#finish()
          // The log stays held while the stream reads it.
          await options.changes.until(() => false, signal)
        })
      } catch (cause) {
        if (!signal.aborted) this.failures.push(failureOf(log.serial, cause))
        this.hasFailed = true
        this.#finish()
      }
    })
  }

  stop(): Promise<void> {
    return this.#task.stop()
  }

  #finish(): void {
    this.hasAnswered = true
    this.isDone = true
    this.#options.changes.notify()
  }

  async #run(scope: Scope, signal: AbortSignal): Promise<void> {
    const { follows, isAlone, changes } = this.#options
    if (this.log.device) await this.#catchUp(scope, signal)
    const start = await startOf(this.#store, scope, isAlone, signal)
    const { endSeq, now } = await this.#store.status(scope.source)
    const { source, where } = scope
    const { until } = where
    if (start.fromSeq === 1) {
      // A search of no rows still says whether its filter reaches before the log.
      const { gaps } = await this.#store.search(
        source,
        { where, fromSeq: 1, endSeq: 1, limit: 1, take: 'oldest' },
        signal,
      )
      this.gapsBefore.push(...gaps.filter(({ reason }) => reason === 'before-capture'))
    }
    const ready = { scope, ...start, endSeq }
    await this.#noteOutage(ready)
    this.ready = ready
    this.hasAnswered = true
    changes.notify()
    if (!follows || !this.log.device) return

    const leftMs = until === undefined ? MAX_TIMER_MS : Math.ceil(until + UNTIL_GRACE_MS - now)
    const passed = leftMs >= MAX_TIMER_MS ? null : AbortSignal.timeout(Math.max(0, leftMs))
    await this.#follow(ready, passed ? AbortSignal.any([signal, passed]) : signal).catch((cause: unknown) => {
      if (!passed?.aborted) throw cause
    })
    signal.throwIfAborted()
    ready.endSeq = (await this.#store.waitUntil(scope.source, 'confirmed', signal)).endSeq
  }

  /** Among several, a slow device is reported and read as far as it has got, or is followed once it has caught up. */
  async #catchUp({ source }: Scope, signal: AbortSignal): Promise<void> {
    const { follows, isAlone, changes } = this.#options
    const wait = (completeness: 'caught-up' | 'confirmed'): Promise<unknown> =>
      isAlone
        ? this.#store.waitUntil(source, completeness, signal)
        : waitAmongSeveral(this.#context.services, source, { completeness, maxMs: Number.POSITIVE_INFINITY }, signal)
    try {
      await wait('caught-up')
      if (!follows) await wait('confirmed')
    } catch (cause) {
      const failure = failureOf(this.log.serial, cause)
      if (isAlone || signal.aborted || failure.code !== 'TIMEOUT') throw cause
      this.failures.push(failure)
      if (!follows) return
      this.hasAnswered = true
      changes.notify()
      await this.#store.waitUntil(source, 'caught-up', signal)
    }
  }

  async #follow(ready: Ready, signal: AbortSignal): Promise<void> {
    const { source, where } = ready.scope
    // A process's name may come after its first lines.
    const needsNames = /package|process/i.test(where.query ?? '')
    for await (const _ of this.#store.subscribe(source, { kinds: [], fromSeq: ready.endSeq }, signal)) {
      const { endSeq, state } = await this.#store.waitUntil(source, 'settled', signal)
      if (needsNames && state === 'live')
        await this.#store.waitUntil(source, 'caught-up', signal).catch(() => signal.throwIfAborted())
      if (state === 'live') this.#isOutageTold = false
      else await this.#noteOutage({ ...ready, endSeq })
      ready.endSeq = endSeq
      this.#options.changes.notify()
      await sleep(BATCH_MS, null, { signal })
    }
  }

  async #noteOutage({ scope: { source, where }, endSeq }: Ready): Promise<void> {
    if (this.#isOutageTold) return
    const gaps = await this.#store.gaps(source, { fromSeq: endSeq })
    const outage = gaps.find(({ reason }) => reason === 'disconnected')
    this.#isOutageTold = outage !== undefined
    const isAfterUntil = Date.parse(outage?.from ?? '') > (where.until ?? Number.POSITIVE_INFINITY)
    if (outage && !isAfterUntil) this.gapsAfter.push(outage)
  }
}
