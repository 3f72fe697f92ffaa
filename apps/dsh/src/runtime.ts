import { homedir } from 'node:os'
import { join } from 'node:path'
import { type Config, DroidDeckError, resolveConfig, Services, settingsFrom, toDroidDeckError } from '@droiddeck/core'
import { Simulator } from '@droiddeck/simulator'
import type { Host } from './host.ts'

const SOURCE = "The droiddeck row in the DSH profile's cordis.patch.yml"

/** A relative path starts at DSH's home. `dsh-adb` is where that plugin kept its users' baselines. */
function readConfig(host: Host, row: unknown): Config | DroidDeckError {
  try {
    const home = host.get('dshHomePath')?.() ?? process.env.DSH_HOME ?? join(homedir(), '.dsh')
    const folders = { dataDir: join(home, 'storages', 'droiddeck'), baselineDir: join(home, 'storages', 'dsh-adb') }
    return resolveConfig({ ...folders, ...settingsFrom(row, home) }, process.env, SOURCE)
  } catch (cause) {
    const { code, message } = toDroidDeckError(cause)
    return new DroidDeckError('CONFIG_INVALID', code === 'CONFIG_INVALID' ? message : `${SOURCE}: ${message}`)
  }
}

/** Core inside DSH's process. It starts at its first use, so a headless run that needs no device starts no adb server. */
export class Runtime {
  /** DSH would refuse to boot on a bad config, so the plugin checks its own, and each call reports the fault. */
  readonly config: Config | DroidDeckError
  #started: Promise<{ services: Services; simulator: Simulator }> | null = null
  #isClosed = false

  constructor(host: Host, row: unknown) {
    this.config = readConfig(host, row)
  }

  async services(): Promise<Services> {
    const { config } = this
    if (config instanceof DroidDeckError) throw config
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', 'DroidDeck was reloaded. Call again.')
    this.#started ??= Simulator.start().then((simulator) => ({
      simulator,
      services: new Services({ config, env: process.env, demoServer: simulator.address, staysRunning: true }),
    }))
    return (await this.#started).services
  }

  /** Does nothing if core has not started. */
  async release(callerId: string, why: string): Promise<void> {
    await (await this.#started)?.services.release(callerId, why)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    const started = await this.#started
    await started?.services.close().finally(() => started.simulator.close())
  }
}
