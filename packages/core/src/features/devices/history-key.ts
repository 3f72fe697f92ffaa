import type { Store } from '../../kernel/store/store.ts'
import type { Device } from './device.ts'

/**
 * A number that stands for a device across processes. Hardware with an id of its own keeps it when it moves to another
 * port. Once two devices have been seen with one id, those with that id go by their endpoint (the column `place`), as do those with none.
 */
export function historyKey(store: Store, device: Device, known: readonly Device[]): number | null {
  const { facts, hardwareId, simulated } = device
  if (!facts) return null
  const hardware = `${simulated ? 'simulated' : 'real'}:${hardwareId ?? `?${facts.properties.get('ro.product.model')}`}`
  const endpoint = device.transports[0]?.endpoint ?? [...device.endpoints.keys()].at(-1) ?? ''
  const twins = known.filter(
    (other) => other !== device && other.facts && other.hardwareId === hardwareId && other.simulated === simulated,
  )

  const lookUp = (): { key: number; endpoint: string }[] =>
    store.all('SELECT key, place AS endpoint FROM devices WHERE hardware = :hardware', { hardware })
  const exact = (): number | undefined => lookUp().find((row) => row.endpoint === endpoint)?.key
  return (
    exact() ??
    store.transaction(() => {
      const [only, another] = lookUp()
      if (only && !another && hardwareId !== null && twins.length === 0) {
        store.run('UPDATE devices SET place = :endpoint WHERE key = :key', { endpoint, key: only.key })
      }
      return (
        exact() ??
        store.run('INSERT INTO devices (hardware, place) VALUES (:hardware, :endpoint)', { hardware, endpoint })
      )
    })
  )
}
