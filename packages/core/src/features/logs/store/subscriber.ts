import { Changes } from '../../../kernel/async/changes.ts'
import { Task } from '../../../kernel/async/task.ts'
import type { LogStore, SourceId } from './log-store.ts'
import type { MarkedBatch, MarkedRequest } from './marked-rows.ts'
import type { LogStatus } from './status.ts'

const LAST_BATCH_MS = 1000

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
  constructor(
    store: LogStore,
    source: SourceId,
    request: MarkedRequest | ((status: LogStatus) => MarkedRequest),
    onBatch: (batch: MarkedBatch) => void,
  ) {
    this.#store = store
    this.#source = source
    this.#task = new Task(async (signal) => {
      try {
        const settled = typeof request === 'function' ? request(await store.status(source)) : request
        for await (const batch of store.subscribe(source, settled, signal)) {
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
    const isReached = (): boolean =>
      wanted !== null && this.#endSeq >= wanted.endSeq && (this.status?.version ?? -1) >= wanted.version
    return this.changes.until(() => this.#hasEnded || isReached(), signal, timeoutMs)
  }
}
