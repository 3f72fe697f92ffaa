import { formatAddress } from '@droiddeck/adb'
import { sentences } from '@droiddeck/messages'
import type { Changes } from '../../kernel/async/changes.ts'
import type { KernelServices } from '../../kernel/calls/context.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Ledger } from '../../kernel/ledger/ledger.ts'
import type { Origin } from '../../kernel/ledger/operation.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import type { Device } from './device.ts'
import { type DeviceIdentity, historyIdentity, historyKey, historyKeyOf } from './history-key.ts'
import { Leftovers } from './leftovers.ts'
import { messages } from './messages.ts'
import { KnownAddresses } from './network/known-addresses.ts'
import { isLoopback, isLoopbackAddress, isStaleLoopback } from './network/loopback.ts'
import { type Method, Reconnector } from './network/reconnector.ts'
import { Wireless } from './network/wireless.ts'
import { type DeviceSummary, type ServerSummary, summarizeDevice, summarizeServer } from './summary.ts'
import { Demo, namesDemoDevice } from './tracking/demo.ts'
import { DeviceRegistry } from './tracking/registry.ts'
import { canResolve, resolveDevice, withDemoHint } from './tracking/resolve.ts'
import type { ServerLink } from './tracking/server-link.ts'
import type { Transport } from './tracking/transport.ts'

/** Long enough for the simulator to load, and short enough for a panel whose demo device is in a suspended process. */
const DEMO_WAIT_MS = 1000
const DROIDDECK_ITSELF = { kind: 'droiddeck', id: 'droiddeck', name: 'DroidDeck' } as const

interface Overview {
  devices: DeviceSummary[]
  servers: ServerSummary[]
}

export class DeviceService {
  readonly wireless: Wireless
  readonly reconnector: Reconnector
  readonly leftovers: Leftovers
  readonly #store: Store
  readonly #ledger: Ledger
  readonly #addresses: KnownAddresses
  readonly #config: Config
  readonly #registry = new DeviceRegistry()
  readonly #local: ServerLink
  readonly #demo: Demo

  constructor({ config, env, demoServer, store, presence, ledger, leavesAdbAlone }: KernelServices) {
    this.#config = config
    this.#store = store
    this.#ledger = ledger
    const registry = this.#registry
    const { localAdbServer, adbServers, adbPath } = config
    this.#local = registry.follow({
      name: 'local',
      address: localAdbServer,
      simulated: false,
      ...(!leavesAdbAlone && { starter: { adbPath, env } }),
    })
    for (const address of adbServers) {
      const name = formatAddress(address)
      const isKnown = registry.servers.some((server) => server.address === name.replace(/^localhost:/, '127.0.0.1:'))
      if (!isKnown) registry.follow({ name, address, simulated: false })
    }
    this.#demo = new Demo(demoServer, presence, registry)
    if (config.demo) void this.#demo.want()
    this.#addresses = new KnownAddresses(store)
    this.wireless = new Wireless(registry, this.#local, this.#addresses)
    this.reconnector = new Reconnector(
      {
        registry,
        local: this.#local,
        wireless: this.wireless,
        addresses: this.#addresses,
        onAutoReconnected: (device, via) => this.#recordAutoReconnect(device, via),
      },
      config.loopback,
    )
    this.leftovers = new Leftovers(store, presence, registry, (device) => this.historyKey(device))
  }

  get changes(): Changes {
    return this.#registry.changes
  }

  /** Disconnected devices included, and the demo device once something has wanted it. */
  get all(): readonly Device[] {
    return this.#registry.devices
  }

  /** Whether every server has answered or failed, and every device that is up has too. The demo counts if it was asked for. */
  get isSettled(): boolean {
    const withDemo = this.#config.demo
    if (withDemo && this.#demo.isStarting) return false
    const isAwaited = ({ isProbing, server }: Transport): boolean => isProbing && (withDemo || !server.simulated)
    return this.#registry.haveServersAnswered({ withDemo }) && !this.#registry.transports.some(isAwaited)
  }

  /** Lets the other processes on this data folder use this one's demo device, for as long as it runs. */
  offerDemo(): void {
    this.#demo.offer()
  }

  /** Adds the demo device to the devices, which starts the simulator, and gives it a moment to answer. */
  async includeDemo(signal: AbortSignal): Promise<void> {
    await this.#demo.want()
    const isAwaited = (): boolean =>
      this.#registry.servers.some(({ simulated, state }) => simulated && state === 'connecting') ||
      this.#registry.transports.some(({ server, isProbing }) => server.simulated && isProbing)
    await this.changes.until(() => !isAwaited(), signal, DEMO_WAIT_MS)
  }

  overview(): Overview {
    const devices = this.all.map((device) => summarizeDevice(device, (route) => this.#registry.nameOf(route)))
    return { devices, servers: this.#registry.servers.map(summarizeServer) }
  }

  /** What a tool's caller is shown: the devices adb lists now, and the demo device only when it was asked for. */
  async list(signal: AbortSignal): Promise<Overview> {
    await this.changes.until(() => this.isSettled, signal)
    const isEmpty = !this.all.some((device) => device.online && !device.simulated)
    // An empty list is an answer, so a failure to reconnect is no error.
    if (isEmpty && this.#reconnectsByItself(null))
      await this.reconnector.autoReconnect(null, signal).catch(() => signal.throwIfAborted())
    const { devices, servers } = this.overview()
    const isOffered = ({ simulated }: { simulated: boolean }): boolean => this.#config.demo || !simulated
    if (this.#local.problem && !servers.some((server) => isOffered(server) && server.state === 'up')) {
      throw withDemoHint(this.#local.problem)
    }
    return {
      devices: devices.filter((device) => isOffered(device) && device.state !== 'disconnected'),
      servers: servers.filter(isOffered),
    }
  }

  bySerial(serial: string): Device | null {
    return this.all.findLast((device) => device.serial === serial) ?? null
  }

  byId(id: string): Device {
    const device = this.all.find((candidate) => candidate.id === id)
    if (!device)
      throw new DroidDeckError(
        'DEVICE_NOT_FOUND',
        sentences(messages.noSuchDevice({ name: id }), messages.chooseAnother()),
      )
    return device
  }

  async resolve(serial: string | undefined, defaultSerial: string | null, signal: AbortSignal): Promise<Device> {
    const { demo } = this.#config
    const selector = { serial: serial ?? (demo ? null : defaultSerial), demo }
    if (demo || namesDemoDevice(selector.serial)) await this.#demo.want()
    await this.changes.until(() => canResolve(selector, this.#registry), signal)
    if (!this.#reconnectsByItself(selector.serial)) return resolveDevice(selector, this.#registry, this.#local.problem)

    const device = this.find(serial, defaultSerial)
    if (device?.online) this.#addresses.noteIfLoopback(device)
    if (device && (device.online || !device.transports.every(isLoopback))) return device
    return this.reconnector.autoReconnect(selector.serial, signal).catch((error: unknown) => {
      // The log that was kept of it can still be read.
      if (device && !signal.aborted) return device
      throw error
    })
  }

  /** The device that a call would mean as things stand, or null if there is none. Several are still an error. */
  find(serial: string | undefined, defaultSerial: string | null): Device | null {
    const { demo } = this.#config
    try {
      return resolveDevice({ serial: serial ?? (demo ? null : defaultSerial), demo }, this.#registry, null)
    } catch (error) {
      const isSeveral = (error as DroidDeckError).code === 'MULTIPLE_DEVICES'
      // Each old port of a phone is listed for a while, as offline.
      const live = this.#registry.listed.filter((device) => !device.simulated && !isStaleLoopback(device))
      if (isSeveral && (live.length > 1 || !this.#config.loopback.enabled)) throw error
      return isSeveral ? (live[0] ?? null) : null
    }
  }

  /** What stored history goes by. null for a device that has never answered. */
  historyKey(device: Device): number | null {
    return historyKey(this.#store, device, this.all)
  }

  /** What a log on disk goes by. null for a device that has never answered. */
  historyIdentity(device: Device): DeviceIdentity | null {
    return historyIdentity(this.#store, device, this.all)
  }

  historyKeyOf(identity: DeviceIdentity): number | null {
    return historyKeyOf(this.#store, identity)
  }

  /** How the ledger names a device. */
  originOf(device: Device | null): Origin | null {
    return device && { serial: device.serial, deviceKey: this.historyKey(device), simulated: device.simulated }
  }

  async close(): Promise<void> {
    this.wireless.close()
    await Promise.all([this.reconnector.close(), this.leftovers.close(), this.#demo.close()])
    await this.#registry.close()
  }

  #recordAutoReconnect(device: Device, via: Method): void {
    const summary = messages.autoReconnect({ via: via === 'known address' ? messages.knownAddress() : via })
    this.#ledger.record(
      {
        caller: DROIDDECK_ITSELF,
        tool: 'adb_reconnect',
        effect: 'change',
        action: { name: 'auto-reconnect', params: { via }, summary },
        serial: device.serial,
        deviceKey: this.historyKey(device),
        simulated: false,
        package: null,
      },
      { outcome: 'ok' },
    )
  }

  /** On the phone itself, the only device, or one at a loopback address, is looked for when it is missing. */
  #reconnectsByItself(serial: string | null): boolean {
    const { loopback, demo } = this.#config
    return loopback.enabled && (serial === null ? !demo : isLoopbackAddress(serial))
  }
}
