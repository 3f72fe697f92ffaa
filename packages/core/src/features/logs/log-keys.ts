import { wordingOf } from '@droiddeck/messages'
import type { Device, DeviceIdentity, DeviceService } from '../devices/index.ts'
import type { HistoryFolder } from './history/history-folder.ts'
import type { SourceState } from './remote/protocol.ts'

export type Storage = Pick<SourceState, 'key' | 'facts' | 'notStored'>

/** Which stored log is a device's. A device keeps the first that it is given. */
export class LogKeys {
  readonly #folder: HistoryFolder
  readonly #devices: DeviceService
  readonly #known = new WeakMap<Device, { key: string; identity: DeviceIdentity }>()

  constructor(folder: HistoryFolder, devices: DeviceService) {
    this.#folder = folder
    this.#devices = devices
  }

  storageOf(device: Device): Storage {
    try {
      const known = this.#lookUp(device)
      if (!known) return { key: null, facts: null, notStored: null }
      const { serial, model, simulated } = device
      const { name, offsetMinutes } = device.zone
      const endpoint = device.transports[0]?.endpoint ?? known.identity.endpoint
      known.identity = { ...known.identity, endpoint }
      const facts = { identity: known.identity, serial, model, simulated, zone: { name, offsetMinutes } }
      return { key: known.key, facts, notStored: null }
    } catch (error) {
      return { key: null, facts: null, notStored: wordingOf(error) }
    }
  }

  /** null until the device has answered. */
  #lookUp(device: Device): { key: string; identity: DeviceIdentity } | null {
    const known = this.#known.get(device)
    if (known) return known
    const identity = this.#devices.historyIdentity(device)
    const found = identity && { key: this.#folder.keyOf(identity), identity }
    if (found) this.#known.set(device, found)
    return found
  }
}
