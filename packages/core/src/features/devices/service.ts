import { formatAddress, type HostPort, parseHostPort, type ServerAddress } from '@droiddeck/adb'
import type { Changes } from '../../kernel/changes.ts'
import type { Config } from '../../kernel/config.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Device } from './device.ts'
import { Redialler } from './redialler.ts'
import { DeviceRegistry } from './registry.ts'
import { ServerLink, type ServerOptions } from './server-link.ts'
import { type DeviceSummary, type ServerSummary, summarizeDevice, summarizeServer } from './summary.ts'
import type { Transport } from './transport.ts'

export { commandFailure, type Device } from './device.ts'
export type { Transport } from './transport.ts'

/** How long a change that the server has confirmed may take to show in its list. */
const LIST_CATCH_UP_MS = 3000

export class DeviceService {
  readonly #config: Config
  readonly #registry = new DeviceRegistry()
  readonly #local: ServerLink
  readonly #servers = new Map<ServerLink, Redialler>()

  constructor(config: Config, env: NodeJS.ProcessEnv, demoServer: ServerAddress | null) {
    this.#config = config
    const { localAdbServer, adbServers, adbPath } = config
    this.#local = this.#link({ name: 'local', address: localAdbServer, simulated: false, starter: { adbPath, env } })
    for (const address of adbServers) {
      const name = formatAddress(address)
      const isKnown = this.#links.some((server) => server.address === name.replace(/^localhost:/, '127.0.0.1:'))
      if (!isKnown) this.#link({ name, address, simulated: false })
    }
    if (demoServer) this.#link({ name: 'demo', address: demoServer, simulated: true })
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
    return this.#serversAnswered && !this.#registry.transports.some((transport) => transport.isProbing)
  }

  overview(): { devices: DeviceSummary[]; servers: ServerSummary[] } {
    const devices = this.all.map((device) => summarizeDevice(device, (route) => this.#registry.nameOf(route)))
    return { devices, servers: this.#links.map(summarizeServer) }
  }

  /** What a tool's caller is shown: the devices adb lists now, and the demo device only when it was asked for. */
  async list(signal: AbortSignal): Promise<{ devices: DeviceSummary[]; servers: ServerSummary[] }> {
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

  /** The device that a call means. It is listed, but need not be online. */
  async resolve(serial: string | undefined, defaultSerial: string | null, signal: AbortSignal): Promise<Device> {
    const wanted = serial ?? (this.#config.demo ? null : defaultSerial)
    const candidates = (): Device[] =>
      this.all.filter((device) =>
        wanted === null
          ? device.simulated === this.#config.demo && device.transports.length > 0
          : device.transports.some((transport) => this.#answersTo(transport, wanted)),
      )
    // No real server can list a second demo device, so a call to it need not wait for adb to start.
    const isKnown = (): boolean => this.#serversAnswered || candidates().some((device) => device.simulated)
    const isProbing = (device: Device): boolean => device.transports[0]?.isProbing ?? false
    await this.changes.until(() => isKnown() && !candidates().some(isProbing), signal)

    const [device, ...others] = candidates()
    if (device && others.length === 0) return device
    if (device) {
      const problem = wanted === null ? 'There are several devices' : `Several devices are named ${wanted}`
      throw new DroidDeckError('MULTIPLE_DEVICES', `${problem}. Give one as serial: ${describe([device, ...others])}.`)
    }
    const listed = this.all.filter((known) => !known.simulated && known.transports.length > 0)
    if (listed.length === 0 && this.#local.problem) throw this.#local.problem
    if (wanted === null) {
      const advice = 'Plug one in with USB debugging on, use adb_connect, or try the demo device with --demo.'
      throw new DroidDeckError('NO_DEVICES', `No device is connected. ${advice}`)
    }
    const alternatives = listed.length > 0 ? `Connected: ${describe(listed)}.` : 'No device is connected.'
    throw new DroidDeckError('DEVICE_NOT_FOUND', `There is no device ${wanted}. ${alternatives}`)
  }

  async connect(address: HostPort, signal: AbortSignal): Promise<{ device: Device; alreadyConnected: boolean }> {
    const server = await this.#localServer(signal)
    const serial = formatAddress(address)
    const find = (): Transport | undefined =>
      this.#registry.transports.find((route) => route.server === server && route.listed.serial === serial)
    const { alreadyConnected } = await server.client.connect(address, signal).catch((error: unknown) => {
      signal.throwIfAborted()
      const advice = 'Check the address under Wireless debugging, and that this computer is paired and on its network.'
      throw new DroidDeckError(
        'CONNECT_FAILED',
        `${(error as Error).message.replace(/\.?$/, '.').replace(/^failed/, 'Failed')} ${advice}`,
      )
    })
    const isPast = (...states: string[]): boolean => !states.includes(find()?.state ?? 'offline')
    await this.changes.until(() => isPast('offline', 'authorizing'), signal, LIST_CATCH_UP_MS)
    await this.changes.until(() => !find()?.isProbing, signal)
    const device = this.all.find((known) => known.transports.some((route) => route === find()))
    if (!device || !isPast('offline')) {
      const advice = 'Check that adb listens there, then disconnect it and connect again.'
      throw new DroidDeckError('CONNECT_FAILED', `adb knows ${serial}, but it is offline. ${advice}`)
    }
    return { device, alreadyConnected }
  }

  /** Disconnects a network device, or all of the local server's. A host without a port means all of its ports. */
  async disconnect(name: string | undefined, signal: AbortSignal): Promise<string[]> {
    await this.changes.until(() => this.#serversAnswered, signal)
    const network = this.#registry.transports.filter((transport) => transport.isNetwork)
    const named = network.filter((transport) =>
      name === undefined
        ? transport.server === this.#local
        : this.#answersTo(transport, name) || parseHostPort(transport.listed.serial)?.host === name,
    )
    if (new Set(named.map((transport) => transport.server)).size > 1) {
      const names = named.map((transport) => this.#registry.nameOf(transport)).join(', ')
      throw new DroidDeckError('MULTIPLE_DEVICES', `Several adb servers have ${name}. Give one of ${names}.`)
    }
    const wasBeingRedialled = this.#servers.get(this.#local)?.release(name)
    if (named.length === 0 && !wasBeingRedialled) {
      if (this.#local.problem) throw this.#local.problem
      if (name) throw new DroidDeckError('DEVICE_NOT_FOUND', `${name} is not a connected network device.`)
    }
    const names = named.map((transport) => this.#registry.nameOf(transport))
    for (const { server, listed } of named) {
      this.#servers.get(server)?.release(listed.serial)
      await server.client.disconnect(listed.serial, signal)
    }
    const isGone = (): boolean => !this.#registry.transports.some((transport) => named.includes(transport))
    await this.changes.until(isGone, signal, LIST_CATCH_UP_MS)
    return names
  }

  async pair(address: HostPort, code: string, signal: AbortSignal): Promise<string> {
    const server = await this.#localServer(signal)
    return server.client.pair(address, code, signal).catch((error: unknown) => {
      signal.throwIfAborted()
      const advice =
        'Keep "Pair device with pairing code" open on the device, and use the port and code it shows. Pairing needs adb 30 or later.'
      throw new DroidDeckError('PAIR_FAILED', `${(error as Error).message.replace(/\.?$/, '.')} ${advice}`)
    })
  }

  async close(): Promise<void> {
    for (const redialler of this.#servers.values()) redialler.release()
    await Promise.all(this.#links.map((server) => server.close()))
    await this.#registry.close()
  }

  get #links(): ServerLink[] {
    return [...this.#servers.keys()]
  }

  get #serversAnswered(): boolean {
    return this.#links.every((server) => server.state !== 'connecting')
  }

  #link(options: ServerOptions): ServerLink {
    const server: ServerLink = new ServerLink(options, () => {
      this.#servers.get(server)?.sync()
      this.#registry.sync(this.#links)
    })
    this.#servers.set(server, new Redialler(server))
    return server
  }

  async #localServer(signal: AbortSignal): Promise<ServerLink> {
    await this.changes.until(() => this.#local.state !== 'connecting', signal)
    if (this.#local.problem) throw this.#local.problem
    return this.#local
  }

  #answersTo({ listed, server }: Transport, name: string): boolean {
    const serials = [listed.serial, `${listed.serial}#${listed.transportId}`]
    return serials.some((serial) => [serial, `${serial}@${server.name}`, `${serial}@${server.address}`].includes(name))
  }
}

function describe(devices: readonly Device[]): string {
  return devices.map(({ serial, state }) => (state === 'device' ? serial : `${serial} (${state})`)).join(', ')
}
