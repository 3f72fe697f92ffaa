import { setTimeout as sleep } from 'node:timers/promises'
import PQueue from 'p-queue'
import { StoreLockedError } from '../../../kernel/store/write-lock.ts'
import type { Failures } from './failures.ts'

const RETRY_MS = 1000

type BatchWork = (ids: readonly number[], signal: AbortSignal) => Promise<void>

/** Adds details to stored crashes, a batch at a time. The crashes that come meanwhile are the next batch. */
export class DetailQueue {
  readonly #queue = new PQueue({ concurrency: 1 })
  readonly #closed = new AbortController()
  readonly #waiting = new Set<number>()
  readonly #work: BatchWork
  readonly #failures: Failures
  readonly #onIdle: () => void
  #hasFailed = false

  constructor(work: BatchWork, failures: Failures, onIdle: () => void) {
    this.#work = work
    this.#failures = failures
    this.#onIdle = onIdle
  }

  get isIdle(): boolean {
    return this.#queue.size + this.#queue.pending === 0
  }

  add(ids: readonly number[]): void {
    const isBatchQueued = this.#waiting.size > 0
    for (const id of ids) this.#waiting.add(id)
    if (isBatchQueued || ids.length === 0) return
    const wasIdle = this.isIdle
    // A batch throws only when the queue is closed.
    this.#queue.add(() => this.#runBatch(this.#closed.signal)).catch(() => null)
    if (wasIdle) void this.#queue.onIdle().then(this.#onIdle)
  }

  close(): Promise<void> {
    this.#closed.abort()
    return this.#queue.onIdle()
  }

  async #runBatch(signal: AbortSignal): Promise<void> {
    await sleep(this.#hasFailed ? RETRY_MS : 0, null, { signal })
    const ids = [...this.#waiting]
    this.#waiting.clear()
    const requeueIfLocked = (cause: unknown): never => {
      // No later read of the device would bring these crashes here again.
      if (cause instanceof StoreLockedError) this.add(ids)
      throw cause
    }
    const work = (): Promise<void> => this.#work(ids, signal).catch(requeueIfLocked)
    this.#hasFailed = !(await this.#failures.attempt('details', work, signal))
  }
}
