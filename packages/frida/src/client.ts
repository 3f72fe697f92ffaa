import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process'
import { readFile } from 'node:fs/promises'
import { createInterface } from 'node:readline'
import { type Message, type Text, verbatim } from '@droiddeck/messages'
import { assetPath } from './assets.ts'
import { diagnose, FridaError } from './error.ts'
import { lineOf, parseWorkerLine } from './lines.ts'
import { messages } from './messages.ts'
import type { Notice, Operation, Operations, Reply, Request, WorkerOptions } from './protocol.ts'
import { hidden, hiddenAtEnd, hiddenWithin, type Secrets } from './secrets.ts'

const BEATS = 10
/** Python and the binding may take long to load on a phone. */
const START_MS = 60_000
/** The worker's own steps of closing add up to less. */
const EXIT_MS = 35_000
const STDERR_CHARS = 500
/** These end at once when they are cancelled, unless Frida's own thread is stuck. */
const LOOKUPS: readonly Operation[] = ['probe', 'processes', 'applications']

interface WorkerSetup extends WorkerOptions {
  /** null for the Node worker. */
  python: string | null
  env: NodeJS.ProcessEnv
  secrets: Secrets
  /** After so long without an answer, the worker is killed. */
  hangMs: number
  /** Frida queues without bound the events that the worker is too slow to take. Past this, the worker is closed. */
  maxResidentMb: number
  onNotice(notice: Notice): void
}

interface Pending {
  op: Operation
  resolve(result: never): void
  reject(error: unknown): void
  /** Beats since it was cancelled. */
  overdue?: number
}

/** One worker process, from its start to its end. */
export class FridaWorker {
  /** Frida's version. It rejects with FRIDA_UNAVAILABLE if Frida cannot be loaded. */
  readonly ready: Promise<string>
  /** Why the worker ended. */
  readonly ended: Promise<Message>
  readonly #setup: WorkerSetup
  readonly #child: ChildProcessWithoutNullStreams
  readonly #pending = new Map<number, Pending>()
  readonly #ready = Promise.withResolvers<string>()
  #version: string | null = null
  #lastId = 0
  #silentBeats = 0
  #stderr = ''
  #whyEnded: Message | null = null
  #isOver = false

  constructor(setup: WorkerSetup) {
    const { python, env, modulePath, eventBufferSize, maxEventDataBytes, maxResultBytes } = setup
    const options = JSON.stringify({
      modulePath,
      eventBufferSize,
      maxEventDataBytes,
      maxResultBytes,
    } satisfies WorkerOptions)
    // Under a flood of events, V8's young generation would grow by 100 MB.
    const program = python
      ? ['-B', assetPath('python/worker.py')]
      : ['--max-semi-space-size=4', assetPath('worker.mjs')]
    this.#setup = setup
    // Frida's loader also looks in the working folder. In a group of its own, the worker outlives a Ctrl-C to clean up.
    const child = spawn(python ?? process.execPath, [...program, options], {
      cwd: assetPath(''),
      env,
      detached: true,
      windowsHide: true,
    })
    this.#child = child
    this.ready = this.#ready.promise
    this.ready.catch(() => null)
    child.stdin.on('error', () => undefined)
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.#stderr = (this.#stderr + text).slice(-4 * STDERR_CHARS)
    })
    createInterface({ input: child.stdout }).on('line', (line) => this.#take(line))
    const heartbeat = setInterval(() => this.#beat(), setup.hangMs / BEATS).unref()
    this.ended = new Promise<Message>((resolve) => {
      child.on('error', ({ message }) => resolve(messages.spawnFailed({ reason: message })))
      child.on('close', (code, signal) =>
        resolve(this.#whyEnded ?? this.#describeExit(signal ?? messages.exitCode({ code: String(code) }))),
      )
      // Something that the worker started may hold its pipes open.
      child.on('exit', () =>
        setTimeout(() => [child.stdout, child.stderr].map((stream) => stream.destroy()), 200).unref(),
      )
    }).then((why) => {
      clearInterval(heartbeat)
      this.#isOver = true
      this.#ready.reject(new FridaError('FRIDA_UNAVAILABLE', messages.notStarted({ why })))
      const error = new FridaError('FRIDA_FAILED', messages.endedDuringCall({ why }))
      for (const { reject } of this.#pending.values()) reject(error)
      return why
    })
  }

  get pid(): number | undefined {
    return this.#child.pid
  }

  request<Op extends Operation>(op: Op, args: Operations[Op][0], signal: AbortSignal): Promise<Operations[Op][1]> {
    if (signal.aborted) return Promise.reject(signal.reason)
    if (this.#isOver) return Promise.reject(new FridaError('HANDLE_ENDED', messages.hasEnded()))
    const { promise, resolve, reject } = Promise.withResolvers<Operations[Op][1]>()
    const id = ++this.#lastId
    const pending: Pending = { op, resolve, reject }
    const cancel = (): void => {
      if (LOOKUPS.includes(op)) pending.overdue = 0
      else this.#pending.delete(id)
      this.#send({ cancel: id })
      reject(signal.reason)
    }
    this.#pending.set(id, pending)
    signal.addEventListener('abort', cancel)
    this.#send({ id, op, args })
    return promise.finally(() => signal.removeEventListener('abort', cancel))
  }

  /** Waits until the worker has released everything. */
  async close(): Promise<void> {
    this.#whyEnded ??= messages.closed()
    this.#child.stdin.end()
    const timer = setTimeout(() => this.#child.kill('SIGKILL'), this.#version ? EXIT_MS : 0)
    await this.ended
    clearTimeout(timer)
  }

  #send(request: Request): void {
    if (this.#child.stdin.writable) this.#child.stdin.write(lineOf(request))
  }

  /** Beats are counted, and not time, so that a computer that has slept does not take its worker for hung. */
  #beat(): void {
    if (!this.#child.stdin.writable) return
    void this.#checkMemory()
    const limit = this.#version ? BEATS : (BEATS * START_MS) / this.#setup.hangMs
    const overdue = [...this.#pending.values()].map((pending) =>
      pending.overdue === undefined ? 0 : ++pending.overdue,
    )
    if (Math.max(++this.#silentBeats, ...overdue) <= limit) this.#send({ id: 0, op: 'ping', args: {} })
    else {
      this.#whyEnded ??= messages.hung()
      this.#child.kill('SIGKILL')
    }
  }

  async #checkMemory(): Promise<void> {
    // Only Linux has this file. Elsewhere memory is not limited.
    const status = await readFile(`/proc/${this.pid}/status`, 'utf8').catch(() => '')
    const { maxResidentMb } = this.#setup
    if (Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0) <= maxResidentMb * 1024) return
    this.#whyEnded ??= messages.tookTooMuchMemory({ megabytes: maxResidentMb })
    await this.close()
  }

  #describeExit(how: Text): Message {
    const output = this.#hiddenInError(this.#stderr).trim().slice(-STDERR_CHARS)
    return output ? messages.diedAfterPrinting({ how, output }) : messages.died({ how })
  }

  #hiddenInError(text: string): string {
    const { everywhere, inErrors } = this.#setup.secrets
    return hidden(text, [...everywhere, ...inErrors])
  }

  #take(line: string): void {
    const message = parseWorkerLine(line)
    if (!message) return
    this.#silentBeats = 0
    if ('notice' in message) this.#notice(message)
    else this.#reply(message)
  }

  #reply(message: Reply): void {
    const pending = this.#pending.get(message.id)
    this.#pending.delete(message.id)
    if ('error' in message)
      pending?.reject(
        diagnose(message.error, this.#version ?? '', (text) => this.#hiddenInError(text), this.#setup.maxResultBytes),
      )
    else {
      const { everywhere } = this.#setup.secrets
      pending?.resolve((pending.op === 'call' ? hiddenWithin(message.result, everywhere) : message.result) as never)
    }
  }

  #notice(notice: Notice): void {
    const { onNotice, secrets } = this.#setup
    if (notice.notice === 'ready') {
      this.#version = notice.version
      this.#ready.resolve(notice.version)
    } else if (notice.notice === 'unavailable') {
      this.#ready.reject(
        new FridaError(
          'FRIDA_UNAVAILABLE',
          verbatim(`${notice.message.split('\n')[0]?.replace(/\.? ?(Tried:)?$/, '')}.`),
        ),
      )
    } else if (notice.notice === 'events') {
      for (const event of notice.events) {
        const payload = hiddenWithin(event.payload, secrets.everywhere)
        event.payload =
          event.truncated && typeof payload === 'string' ? hiddenAtEnd(payload, secrets.everywhere) : payload
      }
    } else if (notice.notice === 'detached') notice.crash &&= hidden(notice.crash, secrets.everywhere)
    onNotice(notice)
  }
}
