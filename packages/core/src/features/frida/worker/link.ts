// The worker that is in use, and the devices behind it.

import { withDeadline } from '@droiddeck/adb'
import { type DeviceSpec, FridaWorker, type Notice, type Operation, type Operations } from '@droiddeck/frida'
import { lines, type Message, sentences } from '@droiddeck/messages'
import { unlessAborted } from '../../../kernel/async/task.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { FridaConfig } from '../../../settings/frida.ts'
import { messages } from '../messages.ts'
import { type FridaEnvironment, findAlias, secretsOf, specOf, tokenVariables } from './aliases.ts'
import { installedFrida, mendAdvice } from './install.ts'
import { HANG_MS, MAX_RESULT_BYTES, MAX_WORKER_MB } from './limits.ts'

/** Frida itself waits for ever on a port that accepts and says nothing. */
const FIRST_ANSWER_MS = 8000

const TIMEOUT_ADVICE: Partial<Record<Operation, Message>> = {
  probe: messages.lateProbe(),
  load: messages.lateLoad(),
  call: messages.lateCall(),
}

/** A device that has just answered. */
export interface FridaConnection {
  alias: string
  device: DeviceSpec
  worker: FridaWorker
  version: string
  /** Frida's id for the device, which may hold a serial or an address. */
  id: string
  access: string | null
  os: string | null
}

interface Listeners {
  onNotice(notice: Notice): void
  onEnded(worker: FridaWorker, why: Message): void
}

export class FridaLink {
  readonly config: FridaConfig
  readonly #environment: FridaEnvironment
  readonly #listeners: Listeners
  #worker: FridaWorker | null = null
  #isClosed = false

  constructor(config: FridaConfig, environment: FridaEnvironment, listeners: Listeners) {
    this.config = config
    this.#environment = environment
    this.#listeners = listeners
  }

  /** Starts a worker if there is none, so a Frida that has been installed meanwhile is found. */
  async worker(signal: AbortSignal): Promise<{ worker: FridaWorker; version: string }> {
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', messages.stopped())
    const worker = this.#worker ?? this.#start()
    try {
      return { worker, version: await unlessAborted(worker.ready, signal) }
    } catch (cause) {
      signal.throwIfAborted()
      await worker.close()
      const advice = mendAdvice(this.config, this.#environment.config.dataDir)
      throw new DroidDeckError(
        'FRIDA_UNAVAILABLE',
        lines(messages.cannotLoad({ reason: toDroidDeckError(cause).wording }), advice),
      )
    }
  }

  ask<Op extends Operation>(
    worker: FridaWorker,
    op: Op,
    args: Operations[Op][0],
    signal: AbortSignal | undefined,
    milliseconds = this.config.operationTimeoutMs,
  ): Promise<Operations[Op][1]> {
    const message = sentences(messages.late({ milliseconds }), TIMEOUT_ADVICE[op] ?? messages.lateAdvice())
    return withDeadline({ milliseconds, message, signals: [signal] }, (limited) => worker.request(op, args, limited))
  }

  async connect(
    wanted: string | undefined,
    defaultSerial: string | null,
    signal: AbortSignal,
  ): Promise<FridaConnection> {
    const configured = findAlias(this.config, wanted)
    const { worker, version } = await this.worker(signal)
    const { operationTimeoutMs } = this.config
    const deadline = { milliseconds: operationTimeoutMs, message: messages.adbLate(), signals: [signal] }
    const device = await withDeadline(deadline, (limited) =>
      specOf(this.#environment, configured, defaultSerial, limited),
    )
    const limitMs = Math.min(operationTimeoutMs, device.waitMs + FIRST_ANSWER_MS)
    return {
      alias: configured.alias,
      device,
      worker,
      version,
      ...(await this.ask(worker, 'probe', { device }, signal, limitMs)),
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await this.#worker?.close()
  }

  #start(): FridaWorker {
    const { config: frida } = this
    const { config, env } = this.#environment
    // Windows finds a variable by its name in any case.
    const tokens = tokenVariables(frida).map((name) => name.toUpperCase())
    const worker = new FridaWorker({
      python: frida.backend === 'python' ? frida.pythonExecutable : null,
      modulePath: frida.modulePath ?? installedFrida(config.dataDir),
      // A program that is spawned on this computer inherits the worker's environment.
      env: Object.fromEntries(Object.entries(env).filter(([name]) => !tokens.includes(name.toUpperCase()))),
      secrets: secretsOf(frida, env),
      hangMs: Math.min(HANG_MS, Math.max(3000, frida.operationTimeoutMs)),
      maxResidentMb: MAX_WORKER_MB,
      eventBufferSize: frida.eventBufferSize,
      maxEventDataBytes: frida.maxEventDataBytes,
      maxResultBytes: MAX_RESULT_BYTES,
      onNotice: this.#listeners.onNotice,
    })
    this.#worker = worker
    void worker.ended.then((why) => {
      if (this.#worker === worker) this.#worker = null
      this.#listeners.onEnded(worker, why)
    })
    return worker
  }
}
