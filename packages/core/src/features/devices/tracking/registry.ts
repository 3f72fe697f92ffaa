import { Changes } from '../../../kernel/async/changes.ts'
import { Device } from '../device.ts'
import { findSameDevice, hardwareIdOf } from './identity.ts'
import { ServerLink, type ServerOptions } from './server-link.ts'
import { type DeviceFacts, Transport } from './transport.ts'

/** Devices that adb no longer lists are kept for their logs: the last few, and all that a server's restart took. */
const KEPT_DISCONNECTED = 16
const KEPT_FOR_MS = 30 * 60_000

interface Route {
  transport: Transport
  device: Device
  /** The facts by which `device` was chosen. */
  identifiedBy: DeviceFacts | null
}

/** Turns the servers' lists into devices. */
export class DeviceRegistry {
  readonly changes = new Changes()
  readonly servers: ServerLink[] = []
  devices: Device[] = []
  #routes = new Map<string, Route>()
  /** When each was last listed, the earliest first. */
  readonly #disconnected = new Map<Device, number>()

  get transports(): Transport[] {
    return [...this.#routes.values()].map(({ transport }) => transport)
  }

  get listed(): Device[] {
    return this.devices.filter((device) => device.transports.length > 0)
  }

  /** The demo's server may be in another process, which may be suspended, so only what needs it waits for it. */
  haveServersAnswered({ withDemo }: { withDemo: boolean }): boolean {
    return this.servers.every(({ state, simulated }) => state !== 'connecting' || (simulated && !withDemo))
  }

  follow(options: ServerOptions): ServerLink {
    const server = new ServerLink(options, () => this.#sync())
    this.servers.push(server)
    return server
  }

  /** The serial alone where that is unambiguous. */
  nameOf(transport: Transport): string {
    const { serial, transportId } = transport.listed
    const elsewhere = this.servers.some(
      (server) => server !== transport.server && server.listed.some((other) => other.serial === serial),
    )
    return `${serial}${transport.sharesSerial ? `#${transportId}` : ''}${elsewhere ? `@${transport.server.name}` : ''}`
  }

  async close(): Promise<void> {
    await Promise.all(this.servers.map((server) => server.close()))
    await Promise.all(this.transports.map((transport) => transport.close()))
  }

  #sync(): void {
    this.#syncRoutes()
    this.#assignTransports()
    for (const route of this.#routes.values()) {
      const { facts, listed } = route.transport
      if (facts && facts !== route.identifiedBy) this.#identify(route, facts)
      // The device that this transport was taken for answers elsewhere, so another device may have its old address.
      else if (!facts && listed.state !== 'offline' && route.device.transports.some((other) => other.facts)) {
        route.device = this.#newDevice(route.transport)
        this.#assignTransports()
      }
    }
    this.#forgetOldDevices()
    for (const device of this.devices) {
      if (device.transports[0]) device.serial = this.nameOf(device.transports[0])
      device.changes.notify()
    }
    this.changes.notify()
  }

  #syncRoutes(): void {
    const previous = this.#routes
    this.#routes = new Map()
    for (const server of this.servers) {
      for (const listed of server.listed) {
        const key = [server.name, listed.serial, listed.transportId].join('\n')
        const route = previous.get(key) ?? this.#newRoute(new Transport(server, listed, () => this.#sync()))
        previous.delete(key)
        this.#routes.set(key, route)
        route.transport.sharesSerial = server.listed.some((other) => other !== listed && other.serial === listed.serial)
        route.transport.update(listed)
      }
    }
    for (const { transport } of previous.values()) void transport.close()
  }

  /** Until it has answered, a transport is taken for the device that was last at its endpoint. */
  #newRoute(transport: Transport): Route {
    const { serial, usbPath } = transport.listed
    const sharesEndpoint =
      transport.server.listed.filter((row) => row.serial === serial && row.usbPath === usbPath).length > 1
    const lastHere = sharesEndpoint
      ? undefined
      : this.devices.find((device) => device.endpoints.has(transport.endpoint))
    return { transport, device: lastHere ?? this.#newDevice(transport), identifiedBy: null }
  }

  #newDevice(transport: Transport): Device {
    const device = new Device(this.#unusedId(transport.listed.serial), transport.server.simulated)
    this.devices.push(device)
    return device
  }

  #identify(route: Route, facts: DeviceFacts): void {
    const { transport } = route
    let device = findSameDevice(transport, facts, this.devices)
    if (!device) {
      device = route.device.facts ? this.#newDevice(transport) : route.device
      device.hardwareId = hardwareIdOf(facts, transport)
      if (device.hardwareId && device.hardwareId !== device.id) device.id = this.#unusedId(device.hardwareId)
    }
    device.facts = facts
    for (const other of this.devices) other.endpoints.delete(transport.endpoint)
    device.endpoints.set(transport.endpoint, transport.listed.serial)
    Object.assign(route, { device, identifiedBy: facts })
    this.#assignTransports()
  }

  #assignTransports(): void {
    const routes = Map.groupBy(this.#routes.values(), (route) => route.device)
    for (const device of this.devices) device.transports = routes.get(device)?.map(({ transport }) => transport) ?? []
  }

  #forgetOldDevices(): void {
    const gone = this.#disconnected
    for (const device of this.devices) {
      if (device.transports.length > 0) gone.delete(device)
      else if (device.facts && !gone.has(device)) gone.set(device, Date.now())
    }
    for (const [device, since] of [...gone].slice(0, -KEPT_DISCONNECTED)) {
      if (Date.now() - since > KEPT_FOR_MS) gone.delete(device)
    }
    this.devices = this.devices.filter((device) => device.transports.length > 0 || gone.has(device))
  }

  #unusedId(wanted: string): string {
    let id = wanted
    for (let count = 2; this.devices.some((device) => device.id === id); count++) id = `${wanted}~${count}`
    return id
  }
}
