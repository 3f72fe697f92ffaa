import { setTimeout as sleep } from 'node:timers/promises'
import {
  AdbError,
  AdbServer,
  findAdb,
  findServerProcess,
  formatAddress,
  isOnThisMachine,
  isTimeout,
  type ListedTransport,
  type ServerAddress,
  startAdbServer,
  withDeadline,
} from '@droiddeck/adb'
import { Task } from '../../../kernel/async/task.ts'
import { type DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'

const FIRST_LIST_TIMEOUT_MS = 4000
const START_TIMEOUT_MS = 20_000
const RETRY_MS = 1000
/** An adb that fails to start is not run again every second. */
const START_RETRY_MS = 10_000

export interface ServerOptions {
  /** What follows `@` in a serial that two servers list. */
  name: string
  address: ServerAddress
  simulated: boolean
  /** Set for the local server, which is started when it is down. */
  starter?: { adbPath: string | null; env: NodeJS.ProcessEnv }
  /** Servers that take its place, one at each failure. */
  successors?: Iterator<ServerAddress, void>
}

/** Follows one adb server's device list, through the server's restarts. */
export class ServerLink {
  readonly name: string
  readonly simulated: boolean
  client: AdbServer
  state: 'connecting' | 'up' | 'down' = 'connecting'
  problem: DroidDeckError | null = null
  listed: readonly ListedTransport[] = []
  unreadableRows = 0
  readonly #starter: ServerOptions['starter']
  readonly #successors: ServerOptions['successors']
  readonly #onChange: () => void
  readonly #task: Task
  /** How many times tracking has begun. */
  #sessions = 0
  #startFailure: { error: unknown; at: number } | null = null

  constructor({ name, address, simulated, starter, successors }: ServerOptions, onChange: () => void) {
    this.name = name
    this.simulated = simulated
    this.client = new AdbServer(address)
    this.#starter = isOnThisMachine(address) ? starter : undefined
    this.#successors = successors
    this.#onChange = onChange
    this.#task = new Task((signal) => this.#follow(signal))
  }

  get address(): string {
    return formatAddress(this.client.address)
  }

  /** Ends a local server that takes connections and answers none, and waits for the one that replaces it. */
  async restartIfHung(signal: AbortSignal): Promise<boolean> {
    const limit = { milliseconds: FIRST_LIST_TIMEOUT_MS, signals: [signal] }
    const isHung = await withDeadline(limit, (limited) => this.client.ping(limited)).then(() => false, isTimeout)
    signal.throwIfAborted()
    if (!isHung) return false
    // Without an adb to start another, ending it would only make things worse.
    const pid =
      this.#starter &&
      (await findAdb(this.#starter.adbPath, this.#starter.env)) &&
      (await findServerProcess(this.client.address))
    if (!pid) throw new AdbError('ADB_UNAVAILABLE', messages.serverHangs({ address: this.address }))
    const before = this.#sessions
    process.kill(pid, 'SIGKILL')
    while (this.#sessions === before) await sleep(50, null, { signal })
    return true
  }

  close(): Promise<void> {
    return this.#task.stop()
  }

  async #follow(signal: AbortSignal): Promise<never> {
    for (;;) {
      try {
        await this.#track(signal).catch(async (error: unknown) => {
          if (this.state === 'up' || !nobodyListens(error)) throw error
          await this.#start(error, signal)
          await this.#track(signal)
        })
      } catch (error) {
        signal.throwIfAborted()
        const successor = this.#successors?.next().value
        if (successor) {
          this.client = new AdbServer(successor)
          this.state = 'connecting'
          this.listed = []
          this.#onChange()
          continue
        }
        const problem = toDroidDeckError(error)
        const hasChanged = problem.message !== this.problem?.message
        this.state = 'down'
        this.problem = problem
        this.listed = []
        this.unreadableRows = 0
        if (hasChanged) this.#onChange()
      }
      await sleep(RETRY_MS, null, { signal })
    }
  }

  async #track(signal: AbortSignal): Promise<void> {
    const silence = new AbortController()
    const timer = setTimeout(() => {
      silence.abort(new AdbError('ADB_UNAVAILABLE', messages.serverSilent({ address: this.address })))
    }, FIRST_LIST_TIMEOUT_MS)
    try {
      for await (const list of this.client.trackDevices(AbortSignal.any([signal, silence.signal]))) {
        clearTimeout(timer)
        if (this.state !== 'up') this.#sessions++
        this.state = 'up'
        this.problem = null
        this.listed = list.transports
        this.unreadableRows = list.unreadable
        this.#onChange()
      }
    } finally {
      clearTimeout(timer)
    }
  }

  async #start(unreachable: unknown, signal: AbortSignal): Promise<void> {
    if (!this.#starter) throw unreachable
    const { adbPath, env } = this.#starter
    const adb = await findAdb(adbPath, env)
    if (this.#startFailure && Date.now() - this.#startFailure.at < START_RETRY_MS) throw this.#startFailure.error
    const message = messages.serverStartLate({ adb })
    try {
      await withDeadline({ milliseconds: START_TIMEOUT_MS, message, signals: [signal] }, (limited) =>
        startAdbServer(adb, this.client.address, env, limited),
      )
    } catch (error) {
      this.#startFailure = { error, at: Date.now() }
      throw error
    }
  }
}

function nobodyListens(error: unknown): boolean {
  const code = ((error as Error).cause as NodeJS.ErrnoException | null | undefined)?.code
  return code === 'ECONNREFUSED' || code === 'ENOENT'
}
