import { setTimeout as sleep } from 'node:timers/promises'
import { MessageChannel, type MessagePort, Worker } from 'node:worker_threads'
import { type Message, wordingOf } from '@droiddeck/messages'
import { Changes } from '../../../kernel/async/changes.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { portChannel } from '../../../kernel/rpc/channel.ts'
import { Rpc } from '../../../kernel/rpc/rpc.ts'
import { messages } from '../messages.ts'
import type { MainApi, ThreadApi, ThreadOptions } from './protocol.ts'

const ENTRY = new URL(import.meta.url.endsWith('.ts') ? 'thread-main.ts' : 'log-thread.mjs', import.meta.url)
const FIRST_RESTART_MS = 100
const LAST_RESTART_MS = 10_000
const CLOSE_TIMEOUT_MS = 5000
/** V8's own limit lets it grow to 64 MB and more, which it then keeps. */
const YOUNG_GENERATION_MB = 12

/** What a call ends with while there is no log thread. */
export class ThreadLostError extends DroidDeckError {
  constructor(wording: Message) {
    super('INTERNAL', wording)
  }
}

interface Running {
  rpc: Rpc<ThreadApi>
  worker: Worker | null
}

function startWorker(port: MessagePort, options: ThreadOptions): Worker {
  return new Worker(ENTRY, {
    name: 'logs',
    // A host's flags, such as its loaders or an inspector's port, are not meant for this thread.
    execArgv: [],
    workerData: { port, options },
    transferList: [port],
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  })
}

function runInline(port: MessagePort, options: ThreadOptions): null {
  void import('./thread-host.ts').then(({ hostLogs }) => hostLogs(port, options))
  return null
}

/** The log thread as the main thread holds it. It starts when it is first used, and again whenever it dies. */
export class LogThread {
  /** When a thread has started, which knows nothing yet. */
  readonly starts = new Changes()
  readonly #options: ThreadOptions
  readonly #main: MainApi
  readonly #isInline: boolean
  #running: Running | null = null
  #restart: NodeJS.Timeout | undefined
  #restartMs = FIRST_RESTART_MS
  #isClosed = false

  constructor(options: ThreadOptions, main: MainApi, isInline: boolean) {
    this.#options = options
    this.#main = main
    this.#isInline = isInline
  }

  get rpc(): Rpc<ThreadApi> {
    if (!this.#running && this.#isClosed) throw new DroidDeckError('DEVICE_NOT_FOUND', messages.closed())
    return (this.#running ?? this.#start()).rpc
  }

  /** null until the thread has been used. */
  get started(): Rpc<ThreadApi> | null {
    return this.#running?.rpc ?? null
  }

  /** Waits for the successor of a thread that has died. */
  async restarted(signal: AbortSignal): Promise<void> {
    await this.starts.until(() => this.#isClosed || !this.rpc.closed.aborted, signal)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    clearTimeout(this.#restart)
    if (!this.#running) return
    const { rpc, worker } = this.#running
    const waited = new AbortController()
    // A thread that is dead or stuck has nothing more to write, and its successor reads the rest from the device.
    await Promise.race([rpc.call('close'), sleep(CLOSE_TIMEOUT_MS, null, { signal: waited.signal })]).catch(() => null)
    waited.abort()
    rpc.close()
    await worker?.terminate()
  }

  #start(): Running {
    const { port1, port2 } = new MessageChannel()
    const rpc = new Rpc<ThreadApi>(portChannel(port1), this.#main, () =>
      this.#isClosed
        ? new DroidDeckError('DEVICE_NOT_FOUND', messages.closed())
        : new ThreadLostError(messages.threadLost()),
    )
    const worker = this.#isInline ? runInline(port2, this.#options) : startWorker(port2, this.#options)
    const startedAt = performance.now()
    worker?.on('error', (error) => console.error(`DroidDeck: the log thread failed: ${wordingOf(error)}`, error))
    worker?.once('exit', () => {
      rpc.close()
      if (this.#isClosed) return
      if (performance.now() - startedAt > LAST_RESTART_MS) this.#restartMs = FIRST_RESTART_MS
      this.#restart = setTimeout(() => this.#start(), this.#restartMs)
      this.#restartMs = Math.min(this.#restartMs * 2, LAST_RESTART_MS)
    })
    this.#running = { rpc, worker }
    this.starts.notify()
    return this.#running
  }
}
