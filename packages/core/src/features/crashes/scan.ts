// A device's crashes, for a health check.
import { IMPORTANCE_CACHED } from '@droiddeck/android'
import type { Device } from '../devices/service.ts'
import { crashBufferTail, type DeviceLog, seqOfStoredCrash } from '../logs/service.ts'
import { type LowMemoryKill, listKills } from './coverage.ts'
import { listDropbox } from './dropbox-reader.ts'
import type { CrashHistory, CrashRow } from './history.ts'
import { crashRows, type StoredCrash, storedCrash } from './issues.ts'

const MAX_ISSUES = 50
const MAX_OLD_CRASHES = 500
/** MediaTek's loader writes these to the crash buffer at every boot. */
const BOOT_MARKER = /^mtk-brm-/

export interface CrashScan {
  count: number
  /** The latest of each issue, with how many that had. The newest come first. */
  crashes: (StoredCrash & { count: number })[]
  bootMarkers: number
  exits: LowMemoryKill[]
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

export async function scanCrashes(
  history: CrashHistory,
  log: DeviceLog,
  { deviceKey, since, afterId }: Scope,
  signal: AbortSignal,
): Promise<CrashScan> {
  const { store } = history
  const buffer = await crashBufferTail(
    log,
    { fromSeq: afterId === null ? 1 : log.ring.seqLoggedFrom(since), limit: 2000 },
    signal,
  )
  const [{ lastId } = { lastId: 0 }] = store.all<{ lastId: number }>(
    'SELECT coalesce(max(id), 0) AS lastId FROM crashes',
  )
  const isStillLogged = (row: CrashRow): boolean => row.occurredAt < since && seqOfStoredCrash(log, row) !== null
  const older = afterId === null ? crashRows(history, { deviceKey }, MAX_OLD_CRASHES).filter(isStillLogged) : []
  const issues = store.all<CrashRow & { count: number }>(
    `SELECT *, max(occurredAt), count(*) AS count FROM crashes WHERE deviceKey = :deviceKey AND issue IS NOT NULL AND id <= :lastId
       AND iif(:afterId IS NULL, occurredAt >= :since OR id IN (SELECT value FROM json_each(:older)), id > :afterId)
     GROUP BY issue ORDER BY occurredAt DESC`,
    { deviceKey, lastId, afterId, since, older: JSON.stringify(older.map(({ id }) => id)) },
  )
  return {
    count: issues.reduce((sum, { count }) => sum + count, 0),
    crashes: issues.slice(0, MAX_ISSUES).map((row) => ({ ...storedCrash(history, row), count: row.count })),
    bootMarkers: buffer.filter(({ tag, message }) => BOOT_MARKER.test(tag) || BOOT_MARKER.test(message)).length,
    exits: listKills(store, { deviceKey, simulated: log.device.simulated, occurredSince: since }),
    lastId,
  }
}

/** The kills for memory of an app that was in use. Android ends cached apps all day long. */
export function killsInUse(
  { store }: CrashHistory,
  { deviceKey, since, afterId }: Scope,
  name: string | null,
): { kills: LowMemoryKill[]; lastId: number } {
  const [last] = store.all<{ id: number | null }>('SELECT max(rowid) AS id FROM lowMemoryKills')
  const kills = store.all<LowMemoryKill>(
    `SELECT serial, time, process, pid FROM lowMemoryKills WHERE deviceKey = :deviceKey AND package = :name
       AND coalesce(importance, 0) < ${IMPORTANCE_CACHED} AND iif(:afterId IS NULL, occurredAt >= :since, rowid > :afterId)
     ORDER BY occurredAt DESC`,
    { deviceKey, name, since, afterId },
  )
  return { kills, lastId: last?.id ?? 0 }
}

/** The tags of the crashes of which dropbox had only the heading left when it was read, the oldest first. */
export function lostInDropbox({ store }: CrashHistory, scope: Scope): { tags: string[]; lastId: number } {
  const [last] = store.all<{ id: number | null }>('SELECT max(id) AS id FROM dropboxEntries')
  const lost = store.all<{ lostTag: string }>(
    `SELECT lostTag FROM dropboxEntries WHERE deviceKey = :deviceKey AND lostTag IS NOT NULL
       AND iif(:afterId IS NULL, occurredAt >= :since, id > :afterId) ORDER BY occurredAt`,
    { ...scope },
  )
  return { tags: lost.map(({ lostTag }) => lostTag), lastId: last?.id ?? 0 }
}

/** The stamp since which dropbox has an entry for every crash. null if it is empty. */
export async function dropboxReach(device: Device, signal: AbortSignal): Promise<number | null> {
  const entries = await listDropbox((argv) => device.run(argv, signal))
  const stamps = entries.flatMap(({ time }) => device.zone.parse(time, device.now()) ?? [])
  // Its times are cut to the second.
  return stamps.length > 0 ? Math.min(...stamps) + 999 : null
}
