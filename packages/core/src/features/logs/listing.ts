// Joins the logs on disk with the devices that this process knows.
import type { Device, DeviceService } from '../devices/index.ts'
import type { StoredLog } from './history/history-folder.ts'
import type { LoggedSpan } from './remote/protocol.ts'

/** A device's log, be it live or stored. */
export interface ListedLog extends LoggedSpan {
  /** For the panel. It is the same after a restart, and whether the device is there or not. */
  id: string
  /** While this process knows the device. */
  deviceId: string | null
  /** What the device's crashes, operations and notes are stored by. */
  deviceKey: number | null
  /** The last that it had. */
  serial: string
  model: string | null
  simulated: boolean
  isConnected: boolean
  /** On disk. */
  bytes: number
}

export interface KnownLog {
  device: Device
  key: string | null
  /** Whether this process has asked for its log. */
  isOpen: boolean
  /** For one in memory only. */
  span: LoggedSpan | undefined
}

const idOfKey = (key: string): string => `log-${key}`

export function keyOfId(id: string): string | null {
  return /^log-([\da-f][\da-f-]{0,63})$/.exec(id)?.[1] ?? null
}

/** The latest first. */
export function listLogs(
  stored: readonly StoredLog[],
  known: readonly KnownLog[],
  devices: DeviceService,
): ListedLog[] {
  const listed = new Map<string, ListedLog>()
  for (const { key, identity, serial, model, simulated, firstLoggedAt, lastLoggedAt, bytes } of stored) {
    const id = idOfKey(key)
    const device = { deviceId: null, deviceKey: devices.historyKeyOf(identity), serial, model, simulated }
    listed.set(id, { id, ...device, isConnected: false, firstAt: firstLoggedAt, lastAt: lastLoggedAt, bytes })
  }
  for (const { device, key, isOpen, span } of known) {
    const id = key === null ? device.id : idOfKey(key)
    const onDisk = listed.get(id)
    if (onDisk ? onDisk.isConnected : !isOpen) continue
    const { serial, model, simulated } = device
    const { firstAt = null, lastAt = null } = span ?? onDisk ?? {}
    const facts = { deviceId: device.id, deviceKey: devices.historyKey(device), serial, model, simulated }
    listed.set(id, { id, ...facts, isConnected: device.online !== null, firstAt, lastAt, bytes: onDisk?.bytes ?? 0 })
  }
  return [...listed.values()]
    .filter(({ deviceId, lastAt }) => deviceId !== null || lastAt !== null)
    .sort((a, b) => (b.lastAt ?? 0) - (a.lastAt ?? 0))
}
