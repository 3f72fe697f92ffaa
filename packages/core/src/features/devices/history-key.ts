import type { Store } from '../../kernel/store/store.ts'
import type { Device } from './device.ts'

/** What a device is known by outside the database, whose numbers start again if it is deleted. */
export interface DeviceIdentity {
  hardware: string
  endpoint: string
  /** Whether `hardware` alone tells it from every other device that has been seen. */
  isUnique: boolean
}

type Endpoints = { key: number; endpoint: string }[]

const endpointsOf = (store: Store, hardware: string): Endpoints =>
  store.all('SELECT key, place AS endpoint FROM devices WHERE hardware = :hardware', { hardware })

function identityAmong(device: Device, known: readonly Device[]): DeviceIdentity | null {
  const { facts, hardwareId, simulated } = device
  if (!facts) return null
  const hardware = `${simulated ? 'simulated' : 'real'}:${hardwareId ?? `?${facts.properties.get('ro.product.model')}`}`
  const endpoint = device.transports[0]?.endpoint ?? [...device.endpoints.keys()].at(-1) ?? ''
  const twins = known.filter(
    (other) => other !== device && other.facts && other.hardwareId === hardwareId && other.simulated === simulated,
  )
  return { hardware, endpoint, isUnique: hardwareId !== null && twins.length === 0 }
}

export function historyIdentity(store: Store, device: Device, known: readonly Device[]): DeviceIdentity | null {
  const identity = identityAmong(device, known)
  return identity && { ...identity, isUnique: identity.isUnique && endpointsOf(store, identity.hardware).length <= 1 }
}

/** The history key of a device that need not be connected. null if the database has not seen it. */
export function historyKeyOf(store: Store, { hardware, endpoint, isUnique }: DeviceIdentity): number | null {
  const rows = endpointsOf(store, hardware)
  const row = rows.find((other) => other.endpoint === endpoint) ?? (isUnique && rows.length === 1 ? rows[0] : null)
  return row?.key ?? null
}

/**
 * A number that stands for a device across processes. Hardware with an id of its own keeps it when it moves to another
 * port. Once two devices have been seen with one id, those with that id go by their endpoint (the column `place`), as do those with none.
 */
export function historyKey(store: Store, device: Device, known: readonly Device[]): number | null {
  const identity = identityAmong(device, known)
  if (!identity) return null
  const { hardware, endpoint, isUnique } = identity
  const lookUp = (): Endpoints => endpointsOf(store, hardware)
  const exact = (): number | undefined => lookUp().find((row) => row.endpoint === endpoint)?.key
  return (
    exact() ??
    store.transaction(() => {
      const [only, another] = lookUp()
      if (only && !another && isUnique) {
        store.run('UPDATE devices SET place = :endpoint WHERE key = :key', { endpoint, key: only.key })
      }
      return (
        exact() ??
        store.run('INSERT INTO devices (hardware, place) VALUES (:hardware, :endpoint)', { hardware, endpoint })
      )
    })
  )
}
