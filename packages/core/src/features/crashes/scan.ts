// A device's crashes, for a health check.
import { commands, parseDropboxHeading } from '@droiddeck/android'
import type { Device } from '../devices/service.ts'
import { crashBufferTail, type DeviceLog, seqOfCrash } from '../logs/service.ts'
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

/** Dropbox forgets its oldest entries first, so it has every crash since this time. null if it is empty. */
export async function dropboxReach(device: Device, signal: AbortSignal): Promise<number | null> {
  const lines = (await device.run(commands.dropboxList, signal)).split('\n')
  const times = lines.flatMap((line) => device.zone.parse(parseDropboxHeading(line)?.time ?? '', device.now()) ?? [])
  // Its times are cut to the second.
  return times.length > 0 ? Math.min(...times) + 1000 : null
}
