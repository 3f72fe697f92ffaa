// A process with Frida's agent in it.
import { Script } from 'node:vm'
import { Worker } from 'node:worker_threads'
import { COMPILE_CACHE } from '../../support/droiddeck.ts'
import type { ScriptSetup } from './script-thread.ts'

const RUN_MS = 20

export class FakeScript {
  readonly #thread: Worker
  readonly #waiting = new Map<number, () => void>()
  readonly #onDestroyed: () => void
  #lastId = 0
  isDestroyed = false

  constructor(setup: ScriptSetup, onMessage: (json: string, data: string | null) => void, onDestroyed: () => void) {
    try {
      new Script(setup.source)
    } catch (error) {
      throw new Error(`Script(line ${/:(\d+)/.exec((error as Error).stack ?? '')?.[1]}): ${error}`)
    }
    this.#onDestroyed = onDestroyed
    this.#thread = new Worker(new URL('script-thread.ts', import.meta.url), {
      workerData: setup,
      execArgv: [],
      env: COMPILE_CACHE,
    })
    this.#thread.on('message', ({ id, json, data }) => (json ? onMessage(json, data) : this.#waiting.get(id)?.()))
  }

  /** A script that loops does not answer until it is destroyed. */
  ask(op: 'load' | 'unload' | 'ping'): Promise<void> {
    if (this.isDestroyed) return Promise.resolve()
    this.#thread.postMessage({ id: ++this.#lastId, op })
    return new Promise((resolve) => this.#waiting.set(this.#lastId, resolve))
  }

  tell(message: { op: 'run' } | { op: 'post'; json: string }): void {
    this.#thread.postMessage(message)
  }

  destroy(): void {
    if (this.isDestroyed) return
    this.isDestroyed = true
    void this.#thread.terminate()
    this.#onDestroyed()
    for (const resolve of this.#waiting.values()) resolve()
  }
}

export class FakeSession {
  readonly process: FakeProcess
  readonly scripts: FakeScript[] = []
  readonly #onDetached: (reason: string) => void

  constructor(process: FakeProcess, onDetached: (reason: string) => void) {
    this.process = process
    this.#onDetached = onDetached
    process.sessions.add(this)
  }

  async detach(): Promise<void> {
    await this.process.idle()
    this.end('application-requested')
  }

  end(reason: string): void {
    if (!this.process.sessions.delete(this)) return
    // The real order varies, and this one gives a wrapper less to go by.
    for (const script of this.scripts) script.destroy()
    this.#onDetached(reason)
  }
}

export interface ProcessFacts {
  pid: number
  name: string
  ppid?: number
  applications?: string[]
  isSuspended?: boolean
}

export class FakeProcess {
  readonly facts: ProcessFacts
  readonly sessions = new Set<FakeSession>()
  readonly #timer: NodeJS.Timeout

  constructor(facts: ProcessFacts) {
    this.facts = facts
    const run = (): void => {
      if (!facts.isSuspended) for (const script of this.scripts) script.tell({ op: 'run' })
    }
    this.#timer = setInterval(run, RUN_MS).unref()
  }

  get scripts(): FakeScript[] {
    return [...this.sessions].flatMap(({ scripts }) => scripts).filter(({ isDestroyed }) => !isDestroyed)
  }

  /** One loop blocks every script in the process. */
  async idle(): Promise<void> {
    await Promise.all(this.scripts.map((script) => script.ask('ping')))
  }

  endSessions(reason: string): void {
    for (const session of this.sessions) session.end(reason)
  }

  exit(): void {
    clearInterval(this.#timer)
    this.endSessions('process-terminated')
  }
}
