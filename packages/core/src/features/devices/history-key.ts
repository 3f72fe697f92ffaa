import type { Store } from '../../kernel/store/store.ts'
import type { Device } from './device.ts'

/**
 * A number that stands for a device across processes. Hardware with an id of its own keeps it when it moves to another
 * port. Once two devices have been seen with one id, those with that id go by their place, as do those with none.
 */
export function historyKey(store: Store, device: Device, known: readonly Device[]): number | null {
  const { facts, hardwareId, simulated } = device
  if (!facts) return null
  const hardware = `${simulated ? 'simulated' : 'real'}:${hardwareId ?? `?${facts.properties.get('ro.product.model')}`}`
  const placeOf = (one: Device): string => one.transports[0]?.place ?? [...one.places.keys()].at(-1) ?? ''
  const place = placeOf(device)
  const twins = known.filter(
    (other) => other !== device && other.facts && other.hardwareId === hardwareId && other.simulated === simulated,
  )

  const lookUp = (): { key: number; place: string }[] =>
    store.all('SELECT key, place FROM devices WHERE hardware = :hardware', { hardware })
  const exact = (): number | undefined => lookUp().find((row) => row.place === place)?.key
  return (
    exact() ??
    store.transaction(() => {
      const [only, another] = lookUp()
      if (only && !another && hardwareId !== null && twins.length === 0) {
        store.run('UPDATE devices SET place = :place WHERE key = :key', { place, key: only.key })
      }
      return (
        exact() ?? store.run('INSERT INTO devices (hardware, place) VALUES (:hardware, :place)', { hardware, place })
      )
    })
  )
}
