// When each device was watched, which tells "no crash" from "not watching".
import type { Store } from '../../../kernel/store/store.ts'
import type { Device } from '../../devices/index.ts'
import { IN_SCOPE, LISTED, type Scope, scopeValues } from './scope.ts'

export interface Watch {
  serial: string
  from: string
  /** null while it lasts. */
  to: string | null
}

export const HEARTBEAT_MS = 30_000

/** Stores the stretches in which one device is watched. Times are on this computer's clock. */
export class WatchRecord {
  readonly #store: Store
  readonly #device: Device
  readonly #keyOf: () => number | null
  #open: { id: number; extendedAt: number } | null = null

  constructor(store: Store, device: Device, keyOf: () => number | null) {
    this.#store = store
    this.#device = device
    this.#keyOf = keyOf
  }

  get isOpen(): boolean {
    return this.#open !== null
  }

  /** Call it when watching starts or stops, and every `HEARTBEAT_MS`. Says whether the list of watches has changed. */
  note(isWatched: boolean): boolean {
    const open = this.#open
    const now = Date.now()
    // After this computer has slept, the watch ended at its last heartbeat.
    if (!open || now - open.extendedAt >= 2 * HEARTBEAT_MS) {
      this.#open = isWatched ? this.#start(now) : null
      return open !== null || this.isOpen
    }
    if (isWatched && now - open.extendedAt < HEARTBEAT_MS / 2) return false
    const values = { id: open.id, isOpen: Number(isWatched), now }
    this.#store.run('UPDATE watches SET endedAt = :now, isOpen = :isOpen WHERE id = :id', values)
    this.#open = isWatched ? { id: open.id, extendedAt: now } : null
    return true
  }

  #start(now: number): { id: number; extendedAt: number } | null {
    const deviceKey = this.#keyOf()
    const { serial, simulated } = this.#device
    if (deviceKey === null) return null
    const sql = 'INSERT INTO watches VALUES (NULL, :deviceKey, :serial, :simulated, :now, :now, TRUE)'
    return { id: this.#store.run(sql, { deviceKey, serial, simulated: Number(simulated), now }), extendedAt: now }
  }
}

/** The newest first. Those that overlap, as two processes' do, are one. */
export function listWatches(store: Store, scope: Scope): Watch[] {
  const rows = store.all<{ deviceKey: number; serial: string; startedAt: number; endedAt: number; isOpen: number }>(
    `SELECT * FROM watches WHERE ${IN_SCOPE} AND endedAt >= :since AND startedAt <= :until
     ORDER BY endedAt DESC LIMIT 1000`,
    scopeValues(scope),
  )
  const merged: typeof rows = []
  for (const row of rows) {
    const later = merged.findLast((other) => other.deviceKey === row.deviceKey)
    if (later && row.endedAt >= later.startedAt) later.startedAt = Math.min(later.startedAt, row.startedAt)
    else merged.push(row)
  }
  const iso = (time: number): string => new Date(time).toISOString()
  return merged.slice(0, LISTED).map(({ serial, startedAt, endedAt, isOpen }) => ({
    serial,
    from: iso(startedAt),
    // A process that was killed has left its watch open.
    to: isOpen && Date.now() - endedAt < 1.5 * HEARTBEAT_MS ? null : iso(endedAt),
  }))
}

/** Until when the device was watched before that time. */
export function lastWatchedBefore(store: Store, deviceKey: number, time: number): number | null {
  const sql = 'SELECT min(max(endedAt), :time) AS until FROM watches WHERE deviceKey = :deviceKey AND startedAt < :time'
  return store.all<{ until: number | null }>(sql, { deviceKey, time })[0]?.until ?? null
}

/** The last moment before `time` up to which every crash of the device was stored. 0 if there is none. */
export function storedUntil(store: Store, deviceKey: number, time: number): number {
  // An open watch does not count, since its process may still be storing the backlog.
  const sql = `SELECT max(until) AS until FROM (
      SELECT endedAt AS until FROM watches WHERE deviceKey = :deviceKey AND NOT isOpen
      UNION ALL SELECT readAt FROM recordReads WHERE deviceKey = :deviceKey
    ) WHERE until < :time`
  return store.all<{ until: number | null }>(sql, { deviceKey, time })[0]?.until ?? 0
}

/** Once its crashes are erased, a stretch must not pass for one that had none. With null, all up to now. */
export function forgetWatchesBefore(store: Store, time: number | null): void {
  const before = Math.min(time ?? Number.POSITIVE_INFINITY, Date.now())
  // A watch that lasts keeps its row, which its process goes on extending.
  store.run('DELETE FROM watches WHERE endedAt <= :before AND NOT (isOpen AND endedAt >= :lastsFrom)', {
    before,
    lastsFrom: Date.now() - 2 * HEARTBEAT_MS,
  })
  store.run('UPDATE watches SET startedAt = :before, endedAt = max(endedAt, :before) WHERE startedAt < :before', {
    before,
  })
}

/** Each serial under which a device was watched or has crashed. One device may have had several, and one serial several devices. */
export function knownSerials(store: Store): { serial: string; deviceKey: number; simulated: number }[] {
  return store.all(`SELECT serial, deviceKey, simulated FROM watches
    UNION SELECT serial, deviceKey, simulated FROM crashes WHERE deviceKey IS NOT NULL AND issue IS NOT NULL`)
}
