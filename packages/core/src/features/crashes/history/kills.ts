// The processes that a device has killed for memory.
import type { Store } from '../../../kernel/store/store.ts'
import { IN_SCOPE, LISTED, type Scope, scopeValues } from './scope.ts'

export interface LowMemoryKill {
  serial: string
  time: string
  process: string
  pid: number
}

export interface StoredKill extends Omit<LowMemoryKill, 'time'> {
  deviceKey: number | null
  simulated: boolean
  package: string
  time: number
  timeText: string
  occurredAt: number
  importance: number | null
}

export function saveKill(store: Store, kill: StoredKill): void {
  const { deviceKey, time, timeText, occurredAt, pid, serial, simulated, process, importance } = kill
  store.run(
    `INSERT OR IGNORE INTO lowMemoryKills
     VALUES (:deviceKey, :time, :pid, :serial, :simulated, :timeText, :process, :name, :importance, :occurredAt)`,
    {
      deviceKey,
      time,
      pid,
      serial,
      simulated: Number(simulated),
      timeText,
      process,
      name: kill.package,
      importance,
      occurredAt,
    },
  )
}

/** `since` is on the device's clock, and `occurredSince` on this computer's. */
type KillScope = Scope & { occurredSince?: number }

/** An erased kill keeps a row without names, since the device lists it again at every read. */
const IS_KEPT = "process != ''"
const BEFORE = `${IS_KEPT} AND coalesce(occurredAt < :before, TRUE)`

const KILLS = `FROM lowMemoryKills
  WHERE ${IS_KEPT} AND ${IN_SCOPE} AND coalesce(package = :name, TRUE)
    AND at BETWEEN :since AND :until AND occurredAt >= :occurredSince`

const killValues = (scope: KillScope): Record<string, string | number | null> => ({
  ...scopeValues(scope),
  name: scope.package ?? null,
  occurredSince: scope.occurredSince ?? 0,
})

/** The latest of those that `countKills` counts, the newest first. */
export function listKills(store: Store, scope: KillScope): LowMemoryKill[] {
  const sql = `SELECT serial, time, process, pid ${KILLS} ORDER BY occurredAt DESC LIMIT ${LISTED}`
  return store.all(sql, killValues(scope))
}

export function countKills(store: Store, scope: KillScope): number {
  return store.all<{ count: number }>(`SELECT count(*) AS count ${KILLS}`, killValues(scope))[0]?.count ?? 0
}

export function countKillsBefore(store: Store, before: number | null): number {
  const sql = `SELECT count(*) AS count FROM lowMemoryKills WHERE ${BEFORE}`
  return store.all<{ count: number }>(sql, { before })[0]?.count ?? 0
}

export function eraseKillsBefore(store: Store, before: number | null): void {
  store.run(`UPDATE lowMemoryKills SET process = '', package = '' WHERE ${BEFORE}`, { before })
}
