import { homedir } from 'node:os'
import { join } from 'node:path'
import {
  type Config,
  DroidDeckError,
  type FridaConfig,
  fridaSettingsSchema,
  knownKeys,
  monitorDevices,
  resolveConfig,
  type Services,
  settingsFrom,
  startServices,
  toDroidDeckError,
} from '@droiddeck/core'
import { type Message, sentences, verbatim } from '@droiddeck/messages'
import { DemoServer } from '@droiddeck/simulator/demo-server'
import manifest from '../../../package.json' with { type: 'json' }
import { fridaRow, onFridaRow } from './frida-row.ts'
import type { Host } from './host.ts'
import { messages } from './messages.ts'

const SOURCE = "The droiddeck row in the DSH profile's cordis.patch.yml"

/** A relative path starts there. */
export const homeOf = (host: Host): string =>
  host.get('dshHomePath')?.() ?? process.env.DSH_HOME ?? join(homedir(), '.dsh')

/** `dsh-adb` is where that plugin kept its users' baselines. */
function readConfig(host: Host, row: unknown): Config | DroidDeckError {
  try {
    const home = homeOf(host)
    const folders = { dataDir: join(home, 'storages', 'droiddeck'), baselineDir: join(home, 'storages', 'dsh-adb') }
    return resolveConfig({ ...folders, ...settingsFrom(row, home) }, process.env, SOURCE)
  } catch (cause) {
    const { code, message } = toDroidDeckError(cause)
    return new DroidDeckError('CONFIG_INVALID', verbatim(code === 'CONFIG_INVALID' ? message : `${SOURCE}: ${message}`))
  }
}

/** A fault in it leaves the adb tools working. */
function readFridaConfig(host: Host, row: unknown, { frida }: Config): FridaConfig | DroidDeckError {
  const { config, disabled } = fridaRow()
  const invalid = (fault: Message): DroidDeckError =>
    new DroidDeckError('CONFIG_INVALID', messages.fridaRowInvalid({ fault }))
  if (disabled) return new DroidDeckError('POLICY_DENIED', messages.fridaRowDisabled())
  if (config === undefined || config === null) return frida
  if (Object(row).frida) return invalid(messages.twoFridaBlocks())
  try {
    return fridaSettingsSchema.parse(settingsFrom(config, homeOf(host)))
  } catch (cause) {
    return invalid(sentences(toDroidDeckError(cause).wording, ...knownKeys(cause, fridaSettingsSchema)))
  }
}

/** Core inside DSH's process. It starts at its first use, so a headless run that needs no device starts no adb server. */
export class Runtime {
  /** DSH would refuse to boot on a bad config, so the plugin checks its own, and each call reports the fault. */
  readonly config: Config | DroidDeckError
  #services: Services | null = null
  readonly #demoServer = new DemoServer()
  readonly #host: Host
  readonly #row: unknown
  #stopListening: (() => void) | null = null
  #isClosed = false

  constructor(host: Host, row: unknown) {
    this.#host = host
    this.#row = row
    this.config = readConfig(host, row)
  }

  async services(): Promise<Services> {
    const { config } = this
    if (config instanceof DroidDeckError) throw config
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', messages.reloaded())
    this.#services ??= this.#start(config)
    return this.#services
  }

  /** Does nothing if core has not started. */
  async release(callerId: string, why: Message): Promise<void> {
    await this.#services?.release(callerId, why)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    this.#stopListening?.()
    await this.#services?.close().finally(() => this.#demoServer.close())
  }

  #start(config: Config): Services {
    const services = startServices({
      config,
      env: process.env,
      demoServer: this.#demoServer,
      staysRunning: true,
      version: manifest.version,
    })
    monitorDevices(services)
    const configure = (): void => services.frida.configure(readFridaConfig(this.#host, this.#row, config))
    this.#stopListening = onFridaRow(configure)
    configure()
    return services
  }
}
