import { WatchedApps } from './features/apps/service.ts'
import { BuildService } from './features/builds/service.ts'
import { CrashService } from './features/crashes/service.ts'
import { type DemoServer, DeviceService } from './features/devices/service.ts'
import { Staging } from './features/files/service.ts'
import { FridaService } from './features/frida/service.ts'
import { HealthService } from './features/health/service.ts'
import { LogService } from './features/logs/service.ts'
import { ProfilerService } from './features/profiler/service.ts'
import { SavedFiles } from './features/saved/service.ts'
import { ScreenService } from './features/screen/service.ts'
import { TerminalService } from './features/shell/service.ts'
import { Notes } from './features/timeline/service.ts'
import type { Config } from './kernel/config.ts'
import { Ledger } from './kernel/ledger/ledger.ts'
import { Approvals } from './kernel/policy/approvals.ts'
import { Presence } from './kernel/store/presence.ts'
import { Store } from './kernel/store/store.ts'
import { RunningCalls } from './kernel/work.ts'

export interface ServiceOptions {
  config: Config
  env: NodeJS.ProcessEnv
  demoServer: DemoServer | null
  /** True for a process that stays, false for one that makes a call and exits. */
  staysRunning: boolean
  /** False for a process that must change no device, not even to undo what an earlier one left there. */
  sweepsLeftovers?: boolean
}

/** Everything that procedures work with. Making it starts tracking devices. */
export class Services {
  readonly config: Config
  readonly staysRunning: boolean
  readonly store: Store
  readonly ledger: Ledger
  readonly approvals = new Approvals()
  readonly calls: RunningCalls
  readonly devices: DeviceService
  readonly logs: LogService
  readonly terminals: TerminalService
  readonly builds: BuildService
  readonly staging: Staging
  readonly crashes: CrashService
  readonly watched: WatchedApps
  readonly profiler: ProfilerService
  readonly health: HealthService
  readonly frida: FridaService
  readonly saved: SavedFiles
  readonly screen = new ScreenService()
  readonly notes: Notes
  readonly #presence: Presence

  constructor({ config, env, demoServer, staysRunning, sweepsLeftovers = true }: ServiceOptions) {
    const [store, presence] = [new Store(config.dataDir), new Presence(config.dataDir)]
    this.config = config
    this.staysRunning = staysRunning
    this.store = store
    this.#presence = presence
    this.ledger = new Ledger(config.dataDir, store, presence)
    this.calls = new RunningCalls(presence)
    this.devices = new DeviceService({ config, env, demoServer, staysRunning, store, presence, ledger: this.ledger })
    this.logs = new LogService(config, this.devices, staysRunning)
    this.terminals = new TerminalService(config, this.devices)
    this.builds = new BuildService(config, store)
    this.staging = new Staging(presence)
    const { ledger, devices, logs, builds } = this
    const watched = new WatchedApps(config, ledger, devices)
    this.watched = watched
    const shared = { config, store, devices, logs }
    this.crashes = new CrashService({
      ...{ ...shared, ledger, builds, watched, staysRunning },
      profileOf: (device, name, range) => this.profiler.recent(device, name, range),
    })
    this.profiler = new ProfilerService({
      ...shared,
      presence,
      crashes: this.crashes,
      watched: staysRunning ? watched : null,
    })
    this.health = new HealthService(config, store)
    this.frida = new FridaService(config, env, devices)
    this.notes = new Notes(store)
    this.saved = new SavedFiles(config, presence, logs)
    if (sweepsLeftovers) devices.leftovers.startSweeping()
    if (staysRunning) this.ledger.recover()
  }

  /** Lets go of all that an agent has: its grants, calls, jobs and Frida sessions. `why` is what they end with. */
  async release(callerId: string, why: string): Promise<void> {
    this.approvals.revokeAll(callerId)
    await this.calls.release(callerId, why)
    await this.frida.release(callerId, why)
  }

  async close(): Promise<void> {
    await this.calls.close()
    await Promise.all([this.frida.close(), this.profiler.close(), this.crashes.close(), this.saved.closeAll()])
    await Promise.all([this.terminals.close(), this.logs.close()])
    await this.devices.close()
    await this.ledger.close()
    this.store.close()
    this.#presence.close()
  }
}
