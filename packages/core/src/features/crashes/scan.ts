// A device's crashes, for a health check.
import { IMPORTANCE_CACHED } from '@droiddeck/android'
import { Pacer } from '../../kernel/async/pacer.ts'
import type { Device } from '../devices/index.ts'
import { type DeviceLog, seqOfStoredCrash } from '../logs/index.ts'
import { countKills, type LowMemoryKill, listKills } from './coverage.ts'
import { listDropbox } from './dropbox-reader.ts'
import type { CrashHistory, CrashRow } from './history.ts'
import { type StoredCrash, storedCrash } from './issues.ts'

const MAX_ISSUES = 50

export interface CrashScan {
  count: number
  /** The latest of each issue, with how many that had. The newest come first. */
  crashes: (StoredCrash & { count: number; occurredAt?: number })[]
  /** The latest kills for memory. */
  exits: LowMemoryKill[]
  exitTotal: number
  /** Where the next scan starts. */
  lastId: number
}

interface Scope {
  deviceKey: number
  /** On this computer's clock. */
  since: number
  /** With it, all that was stored later counts, whatever its time: a crash may be found late, or the clock be wrong. */
  afterId: number | null
}

/** The ids of the crashes before `since` that the log still holds. */
async function stillLogged(
  { store }: CrashHistory,
  log: DeviceLog,
  scope: Scope,
  signal: AbortSignal,
): Promise<number[]> {
  const from = Math.min(Number.MAX_SAFE_INTEGER, ...log.ring.blocks.map(({ minTime }) => minTime))
  const rows = store.all<Pick<CrashRow, 'id' | 'logTime' | 'pid' | 'bootId'>>(
    'SELECT id, logTime, pid, bootId FROM crashes WHERE deviceKey = :deviceKey AND occurredAt < :since AND logTime >= :from',
    { deviceKey: scope.deviceKey, since: scope.since, from },
  )
  const ids: number[] = []
  const pacer = new Pacer(signal)
  for (const row of rows) {
    if (seqOfStoredCrash(log, row) !== null) ids.push(row.id)
    if (pacer.isDue) await pacer.pause()
  }
  return ids
}

export async function scanCrashes(
  history: CrashHistory,
  log: DeviceLog,
  scope: Scope,
  signal: AbortSignal,
): Promise<CrashScan> {
  const { store } = history
  const { deviceKey, since, afterId } = scope
  const older = afterId === null ? await stillLogged(history, log, scope, signal) : []
  const [{ lastId } = { lastId: 0 }] = store.all<{ lastId: number }>(
    'SELECT coalesce(max(id), 0) AS lastId FROM crashes',
  )
  const issues = store.all<CrashRow & { count: number }>(
    `SELECT *, max(occurredAt), count(*) AS count FROM crashes WHERE deviceKey = :deviceKey AND issue IS NOT NULL AND id <= :lastId
       AND iif(:afterId IS NULL, occurredAt >= :since OR id IN (SELECT value FROM json_each(:older)), id > :afterId)
     GROUP BY issue ORDER BY occurredAt DESC`,
    { deviceKey, lastId, afterId, since, older: JSON.stringify(older) },
  )
  const kills = { deviceKey, simulated: log.device.simulated, occurredSince: since }
  return {
    count: issues.reduce((sum, { count }) => sum + count, 0),
    crashes: issues
      .slice(0, MAX_ISSUES)
      .map((row) => ({ ...storedCrash(history, row), count: row.count, occurredAt: row.occurredAt })),
    exits: listKills(store, kills),
    exitTotal: countKills(store, kills),
    lastId,
  }
}

/** The kills for memory of an app that was in use. Android ends cached apps all day long. */
export function killsInUse(
  { store }: CrashHistory,
  { deviceKey, since, afterId }: Scope,
  name: string | null,
): { kills: (LowMemoryKill & { occurredAt: number })[]; lastId: number } {
  const [last] = store.all<{ id: number | null }>('SELECT max(rowid) AS id FROM lowMemoryKills')
  const kills = store.all<LowMemoryKill & { occurredAt: number }>(
    `SELECT serial, time, process, pid, occurredAt FROM lowMemoryKills WHERE deviceKey = :deviceKey AND package = :name
       AND coalesce(importance, 0) < ${IMPORTANCE_CACHED} AND iif(:afterId IS NULL, occurredAt >= :since, rowid > :afterId)
     ORDER BY occurredAt DESC`,
    { deviceKey, name, since, afterId },
  )
  return { kills, lastId: last?.id ?? 0 }
}

/** The tags of the crashes of which dropbox had only the heading left when it was read, the oldest first. */
export function lostInDropbox(
  { store }: CrashHistory,
  scope: Scope,
): { tags: string[]; lastAt: number | undefined; lastId: number } {
  const [last] = store.all<{ id: number | null }>('SELECT max(id) AS id FROM dropboxEntries')
  const lost = store.all<{ lostTag: string; occurredAt: number | null }>(
    `SELECT lostTag, occurredAt FROM dropboxEntries WHERE deviceKey = :deviceKey AND lostTag IS NOT NULL
       AND iif(:afterId IS NULL, occurredAt >= :since, id > :afterId) ORDER BY occurredAt`,
    { ...scope },
  )
  return {
    tags: lost.map(({ lostTag }) => lostTag),
    lastAt: lost.at(-1)?.occurredAt ?? undefined,
    lastId: last?.id ?? 0,
  }
}

/** The stamp since which dropbox has an entry for every crash. null if it is empty. */
export async function dropboxReach(device: Device, signal: AbortSignal): Promise<number | null> {
  const entries = await listDropbox((argv) => device.run(argv, signal))
  const stamps = entries.flatMap(({ time }) => device.zone.parse(time, device.now()) ?? [])
  // Its times are cut to the second.
  return stamps.length > 0 ? Math.min(...stamps) + 999 : null
}
