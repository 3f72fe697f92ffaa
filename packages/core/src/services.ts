import { setMaxListeners } from 'node:events'
import type { ServerAddress } from '@droiddeck/adb'
import { DeviceService } from './features/devices/service.ts'
import { LogService } from './features/logs/service.ts'
import { TerminalService } from './features/shell/service.ts'
import type { Config } from './kernel/config.ts'
import { DroidDeckError } from './kernel/error.ts'

export interface ServiceOptions {
  config: Config
  env: NodeJS.ProcessEnv
  /** Where the demo device's adb server listens. */
  demoServer: ServerAddress | null
  /** True for a process that stays, false for one that makes a call and exits. */
  staysRunning: boolean
}

/** Everything that procedures work with. Making it starts tracking devices. */
export class Services {
  readonly config: Config
  readonly staysRunning: boolean
  readonly devices: DeviceService
  readonly logs: LogService
  readonly terminals: TerminalService
  readonly #closing = new AbortController()
  readonly #calls = new Set<Promise<unknown>>()

  constructor({ config, env, demoServer, staysRunning }: ServiceOptions) {
    setMaxListeners(0, this.#closing.signal)
    this.config = config
    this.staysRunning = staysRunning
    this.devices = new DeviceService(config, env, demoServer)
    this.logs = new LogService(config, this.devices, staysRunning)
    this.terminals = new TerminalService(config, this.devices)
  }

  /** Runs a call that `close` cancels and waits for, so that it can stop what it started on a device. */
  async during<Result>(call: (closing: AbortSignal) => Promise<Result>): Promise<Result> {
    const running = call(this.#closing.signal)
    this.#calls.add(running)
    return running.finally(() => this.#calls.delete(running))
  }

  async close(): Promise<void> {
    this.#closing.abort(new DroidDeckError('CANCELLED', 'DroidDeck was stopped during the call.'))
    await Promise.allSettled(this.#calls)
    await Promise.all([this.terminals.close(), this.logs.close()])
    await this.devices.close()
  }
}
