import type { DeviceSpec } from '@droiddeck/frida'

const SLOT_MS = 250
const MAX_SLOTS = 100_000

interface Slot {
  /** On this computer's clock. */
  time: number
  serial: string
  package: string | null
  count: number
}

/** How many events came when, for the timeline. It outlasts their sessions. */
export class EventCounts {
  #slots: Slot[] = []

  /** Only a device that Frida reaches through adb is known to be one of adb's. */
  add({ device, package: name }: { device: DeviceSpec; package: string | null }, count: number): void {
    const serial = 'id' in device ? device.id : null
    if (!serial) return
    const time = Date.now()
    const last = this.#slots.at(-1)
    if (last && time - last.time < SLOT_MS && last.serial === serial && last.package === name) last.count += count
    else this.#slots.push({ time, serial, package: name, count })
    if (this.#slots.length > 2 * MAX_SLOTS) this.#slots = this.#slots.slice(-MAX_SLOTS)
  }

  of(serials: readonly string[], app: string | null): Slot[] {
    return this.#slots.filter((slot) => serials.includes(slot.serial) && (app ?? slot.package) === slot.package)
  }
}
