import { availableParallelism } from 'node:os'
import pLimit from 'p-limit'
import Tinypool from 'tinypool'
import type { ScanResult, ScanTask } from './task.ts'

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? 'thread-main.ts' : 'search-thread.mjs', import.meta.url)
/** More would mostly wait for memory. */
const MAX_THREADS = 4
const IDLE_MS = 20_000
/** A cancelled task is mostly back by then. Waiting spares the next search, often a keystroke later, a thread's start. */
const CANCEL_GRACE_MS = 150

/** Threads that start when there is work, go when there is none, and never keep the process alive. */
export class SearchThreads {
  readonly count = Math.min(availableParallelism(), MAX_THREADS)
  /** Tasks wait here and not in the pool, so that a time limit counts only running. */
  readonly #inTurn = pLimit(this.count)
  readonly #pool: Tinypool

  constructor(idleMs = IDLE_MS) {
    this.#pool = new Tinypool({
      filename: ENTRY.href,
      minThreads: 0,
      maxThreads: this.count,
      idleTimeout: idleMs,
      terminateTimeout: 0,
      execArgv: [],
      resourceLimits: { maxYoungGenerationSizeMb: 4 },
    })
    // A thread that fails with no task is replaced when one is next needed.
    this.#pool.on('error', () => undefined)
  }

  get running(): number {
    return this.#pool.threads.length
  }

  /** Gives null if it took longer than `limitMs`. Its thread is ended then, as it is soon after an abort. */
  run(atItsTurn: () => { task: ScanTask; limitMs: number | null }, signal: AbortSignal): Promise<ScanResult | null> {
    return this.#inTurn(async () => {
      signal.throwIfAborted()
      const { task, limitMs } = atItsTurn()
      const ending = new AbortController()
      const timers: NodeJS.Timeout[] = []
      const endAfter = (ms: number): void => void timers.push(setTimeout(() => ending.abort(), ms))
      const cancel = (): void => endAfter(CANCEL_GRACE_MS)
      if (limitMs !== null) endAfter(limitMs)
      signal.addEventListener('abort', cancel)
      try {
        return await this.#runRetrying(task, ending.signal)
      } catch (error) {
        signal.throwIfAborted()
        if (ending.signal.aborted) return null
        throw error
      } finally {
        signal.removeEventListener('abort', cancel)
        for (const timer of timers) clearTimeout(timer)
      }
    })
  }

  /** A thread that answers while it is being ended may be handed the next task, which the pool then fails. */
  async #runRetrying(task: ScanTask, signal: AbortSignal): Promise<ScanResult> {
    for (let retries = 0; ; retries++) {
      try {
        return await this.#pool.run(task, { signal })
      } catch (error) {
        if (signal.aborted || retries === MAX_THREADS) throw error
      }
    }
  }
}

let threads: SearchThreads | null = null

/** Without it, this thread's searches run in itself, a slice at a time. */
export function useSearchThreads(used: SearchThreads | null = new SearchThreads()): void {
  threads = used
}

export const searchThreads = (): SearchThreads | null => threads
