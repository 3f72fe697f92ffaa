import type { Store } from '../../../kernel/store/store.ts'
import type { Device } from '../device.ts'
import { isLoopback } from './loopback.ts'

const KEPT_ADDRESSES = 100

export interface KnownAddress {
  address: string
  /** The hardware that answered there. */
  hardware: string | null
}

/** Where network devices last answered. */
export class KnownAddresses {
  readonly #store: Store
  #lastLoopback: string | null = null

  constructor(store: Store) {
    this.#store = store
  }

  /** The latest first. */
  get all(): KnownAddress[] {
    return this.#store.exists ? this.#store.all('SELECT address, hardware FROM addresses ORDER BY time DESC') : []
  }

  note(address: string, { hardwareId: hardware }: Device): void {
    this.#store.transaction(() => {
      const time = new Date().toISOString()
      this.#store.run('INSERT OR REPLACE INTO addresses VALUES (:address, :hardware, :time)', {
        address,
        hardware,
        time,
      })
      this.#store.run(
        `DELETE FROM addresses WHERE address NOT IN (SELECT address FROM addresses ORDER BY time DESC LIMIT ${KEPT_ADDRESSES})`,
      )
    })
  }

  /** For a phone that someone else connected, or adb did by mDNS. */
  noteIfLoopback(device: Device): void {
    const address = device.transports.find(isLoopback)?.listed.serial
    if (!address || address === this.#lastLoopback) return
    this.#lastLoopback = address
    this.note(address, device)
  }

  forget(address: string): void {
    this.#store.run('DELETE FROM addresses WHERE address = :address', { address })
  }
}
