// Adds to a stored crash what takes time to find out: the app's build, its original names, the screen and the story.
import { setTimeout as sleep } from 'node:timers/promises'
import { attempt } from '@droiddeck/adb'
import { PACKAGE_NAME } from '@droiddeck/android'
import type { Ledger } from '../../kernel/ledger/ledger.ts'
import type { Config } from '../../settings/settings.ts'
import { readPackage, type WatchedApps } from '../apps/index.ts'
import { hashOnDevice, installedApks } from '../builds/index.ts'
import type { Device } from '../devices/index.ts'
import { type DeviceLog, excerptOf } from '../logs/index.ts'
import type { Profile } from '../profiler/index.ts'
import { takePreview } from '../screen/index.ts'
import type { AppBuild, CrashHistory, CrashRow } from './history.ts'
import type { Mappings } from './mappings.ts'
import { AFTER_MS, BEFORE_MS, saveStory, wantsStory, wasInFront, worthTelling } from './story.ts'

/** After this, the screen has nothing to do with the crash. It also spaces out the screenshots of a crash loop. */
const FRESH_MS = 10_000
const CLOCK_ERROR_MS = 1000
const OPERATIONS_MS = 10 * 60_000
const STORY_OPERATIONS = 20

export interface CrashParts {
  config: Config
  history: CrashHistory
  mappings: Mappings
  ledger: Ledger
  watched: WatchedApps
  /** null for an app that is not being sampled. */
  profileOf(device: Device, name: string, range: { from: number; to: number }): Profile | null
}

export class Enricher {
  readonly #log: DeviceLog
  readonly #parts: CrashParts
  /** By package and time of installation, since hashing an APK on the device takes seconds. */
  readonly #builds = new Map<string, string>()
  readonly #screens = new Map<number, Promise<Buffer | null>>()
  #lastScreenAt = Number.NEGATIVE_INFINITY

  constructor(log: DeviceLog, parts: CrashParts) {
    this.#log = log
    this.#parts = parts
  }

  /** Call it as soon as crashes are known. */
  captureScreen(rows: readonly CrashRow[], signal: AbortSignal): void {
    if (performance.now() - this.#lastScreenAt < FRESH_MS) return
    const row = rows.findLast((one) => Date.now() - one.occurredAt < FRESH_MS && this.#isWatched(one))
    if (!row) return
    this.#lastScreenAt = performance.now()
    this.#screens.clear()
    this.#screens.set(
      row.id,
      this.#trying(signal, (limited) => takePreview(this.#log.device, limited)),
    )
  }

  async identify(ids: readonly number[], signal: AbortSignal): Promise<void> {
    const { history, mappings } = this.#parts
    for (const [name, rows] of Map.groupBy(this.#rows(ids), (row) => row.package ?? '')) {
      const unknown = rows.filter(({ build }) => build === null)
      const found =
        unknown[0] &&
        PACKAGE_NAME.test(name) &&
        (await this.#trying(signal, (limited) => this.#installed(name, limited)))
      // What is installed now says nothing of a crash from before that.
      const since = found ? unknown.filter((row) => !this.#mayPrecede(row, found.installedAt)).map(({ id }) => id) : []
      if (found && since.length > 0) history.setBuild(since, found.build)
      await mappings.apply(
        name,
        signal,
        rows.map(({ id }) => id),
      )
    }
  }

  async tellStories(ids: readonly number[], signal: AbortSignal): Promise<void> {
    const { history, ledger } = this.#parts
    const logged = this.#rows(ids).filter(({ logTime }) => logTime !== null)
    const newest = logged.reduce((latest, { occurredAt }) => Math.max(latest, occurredAt), 0)
    await sleep(Math.max(0, Math.min(AFTER_MS, newest + AFTER_MS - Date.now())), null, { signal })
    for (const row of new Set([...worthTelling(logged), ...logged.filter(({ id }) => this.#screens.has(id))])) {
      // Each story is a write of its own, so other requests get a turn between them.
      await sleep(0, null, { signal })
      if (!wantsStory(history, row)) continue
      const excerpt = await excerptOf(this.#log, row, BEFORE_MS, AFTER_MS, signal)
      if (!excerpt) continue
      const { deviceKey, occurredAt } = row
      const stretch = { from: occurredAt - OPERATIONS_MS, to: occurredAt + AFTER_MS, limit: STORY_OPERATIONS }
      const operations = deviceKey === null ? [] : ledger.between({ deviceKey, ...stretch })
      const screenshot = wasInFront(excerpt, row) ? await this.#screens.get(row.id) : null
      const range = { from: row.time - BEFORE_MS, to: row.time + AFTER_MS }
      const sampled = row.package === null ? null : this.#parts.profileOf(this.#log.device, row.package, range)
      const profile = sampled?.samples[0] && sampled
      saveStory(history, row.id, { ...excerpt, operations, profile }, screenshot ?? null)
    }
  }

  /** Whether a stamp may be from after the crash, on the clock that the device had then or on the one that it has now. */
  #mayPrecede({ time, occurredAt }: CrashRow, stamp: number): boolean {
    const ageMs = Date.now() - occurredAt
    return [time, this.#log.now() - ageMs].some((start) => stamp > start && stamp <= start + ageMs + CLOCK_ERROR_MS)
  }

  #rows(ids: readonly number[]): CrashRow[] {
    return ids.flatMap((id) => this.#parts.history.row(id) ?? [])
  }

  #isWatched({ package: name }: CrashRow): boolean {
    return name !== null && this.#parts.watched.on(this.#log.device).has(name)
  }

  /** A crash is kept whether or not the device answers. What it did not tell stays null. */
  async #trying<Result>(signal: AbortSignal, work: (signal: AbortSignal) => Promise<Result>): Promise<Result | null> {
    return (
      (await attempt({ milliseconds: this.#parts.config.timeoutMs, signals: [signal] }, work).catch(() => null)) ?? null
    )
  }

  async #installed(name: string, signal: AbortSignal): Promise<{ installedAt: number; build: AppBuild } | null> {
    const { device } = this.#log
    const details = await readPackage(device, name, null, signal)
    const installedAt = device.zone.parse(details?.lastUpdateTime ?? '', device.now())
    if (!details || installedAt === null) return null
    const { versionCode, versionName, codePath } = details
    const installation = `${name} ${versionCode} ${details.lastUpdateTime} ${codePath}`
    const isHashed = codePath?.startsWith('/data/') && !this.#builds.has(installation)
    const hash =
      isHashed && (await hashOnDevice(device, await installedApks(device, details, signal), signal).catch(() => null))
    if (hash) this.#builds.set(installation, hash)
    return { installedAt, build: { versionCode, versionName, build: this.#builds.get(installation) ?? installation } }
  }
}
