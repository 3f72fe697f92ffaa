// The worker that is in use, and the devices behind it.
import { withDeadline } from '@droiddeck/adb'
import { type DeviceSpec, FridaWorker, type Notice, type Operation, type Operations } from '@droiddeck/frida'
import { unlessAborted } from '../../kernel/async/task.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { FridaConfig } from '../../settings/frida.ts'
import { findAlias, type Surroundings, secretsOf, specOf, tokenVariables } from './aliases.ts'
import { installedFrida, mendAdvice } from './install.ts'

const MAX_RESULT_BYTES = 4 * 1024 * 1024
export const MAX_WORKER_MB = 1024
const HANG_MS = 10_000
/** Frida itself waits for ever on a port that accepts and says nothing. */
const FIRST_ANSWER_MS = 8000

const LATE: Partial<Record<Operation, string>> = {
  probe: 'frida-server may be stuck, or something else may be listening in its place.',
  load: 'The script, or another in that process, may be in a loop. This one was unloaded.',
  call: 'The export may still be running, or never answer. Closing the script stops it (frida_close).',
}

/** A device that has just answered. */
export interface Reached {
  alias: string
  device: DeviceSpec
  worker: FridaWorker
  version: string
  /** Frida's, which may hold a serial or an address. */
  id: string
  access: string | null
  os: string | null
}

interface Listeners {
  onNotice(notice: Notice): void
  onEnded(worker: FridaWorker, why: string): void
}

export class FridaLink {
  readonly config: FridaConfig
  readonly #surroundings: Surroundings
  readonly #listeners: Listeners
  #worker: FridaWorker | null = null
  #isClosed = false

  constructor(config: FridaConfig, surroundings: Surroundings, listeners: Listeners) {
    this.config = config
    this.#surroundings = surroundings
    this.#listeners = listeners
  }

  /** Starts one if there is none, so a Frida that has been installed meanwhile is found. */
  async worker(signal: AbortSignal): Promise<{ worker: FridaWorker; version: string }> {
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', 'DroidDeck was reloaded or stopped.')
    const worker = this.#worker ?? this.#start()
    try {
      return { worker, version: await unlessAborted(worker.ready, signal) }
    } catch (cause) {
      signal.throwIfAborted()
      await worker.close()
      const advice = mendAdvice(this.config, this.#surroundings.config.dataDir)
      throw new DroidDeckError(
        'FRIDA_UNAVAILABLE',
        `Frida cannot be loaded. ${toDroidDeckError(cause).message}\n${advice}`,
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
    const message = `Frida gave no answer in ${milliseconds} ms. ${LATE[op] ?? 'Check the device (frida_list_devices).'}`
    return withDeadline({ milliseconds, message, signals: [signal] }, (limited) => worker.request(op, args, limited))
  }

  async reach(wanted: string | undefined, defaultSerial: string | null, signal: AbortSignal): Promise<Reached> {
    const configured = findAlias(this.config, wanted)
    const { worker, version } = await this.worker(signal)
    const { operationTimeoutMs } = this.config
    const deadline = { milliseconds: operationTimeoutMs, message: 'adb did not answer.', signals: [signal] }
    const device = await withDeadline(deadline, (limited) =>
      specOf(this.#surroundings, configured, defaultSerial, limited),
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
    const { config, env } = this.#surroundings
    // Windows finds a variable by its name in any case.
    const tokens = tokenVariables(frida).map((name) => name.toUpperCase())
    const worker = new FridaWorker({
      python: frida.backend === 'python' ? frida.pythonExecutable : null,
      modulePath: frida.modulePath ?? installedFrida(config.dataDir),
      // A program that is spawned on this computer inherits it.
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
