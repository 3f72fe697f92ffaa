import type { Store } from '../../kernel/store/store.ts'
import type { BuildService } from '../builds/service.ts'
import type { Device, DeviceService } from '../devices/service.ts'
import type { DeviceLog, LogService } from '../logs/service.ts'
import type { CrashParts } from './enricher.ts'
import { CrashHistory, type CrashRow } from './history.ts'
import { type StoredCrash, storedCrash } from './issues.ts'
import { Mappings } from './mappings.ts'
import { CrashWatcher } from './watcher.ts'

export { listWatches } from './coverage.ts'
export { headline } from './describe.ts'
export { CrashHistory } from './history.ts'
export type { StoredCrash } from './issues.ts'
export { Mappings, readMapping, whyForeign } from './mappings.ts'
export { type CrashScan, killsInUse, scanCrashes, surveyDropbox } from './scan.ts'
export { AFTER_MS, BEFORE_MS, readStory, saveStory, worthTelling } from './story.ts'

const MAX_RECENT = 10

type CrashInTime = Pick<CrashRow, 'id' | 'time' | 'process' | 'pid' | 'logTime'> & { issue: string; title: string }

interface CrashServiceOptions extends Omit<CrashParts, 'history' | 'mappings'> {
  store: Store
  devices: DeviceService
  logs: LogService
  builds: BuildService
  /** In a process that stays, every log that is read is watched. Otherwise only a crash tool starts that. */
  staysRunning: boolean
}

export class CrashService {
  readonly history: CrashHistory
  readonly mappings: Mappings
  readonly #options: CrashServiceOptions
  readonly #parts: CrashParts
  readonly #watchers = new Map<DeviceLog, CrashWatcher>()
  readonly #stopListening: () => void

  constructor(options: CrashServiceOptions) {
    const { config, store, ledger, logs, builds, watched, profileOf, staysRunning } = options
    this.#options = options
    this.history = new CrashHistory(store)
    this.mappings = new Mappings(this.history, config.dataDir, (name) => builds.vault.mappingsOf(name))
    this.#parts = { config, ledger, history: this.history, mappings: this.mappings, watched, profileOf }
    this.#stopListening = logs.changes.listen(() => {
      for (const [log, watcher] of this.#watchers) {
        if (logs.all.includes(log)) continue
        this.#watchers.delete(log)
        void watcher.close()
      }
      if (staysRunning) for (const log of logs.all) this.#watch(log)
    })
  }

  /** It sees crashes only while something holds the device's log. */
  watcherOf(device: Device): CrashWatcher {
    return this.#watch(this.#options.logs.of(device))
  }

  /** The crashes in a stretch of the device's time, of one app or of all. The latest 5,000 at most, the newest first. */
  between(deviceKey: number, name: string | null, from: number, to: number): CrashInTime[] {
    return this.history.store.all(
      `SELECT crashes.id, issue, time, title, process, pid, logTime
       FROM crashes INDEXED BY crashesByTime CROSS JOIN issues ON issue = issues.id
       WHERE deviceKey = :deviceKey AND time BETWEEN :from AND :to AND (:name IS NULL OR crashes.package = :name)
       ORDER BY time DESC LIMIT 5000`,
      { deviceKey, name, from, to },
    )
  }

  /** Those from a time on, once the log has been read up to now. No caller counts as having been told of them. */
  async since(device: Device, time: number, signal: AbortSignal): Promise<StoredCrash[]> {
    const { logs, devices } = this.#options
    const watcher = this.watcherOf(device)
    await logs.of(device).caughtUp(signal)
    await watcher.settled(signal)
    return this.between(devices.historyKey(device) ?? -1, null, time, Number.MAX_SAFE_INTEGER)
      .slice(0, MAX_RECENT)
      .flatMap(({ id }) => this.history.row(id) ?? [])
      .map((row) => storedCrash(this.history, row))
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.close()))
  }

  #watch(log: DeviceLog): CrashWatcher {
    const watcher =
      this.#watchers.get(log) ?? new CrashWatcher(log, () => this.#options.devices.historyKey(log.device), this.#parts)
    this.#watchers.set(log, watcher)
    return watcher
  }
}
