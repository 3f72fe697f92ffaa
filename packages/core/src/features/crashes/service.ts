import { crashOf } from '@droiddeck/android'
import type { Store } from '../../kernel/store/store.ts'
import type { BuildService } from '../builds/index.ts'
import type { Device, DeviceService } from '../devices/index.ts'
import { type DeviceLog, type LoggedCrash, type LogService, seqOfStoredCrash } from '../logs/index.ts'
import type { CrashParts } from './enricher.ts'
import { CrashHistory, type CrashRow } from './history.ts'
import { type StoredCrash, storedCrash } from './issues.ts'
import { Mappings } from './mappings.ts'
import { CrashWatcher } from './watcher.ts'

const MAX_RECENT = 10
/** As SQLite writes it. */
const NO_LIMIT = -1

type CrashInTime = Pick<CrashRow, 'id' | 'time' | 'occurredAt' | 'bootId' | 'process' | 'pid' | 'logTime'> & {
  issue: string
  title: string
}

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

  /** The crashes with a stamp in this stretch, of one app or of all. The newest first. */
  between(deviceKey: number, name: string | null, from: number, to: number): CrashInTime[] {
    return this.#select('crashesByTime', 'time', { deviceKey, name, from, to, limit: NO_LIMIT })
  }

  /** As `between`, for a stretch of this computer's time, which no other boot shares. */
  occurredBetween(deviceKey: number, name: string | null, from: number, to: number, limit = NO_LIMIT): CrashInTime[] {
    return this.#select('crashesInOrder', 'occurredAt', { deviceKey, name, from, to, limit })
  }

  /** The latest of those from a time of this computer's on, once the log has been read up to now. No caller counts as told of them. */
  async since(device: Device, time: number, signal: AbortSignal): Promise<{ latest: StoredCrash[]; total: number }> {
    const { logs, devices } = this.#options
    const watcher = this.watcherOf(device)
    await logs.of(device).caughtUp(signal)
    await logs.of(device).confirmed(signal)
    await watcher.settled(signal)
    watcher.checkNoneUnstored(({ first }) => first.loggedAt >= time)
    const all = this.occurredBetween(devices.historyKey(device) ?? -1, null, time, Number.MAX_SAFE_INTEGER)
    const latest = all
      .slice(0, MAX_RECENT)
      .flatMap(({ id }) => this.history.row(id) ?? [])
      .map((row) => storedCrash(this.history, row))
    return { latest, total: all.length }
  }

  /** A crash that was logged without its trace, with the trace if dropbox gives that within a few seconds. */
  async withTrace(device: Device, logged: LoggedCrash, signal: AbortSignal): Promise<LoggedCrash> {
    const { logs, devices } = this.#options
    const log = logs.of(device)
    await this.watcherOf(device).settled(signal)
    const seq = log.ring.seqOf(logged.cursor)
    const stamp = log.ring.timeAt(seq) ?? 0
    const stored = this.between(devices.historyKey(device) ?? -1, null, stamp, stamp).find(
      (crash) => seqOfStoredCrash(log, crash) === seq,
    )
    const row = stored && this.history.row(stored.id)
    return row
      ? { ...crashOf({ ...row, text: this.history.text(row.trace) }, logged.time), cursor: logged.cursor }
      : logged
  }

  async close(): Promise<void> {
    this.#stopListening()
    await Promise.all([...this.#watchers.values()].map((watcher) => watcher.close()))
  }

  #select(index: string, clock: 'time' | 'occurredAt', values: Record<string, string | number | null>): CrashInTime[] {
    return this.history.store.all(
      `SELECT crashes.id, issue, time, occurredAt, bootId, title, process, pid, logTime
       FROM crashes INDEXED BY ${index} CROSS JOIN issues ON issue = issues.id
       WHERE deviceKey = :deviceKey AND ${clock} BETWEEN :from AND :to AND (:name IS NULL OR crashes.package = :name)
       ORDER BY ${clock} DESC, crashes.id DESC LIMIT :limit`,
      values,
    )
  }

  #watch(log: DeviceLog): CrashWatcher {
    const watcher =
      this.#watchers.get(log) ?? new CrashWatcher(log, () => this.#options.devices.historyKey(log.device), this.#parts)
    this.#watchers.set(log, watcher)
    return watcher
  }
}
