import { formatAddress, type ServerAddress } from '@droiddeck/adb'
import type { Changes } from '../../kernel/changes.ts'
import type { Config } from '../../kernel/config.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from './device.ts'
import { DeviceRegistry } from './registry.ts'
import { canResolve, resolveDevice } from './resolve.ts'
import type { ServerLink } from './server-link.ts'
import { type DeviceSummary, type ServerSummary, summarizeDevice, summarizeServer } from './summary.ts'
import { Wireless } from './wireless.ts'

export { commandFailure, type Device } from './device.ts'
export type { Transport } from './transport.ts'

interface Overview {
  devices: DeviceSummary[]
  servers: ServerSummary[]
}

export class DeviceService {
  readonly wireless: Wireless
  readonly #config: Config
  readonly #registry = new DeviceRegistry()
  readonly #local: ServerLink

  constructor(config: Config, env: NodeJS.ProcessEnv, demoServer: ServerAddress | null) {
    this.#config = config
    const registry = this.#registry
    const { localAdbServer, adbServers, adbPath } = config
    this.#local = registry.follow({
      name: 'local',
      address: localAdbServer,
      simulated: false,
      starter: { adbPath, env },
    })
    for (const address of adbServers) {
      const name = formatAddress(address)
      const isKnown = registry.servers.some((server) => server.address === name.replace(/^localhost:/, '127.0.0.1:'))
      if (!isKnown) registry.follow({ name, address, simulated: false })
    }
    if (demoServer) registry.follow({ name: 'demo', address: demoServer, simulated: true })
    this.wireless = new Wireless(registry, this.#local)
  }

  get changes(): Changes {
    return this.#registry.changes
  }

  /** The demo device and disconnected devices included. */
  get all(): readonly Device[] {
    return this.#registry.devices
  }

  /** Whether every server has answered or failed, and every device that is up has too. */
  get isSettled(): boolean {
    return this.#registry.serversAnswered && !this.#registry.transports.some((transport) => transport.isProbing)
  }

  overview(): Overview {
    const devices = this.all.map((device) => summarizeDevice(device, (route) => this.#registry.nameOf(route)))
    return { devices, servers: this.#registry.servers.map(summarizeServer) }
  }

  /** What a tool's caller is shown: the devices adb lists now, and the demo device only when it was asked for. */
  async list(signal: AbortSignal): Promise<Overview> {
    await this.changes.until(() => this.isSettled, signal)
    const { devices, servers } = this.overview()
    const isOffered = ({ simulated }: { simulated: boolean }): boolean => this.#config.demo || !simulated
    if (this.#local.problem && !servers.some((server) => isOffered(server) && server.state === 'up')) {
      throw this.#local.problem
    }
    return {
      devices: devices.filter((device) => isOffered(device) && device.state !== 'disconnected'),
      servers: servers.filter(isOffered),
    }
  }

  byId(id: string): Device {
    const device = this.all.find((candidate) => candidate.id === id)
    if (!device) throw new DroidDeckError('DEVICE_NOT_FOUND', `There is no device ${id}. Choose another.`)
    return device
  }

  async resolve(serial: string | undefined, defaultSerial: string | null, signal: AbortSignal): Promise<Device> {
    const { demo } = this.#config
    const wish = { serial: serial ?? (demo ? null : defaultSerial), demo }
    await this.changes.until(() => canResolve(wish, this.#registry), signal)
    return resolveDevice(wish, this.#registry, this.#local.problem)
  }

  close(): Promise<void> {
    this.wireless.close()
    return this.#registry.close()
  }
}
