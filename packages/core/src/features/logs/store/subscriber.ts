import { Changes } from '../../../kernel/async/changes.ts'
import { Task } from '../../../kernel/async/task.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { LogStore, SourceId } from './log-store.ts'
import type { MarkedBatch, MarkedRequest } from './marked-rows.ts'
import type { LogStatus } from './status.ts'

const LAST_BATCH_MS = 1000

type Request = MarkedRequest | ((status: LogStatus) => MarkedRequest)

/** Unlike a call, a subscription outlasts a log thread that is being started again. */
async function firstStatus(store: LogStore, source: SourceId, signal: AbortSignal): Promise<LogStatus> {
  for await (const { status } of store.subscribe(source, { kinds: [], fromSeq: Number.MAX_SAFE_INTEGER }, signal))
    return status
  return store.status(source)
}

/** When the source becomes another log, as when a device first says what it is, the request is made anew. */
async function* batchesOf(
  store: LogStore,
  source: SourceId,
  first: Request,
  signal: AbortSignal,
): AsyncGenerator<MarkedBatch> {
  for (let request = first; ; ) {
    try {
      const settled = typeof request === 'function' ? request(await firstStatus(store, source, signal)) : request
      return yield* store.subscribe(source, settled, signal)
    } catch (error) {
      if (!(error instanceof DroidDeckError) || error.code !== 'CURSOR_EXPIRED') throw error
      if (typeof request !== 'function') request = { kinds: request.kinds }
    }
  }
}

/** Keeps a subscription running, and lets its owner wait until it has been given all that the log has. */
export class Subscriber {
  /** After each batch, and when the subscription ends. */
  readonly changes = new Changes()
  /** As of the last batch. null before the first. */
  status: LogStatus | null = null
  readonly #store: LogStore
  readonly #source: SourceId
  readonly #task: Task
  #endSeq = 0
  #hasEnded = false

  /** A request that depends on the log, such as on its id, is given as a function of its status. */
  constructor(store: LogStore, source: SourceId, request: Request, onBatch: (batch: MarkedBatch) => void) {
    this.#store = store
    this.#source = source
    this.#task = new Task(async (signal) => {
      try {
        for await (const batch of batchesOf(store, source, request, signal)) {
          this.status = batch.status
          this.#endSeq = batch.endSeq
          onBatch(batch)
          this.changes.notify()
        }
      } finally {
        this.#hasEnded = true
        this.changes.notify()
      }
    })
  }

  /** Waits until `onBatch` has had the rows and the state that the log has now. It gives false at the timeout. */
  async reached(signal: AbortSignal, timeoutMs?: number): Promise<boolean> {
    if (this.#hasEnded) return true
    return this.#until(await this.#store.status(this.#source), signal, timeoutMs)
  }

  /** `onBatch` first gets what the log has now, unless that is a backlog which is still being read. */
  async close(): Promise<void> {
    // A source that is closed has no status, and its subscription ends by itself.
    const status = await this.#store.status(this.#source).catch(() => null)
    if (status?.state !== 'loading') await this.#until(status, new AbortController().signal, LAST_BATCH_MS)
    await this.#task.stop()
  }

  #until(wanted: LogStatus | null, signal: AbortSignal, timeoutMs: number | undefined): Promise<boolean> {
    const isReached = (): boolean => {
      const { status } = this
      if (!wanted || !status || status.version < wanted.version) return false
      // A log that has taken the place of the wanted one may be shorter.
      return this.#endSeq >= Math.min(wanted.endSeq, status.endSeq)
    }
    return this.changes.until(() => this.#hasEnded || isReached(), signal, timeoutMs)
  }
}
