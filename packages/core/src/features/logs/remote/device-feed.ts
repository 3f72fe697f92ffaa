import { sendError } from '../../../kernel/rpc/sent-error.ts'
import type { Device, Transport } from '../../devices/index.ts'
import type { DeviceState } from './protocol.ts'

/** The main thread's end of a `DeviceMirror`. */
export class DeviceFeed {
  readonly device: Device
  readonly #onChange: () => void
  readonly #stopListening: () => void
  #link: { id: number; transport: Transport; stopListening(): void } | null = null
  #lastLinkId = 0

  constructor(device: Device, onChange: () => void) {
    this.device = device
    this.#onChange = onChange
    this.#followLink()
    this.#stopListening = device.changes.listen(() => {
      this.#followLink()
      onChange()
    })
  }

  describe(): DeviceState {
    const { device } = this
    const transport = this.#link?.transport
    const { name, offsetMinutes } = device.zone
    return {
      link: transport
        ? {
            id: this.#lastLinkId,
            address: transport.server.client.address,
            selector: transport.selector,
            bootId: device.bootId,
          }
        : null,
      clockOffsetMs: device.clockOffsetMs,
      clockErrorMs: transport?.clockErrorMs ?? 0,
      sdk: device.sdk,
      zone: { name, offsetMinutes },
      unusable: sendError(device.unusable()),
    }
  }

  /** Throws once that link is lost. */
  transportOf(linkId: number): Transport {
    if (this.#link?.id !== linkId) throw this.device.unusable()
    return this.#link.transport
  }

  close(): void {
    this.#stopListening()
    this.#link?.stopListening()
  }

  #followLink(): void {
    const transport = this.device.online
    if (transport === (this.#link?.transport ?? null)) return
    this.#link?.stopListening()
    this.#link = transport && {
      id: ++this.#lastLinkId,
      transport,
      stopListening: transport.clockChanges.listen(this.#onChange),
    }
  }
}
