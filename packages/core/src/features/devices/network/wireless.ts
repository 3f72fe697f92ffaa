import { formatAddress, type HostPort, parseHostPort } from '@droiddeck/adb'
import { type Message, sentences, wordingOf } from '@droiddeck/messages'
import type { ErrorCode } from '../../../error-codes.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Device } from '../device.ts'
import { messages } from '../messages.ts'
import type { DeviceRegistry } from '../tracking/registry.ts'
import type { ServerLink } from '../tracking/server-link.ts'
import type { Transport } from '../tracking/transport.ts'
import type { KnownAddresses } from './known-addresses.ts'
import { Redialler } from './redialler.ts'

/** How long a change that the server has confirmed may take to show in its list. */
const LIST_CATCH_UP_MS = 3000

function withAdvice(code: ErrorCode, advice: Message, signal: AbortSignal): (cause: unknown) => never {
  return (cause) => {
    signal.throwIfAborted()
    // adb's own answers have no full stop.
    const reason = wordingOf(cause)
    const sentence = reason.english.endsWith('.') ? reason : messages.withFullStop({ reason })
    throw new DroidDeckError(code, sentences(sentence, advice), { cause })
  }
}

/** Connecting to, pairing with and letting go of devices on the network. */
export class Wireless {
  readonly #registry: DeviceRegistry
  readonly #local: ServerLink
  readonly #addresses: KnownAddresses
  readonly #rediallers: Map<ServerLink, Redialler>
  readonly #stopListening: () => void

  constructor(registry: DeviceRegistry, local: ServerLink, addresses: KnownAddresses) {
    this.#addresses = addresses
    this.#registry = registry
    this.#local = local
    this.#rediallers = new Map(registry.servers.map((server) => [server, new Redialler(server)]))
    this.#stopListening = registry.changes.listen(() => {
      for (const redialler of this.#rediallers.values()) redialler.sync()
    })
  }

  /** Connects, and remembers the address for adb_reconnect. */
  async connect(address: HostPort, signal: AbortSignal): Promise<{ device: Device; alreadyConnected: boolean }> {
    const connection = await this.dial(address, signal)
    this.#addresses.note(formatAddress(address), connection.device)
    return connection
  }

  async dial(address: HostPort, signal: AbortSignal): Promise<{ device: Device; alreadyConnected: boolean }> {
    const { changes } = this.#registry
    const server = await this.#localServer(signal)
    const serial = formatAddress(address)
    const find = (): Transport | undefined =>
      this.#registry.transports.find((route) => route.server === server && route.listed.serial === serial)
    const { alreadyConnected } = await server.client
      .connect(address, signal)
      .catch(withAdvice('CONNECT_FAILED', messages.connectAdvice(), signal))

    const isPast = (...states: string[]): boolean => !states.includes(find()?.state ?? 'offline')
    await changes.until(() => isPast('offline', 'authorizing'), signal, LIST_CATCH_UP_MS)
    await changes.until(() => !find()?.isProbing, signal)
    const device = this.#registry.listed.find((known) => known.transports.some((route) => route === find()))
    if (device && isPast('offline')) return { device, alreadyConnected }
    throw new DroidDeckError('CONNECT_FAILED', messages.knownButOffline({ serial }))
  }

  /** The serials that disconnecting this name would cover now. */
  async serialsMatching(name: string | undefined, signal: AbortSignal): Promise<string[]> {
    await this.#registry.changes.until(() => this.#registry.haveServersAnswered({ withDemo: false }), signal)
    return this.#named(name).map((link) => this.#registry.nameOf(link))
  }

  /** Disconnects on purpose, so that adb_reconnect does not go back there. */
  async disconnect(name: string | undefined, signal: AbortSignal): Promise<string[]> {
    const names = await this.drop(name, signal)
    for (const address of names) this.#addresses.forget(address)
    return names
  }

  /** Disconnects a network device, or all of the local server's. A host without a port means all of its ports. */
  async drop(name: string | undefined, signal: AbortSignal): Promise<string[]> {
    const registry = this.#registry
    await registry.changes.until(() => registry.haveServersAnswered({ withDemo: false }), signal)
    const named = this.#named(name)
    const names = named.map((transport) => registry.nameOf(transport))
    if (new Set(named.map((transport) => transport.server)).size > 1) {
      throw new DroidDeckError(
        'MULTIPLE_DEVICES',
        messages.onSeveralServers({ name: name ?? '', names: names.join(', ') }),
      )
    }

    const released = [...this.#rediallers].flatMap(([server, redialler]) =>
      redialler.release(
        (serial) =>
          this.#matches(name, server, serial) ||
          named.some((one) => one.server === server && one.listed.serial === serial),
      ),
    )
    if (named.length + released.length === 0) {
      if (this.#local.problem) throw this.#local.problem
      if (name) throw new DroidDeckError('DEVICE_NOT_FOUND', messages.notANetworkDevice({ name }))
    }
    for (const { server, listed } of named) await server.client.disconnect(listed.serial, signal)
    await registry.changes.until(
      () => !registry.transports.some((one) => named.includes(one)),
      signal,
      LIST_CATCH_UP_MS,
    )
    return [...new Set([...names, ...released])]
  }

  async pair(address: HostPort, code: string, signal: AbortSignal): Promise<string> {
    const server = await this.#localServer(signal)
    return server.client.pair(address, code, signal).catch(withAdvice('PAIR_FAILED', messages.pairAdvice(), signal))
  }

  close(): void {
    this.#stopListening()
    for (const redialler of this.#rediallers.values()) redialler.release(() => true)
  }

  #matches(name: string | undefined, server: ServerLink, serial: string): boolean {
    return name === undefined ? server === this.#local : name === serial || name === parseHostPort(serial)?.host
  }

  #named(name: string | undefined): Transport[] {
    return this.#registry.transports.filter(
      (link) => link.isNetwork && (this.#matches(name, link.server, link.listed.serial) || link.answersTo(name ?? '')),
    )
  }

  async #localServer(signal: AbortSignal): Promise<ServerLink> {
    await this.#registry.changes.until(() => this.#local.state !== 'connecting', signal)
    if (this.#local.problem) throw this.#local.problem
    return this.#local
  }
}
