// A device's crashes, for a health check.
import { IMPORTANCE_CACHED, isCrashTag } from '@droiddeck/android'
import type { Device } from '../devices/service.ts'
import { crashBufferTail, type DeviceLog, seqOfCrash } from '../logs/service.ts'
import { listAllOfDropbox } from './catch-up.ts'
import { type LowMemoryKill, listKills } from './coverage.ts'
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
  const buffer = await crashBufferTail(log, afterId === null ? 0 : since, 2000, signal)
  const [{ lastId } = { lastId: 0 }] = store.all<{ lastId: number }>(
    'SELECT coalesce(max(id), 0) AS lastId FROM crashes',
  )
  const isStillLogged = (row: CrashRow): boolean => row.time < since && seqOfCrash(log.ring, row) !== null
  const older = afterId === null ? crashRows(history, { deviceKey }, MAX_OLD_CRASHES).filter(isStillLogged) : []
  const issues = store.all<CrashRow & { count: number }>(
    `SELECT *, max(time), count(*) AS count FROM crashes WHERE deviceKey = :deviceKey AND issue IS NOT NULL AND id <= :lastId
       AND iif(:afterId IS NULL, time >= :since OR id IN (SELECT value FROM json_each(:older)), id > :afterId)
     GROUP BY issue ORDER BY time DESC`,
    { deviceKey, lastId, afterId, since, older: JSON.stringify(older.map(({ id }) => id)) },
  )
  return {
    count: issues.reduce((sum, { count }) => sum + count, 0),
    crashes: issues.slice(0, MAX_ISSUES).map((row) => ({ ...storedCrash(history, row), count: row.count })),
    bootMarkers: buffer.filter(({ tag, message }) => BOOT_MARKER.test(tag) || BOOT_MARKER.test(message)).length,
    exits: listKills(store, { deviceKey, simulated: log.device.simulated, since }),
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
       AND coalesce(importance, 0) < ${IMPORTANCE_CACHED} AND iif(:afterId IS NULL, at >= :since, rowid > :afterId) ORDER BY at DESC`,
    { deviceKey, name, since, afterId },
  )
  return { kills, lastId: last?.id ?? 0 }
}

export interface DropboxSurvey {
  /** It has an entry for every crash since this time. null if it is empty. */
  reach: number | null
  /** Crashes of which only the heading is left, since their tag was over its quota. */
  lost: { time: number; tag: string }[]
}

export async function surveyDropbox(device: Device, signal: AbortSignal): Promise<DropboxSurvey> {
  const entries = (await listAllOfDropbox((argv) => device.run(argv, signal))).flatMap(({ time: text, ...entry }) => {
    const time = device.zone.parse(text, device.now())
    // Its times are cut to the second.
    return time === null ? [] : { ...entry, time: time + 999 }
  })
  return {
    reach: entries[0] ? Math.min(...entries.map(({ time }) => time)) : null,
    lost: entries.filter(({ isLost, tag }) => isLost && isCrashTag(tag)),
  }
}
