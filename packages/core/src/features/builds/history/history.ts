import type { Store } from '../../../kernel/store/store.ts'
import type { Build } from '../build.ts'

/** `found` was on the device already. `restored` came back by a rollback. */
export type BuildOrigin = 'installed' | 'found' | 'restored'

export interface KnownBuild extends Omit<Build, 'files'> {
  /** When it last became the device's build, or was found to be. */
  time: string
  origin: BuildOrigin
  bytes: number
  /** Whether it is the device's build, as far as DroidDeck has seen. */
  current: boolean
  good: boolean
  /** Someone went back from it, so it does not count as the previous build. */
  rolledBack: boolean
  /** Whether its APKs are still there to install. */
  kept: boolean
}

export interface RollbackTarget {
  build: KnownBuild
  basis: 'marked-good' | 'previous'
}

/** `history` has the newest first. A build that is on the device and not known to be counts as the newest. */
export function lastKnownGood(history: readonly KnownBuild[], onDevice: string | null): RollbackTarget | null {
  const earlier = history
    .slice(history.findIndex(({ id, current }) => current && id === onDevice) + 1)
    .filter(({ id }) => id !== onDevice)
  const build = earlier.find(({ good }) => good) ?? earlier.find(({ rolledBack }) => !rolledBack)
  return build ? { build, basis: build.good ? 'marked-good' : 'previous' } : null
}

/** The order in which each device has had the builds of each package. */
export class History {
  readonly #store: Store

  constructor(store: Store) {
    this.#store = store
  }

  /** The newest first. */
  of(deviceKey: number, name: string): KnownBuild[] {
    const rows = this.#store.all<KnownBuild>(
      `SELECT id, package, versionCode, versionName, time, origin, isCurrent AS current, isGood AS good,
         isRolledBack AS rolledBack, isKept AS kept, (SELECT sum(value ->> 'bytes') FROM json_each(files)) AS bytes
       FROM deviceBuilds JOIN builds ON build = id WHERE deviceKey = :deviceKey AND package = :name ORDER BY position DESC`,
      { deviceKey, name },
    )
    return rows.map((row) => ({
      ...row,
      current: !!row.current,
      good: !!row.good,
      rolledBack: !!row.rolledBack,
      kept: !!row.kept,
    }))
  }

  /** The packages that have a build with this start of an id on the device. */
  packagesWith(deviceKey: number, prefix: string): string[] {
    const sql = `SELECT DISTINCT package FROM deviceBuilds JOIN builds ON build = id
      WHERE deviceKey = :deviceKey AND substr(id, 1, length(:prefix)) = :prefix`
    return this.#store.all<{ package: string }>(sql, { deviceKey, prefix }).map((row) => row.package)
  }

  setCurrent(deviceKey: number, build: Build, origin: BuildOrigin): void {
    this.#store.transaction(() => {
      const history = this.of(deviceKey, build.package)
      const before = history.find(({ current }) => current)
      const known = history.find(({ id }) => id === build.id)
      if (before?.id === build.id && origin === 'found') return
      const top = '(SELECT coalesce(max(position), 0) + 1 FROM deviceBuilds WHERE deviceKey = :deviceKey)'
      const update = (id: string, assignments: string): void =>
        void this.#store.run(`UPDATE deviceBuilds SET ${assignments} WHERE deviceKey = :deviceKey AND build = :id`, {
          deviceKey,
          id,
        })
      // A rollback moves along the history and leaves its order. Any other build comes right after the one it replaces.
      const isRollback = origin === 'restored' && known !== undefined
      if (before) {
        const isBack = isRollback && history.indexOf(known) > history.indexOf(before)
        update(
          before.id,
          `isCurrent = FALSE, ${isRollback ? `isRolledBack = isRolledBack OR ${isBack}` : `position = ${top}`}`,
        )
      }
      this.#store.run(
        `INSERT INTO deviceBuilds (deviceKey, build, position, time, origin) VALUES (:deviceKey, :id, 0, :time, :origin)
         ON CONFLICT DO UPDATE SET time = :time, origin = :origin`,
        { deviceKey, id: build.id, time: new Date().toISOString(), origin },
      )
      update(build.id, `isCurrent = TRUE, isRolledBack = FALSE${isRollback ? '' : `, position = ${top}`}`)
    })
  }

  /** For a build that is gone from the device before another has taken its place. */
  setRolledBack(deviceKey: number, id: string): void {
    const sql = 'UPDATE deviceBuilds SET isRolledBack = TRUE WHERE deviceKey = :deviceKey AND build = :id'
    this.#store.run(sql, { deviceKey, id })
  }

  setUninstalled(deviceKey: number, name: string): void {
    this.#store.run(
      'UPDATE deviceBuilds SET isCurrent = FALSE WHERE deviceKey = :deviceKey AND build IN (SELECT id FROM builds WHERE package = :name)',
      { deviceKey, name },
    )
  }

  setGood(deviceKey: number, id: string, isGood: boolean): void {
    this.#store.run(
      `UPDATE deviceBuilds SET isGood = :isGood, isRolledBack = isRolledBack AND NOT :isGood
       WHERE deviceKey = :deviceKey AND build = :id`,
      { deviceKey, id, isGood: Number(isGood) },
    )
  }

  /** For each package on each device: where a rollback would go, now and after an install that DroidDeck does not see. */
  rollbackTargets(): Set<string> {
    const pairs = this.#store.all<{ deviceKey: number; package: string }>(
      'SELECT DISTINCT deviceKey, package FROM deviceBuilds JOIN builds ON build = id',
    )
    const ids = pairs.flatMap((pair) => {
      const history = this.of(pair.deviceKey, pair.package)
      const current = history.find((build) => build.current)?.id ?? null
      return [current, lastKnownGood(history, current)?.build.id, lastKnownGood(history, null)?.build.id]
    })
    return new Set(ids.filter((id) => typeof id === 'string'))
  }
}
