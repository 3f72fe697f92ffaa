import {
  ADB_TCP_PORT,
  attempt,
  formatAddress,
  type HostPort,
  isAdbd,
  parseHostPort,
  withDeadline,
} from '@droiddeck/adb'
import { commands } from '@droiddeck/android'
import { Message, sentences, type Text, toolHint } from '@droiddeck/messages'
import type { ErrorCode } from '../../../error-codes.ts'
import { unlessAborted } from '../../../kernel/async/task.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Config } from '../../../settings/settings.ts'
import type { Device } from '../device.ts'
import { messages } from '../messages.ts'
import type { DeviceRegistry } from '../tracking/registry.ts'
import type { ServerLink } from '../tracking/server-link.ts'
import type { KnownAddresses } from './known-addresses.ts'
import { isLoopback, isLoopbackAddress, LOOPBACK, scanForAdbd } from './loopback.ts'
import type { Wireless } from './wireless.ts'

const ANSWER_MS = 3000
const DIAL_MS = 10_000
const AUTO_RECONNECT_MS = 25_000
const MAX_KNOWN_TRIES = 5
const SHELL_UIDS = [2000, 0]

export type Method = 'unchanged' | 'reset' | 'known address' | 'mDNS' | 'port 5555' | 'scan'

interface Connected {
  device: Device
  uid: number
  via: Method
}

interface Dependencies {
  registry: DeviceRegistry
  local: ServerLink
  wireless: Wireless
  addresses: KnownAddresses
  /** Called after a connection that no caller asked for. */
  onAutoReconnected(device: Device, via: Method): void
}

/** Which device is looked for. With neither field, any will do. */
interface Wanted {
  serial: string | null
  hardware: string | null
}

/** Gets a lost device back. */
export class Reconnector {
  readonly #dependencies: Dependencies
  readonly #loopback: Config['loopback']
  readonly #searches = new Map<string | null, Promise<Device>>()
  readonly #closing = new AbortController()

  constructor(dependencies: Dependencies, loopback: Config['loopback']) {
    this.#dependencies = dependencies
    this.#loopback = loopback
  }

  /** A link that works is left alone, since other tools' streams run over it too. */
  async reconnect(
    serial: string | null,
    find: () => Device | null,
    signal: AbortSignal,
  ): Promise<Connected & { serverRestarted: boolean }> {
    const { registry, local } = this.#dependencies
    const serverRestarted = !find()?.simulated && (await local.restartIfHung(signal))
    await registry.changes.until(() => registry.haveServersAnswered({ withDemo: false }), signal)
    await registry.changes.until(() => !registry.transports.some((one) => one.isProbing), signal, ANSWER_MS)
    const device = find()
    const connected =
      (device && ((await this.#check(device, 'unchanged', signal)) ?? (await this.#reset(device, signal)))) ??
      (await this.#search(this.#wanted(serial, device), device, 'CONNECT_FAILED', signal))
    return { ...connected, serverRestarted }
  }

  /** Looks on loopback alone. Calls that miss the device at the same time share one search. */
  autoReconnect(serial: string | null, signal: AbortSignal): Promise<Device> {
    const known = this.#dependencies.registry.devices.find((device) => device.serial === serial) ?? null
    const limit = {
      milliseconds: AUTO_RECONNECT_MS,
      message: sentences(messages.noAdbdOnPhone(), messages.turnOnWirelessDebugging({ hint: toolHint('adb_pair') })),
      signals: [this.#closing.signal],
    }
    const search =
      this.#searches.get(serial) ??
      withDeadline(limit, (limited) => this.#search(this.#wanted(serial, known), 'loopback', 'NO_DEVICES', limited))
        .then(({ device, via }) => {
          this.#dependencies.onAutoReconnected(device, via)
          return device
        })
        .finally(() => this.#searches.delete(serial))
    this.#searches.set(serial, search)
    return unlessAborted(search, signal)
  }

  /** For a person who is asked about it. */
  describeReach(): Text[] {
    const { enabled, ports } = this.#loopback
    const remembered = this.#dependencies.addresses.all.slice(0, MAX_KNOWN_TRIES).map(({ address }) => address)
    return [messages.ownLink(), ...remembered, ...(enabled ? [`${LOOPBACK}:${ports.first}-${ports.last}`] : [])]
  }

  async close(): Promise<void> {
    this.#closing.abort()
    await Promise.allSettled(this.#searches.values())
  }

  #wanted(serial: string | null, device: Device | null): Wanted {
    const remembered = this.#dependencies.addresses.all.find(
      ({ address, hardware }) => serial !== null && [address, hardware].includes(serial),
    )
    return { serial, hardware: device?.hardwareId ?? remembered?.hardware ?? null }
  }

  async #check(device: Device, via: Method, signal: AbortSignal): Promise<Connected | null> {
    const limit = { milliseconds: ANSWER_MS, signals: [signal] }
    const output = await attempt(limit, (limited) => device.run(commands.shellUid, limited))
    signal.throwIfAborted()
    const uid = Number.parseInt(output ?? '', 10)
    return SHELL_UIDS.includes(uid) ? { device, uid, via } : null
  }

  /** For a link that has no address to dial: USB, mDNS, or another server's. */
  async #reset(device: Device, signal: AbortSignal): Promise<Connected | null> {
    const { local, registry } = this.#dependencies
    const links = device.transports.filter(
      ({ server, listed }) => server !== local || !parseHostPort(listed.serial)?.port,
    )
    if (links.length === 0) return null
    const before = device.online?.facts
    for (const link of links)
      await attempt({ milliseconds: ANSWER_MS, signals: [signal] }, (limited) => link.reset(limited))
    await registry.changes.until(() => device.online !== null && device.online.facts !== before, signal, DIAL_MS)
    return this.#check(device, 'reset', signal)
  }

  async #search(
    wanted: Wanted,
    scope: Device | 'loopback' | null,
    code: ErrorCode,
    signal: AbortSignal,
  ): Promise<Connected> {
    const { local, registry } = this.#dependencies
    await registry.changes.until(() => local.state !== 'connecting', signal)
    if (local.problem) throw local.problem
    const problems = new Map<string, Message>()
    for await (const [address, via] of this.#candidates(wanted, scope, signal)) {
      const name = formatAddress(address)
      if (problems.has(name)) continue
      const outcome = await this.#dial(address, via, wanted, signal)
      if (!(outcome instanceof Message)) return outcome
      problems.set(name, outcome)
    }
    const failure = wanted.serial ? messages.unreachable({ serial: wanted.serial }) : messages.noneReachable()
    throw new DroidDeckError(code, sentences(failure, ...problems.values(), this.#adviceFor(scope)))
  }

  #adviceFor(scope: Device | 'loopback' | null): Message {
    const { enabled, ports } = this.#loopback
    if (enabled) {
      const scanned = messages.portsScanned({ first: ports.first, last: ports.last, host: LOOPBACK })
      return sentences(scanned, messages.turnOnWirelessDebugging({ hint: toolHint('adb_pair') }))
    }
    const isListed = scope !== null && scope !== 'loopback' && scope.transports.length > 0
    return isListed ? scope.unusable().wording : messages.plugInOrConnect({ hint: toolHint('adb_connect') })
  }

  async *#candidates(
    { serial, hardware }: Wanted,
    scope: Device | 'loopback' | null,
    signal: AbortSignal,
  ): AsyncGenerator<[HostPort, Method]> {
    const { local, addresses } = this.#dependencies
    const isAny = serial === null && (scope === null || scope === 'loopback')
    const own = scope && scope !== 'loopback' ? scope.transports.filter(({ server }) => server === local) : []
    const remembered = addresses.all.filter((known) => isAny || (hardware !== null && known.hardware === hardware))
    const known = [
      serial ?? '',
      ...own.map(({ listed }) => listed.serial),
      ...remembered.slice(0, MAX_KNOWN_TRIES).map(({ address }) => address),
    ]
    for (const name of known.filter((one) => scope !== 'loopback' || isLoopbackAddress(one))) {
      const { host, port } = parseHostPort(name) ?? {}
      if (host && port) yield [{ host, port }, 'known address']
    }
    // Nothing would show that another port leads to the device that was named.
    if (!this.#loopback.enabled || (serial !== null && hardware === null && !isLoopbackAddress(serial))) return
    // An old adb has no mDNS. Only the port is taken: another phone on the network is not this one.
    const announced = await attempt({ milliseconds: 1000, signals: [signal] }, (limited) =>
      local.client.discover(limited),
    )
    for (const { port } of announced ?? []) yield [{ host: LOOPBACK, port }, 'mDNS']
    yield [{ host: LOOPBACK, port: ADB_TCP_PORT }, 'port 5555']
    for await (const port of scanForAdbd(this.#loopback.ports, signal)) yield [{ host: LOOPBACK, port }, 'scan']
  }

  /** Gives the connection, or what is wrong with the address. */
  async #dial(address: HostPort, via: Method, { hardware }: Wanted, signal: AbortSignal): Promise<Connected | Message> {
    const { registry, local, wireless, addresses } = this.#dependencies
    const name = formatAddress(address)
    const limited = <T>(work: (signal: AbortSignal) => Promise<T>): Promise<T | null> =>
      attempt({ milliseconds: DIAL_MS, signals: [signal] }, work)
    // adb would wait 10 s for a listener that is not adbd, and then list it as an offline device.
    if (isLoopbackAddress(name) && !(await isAdbd(address, signal))) return messages.hasNoAdbd({ address: name })

    const listed = registry.listed.find((one) =>
      one.transports.some((link) => link.server === local && link.listed.serial === name),
    )
    const working = listed?.online && (await this.#check(listed, via, signal))
    if (listed && !working) await limited((stop) => wireless.drop(`${name}@${local.name}`, stop))
    const device = working ? listed : (await limited((stop) => wireless.dial(address, stop)))?.device
    const isAnotherDevice = Boolean(device?.facts) && hardware !== null && device?.hardwareId !== hardware
    const connected = device && !isAnotherDevice ? await this.#check(device, via, signal) : null
    signal.throwIfAborted()
    if (connected) {
      addresses.note(name, connected.device)
      await this.#dropOldPorts(connected.device, signal)
      return connected
    }
    if (device?.state === 'unauthorized') return messages.awaitsAuthorization({ address: name })
    if (!listed) await limited((stop) => wireless.drop(`${name}@${local.name}`, stop))
    if (isAnotherDevice) return messages.isAnotherDevice({ address: name })
    return device?.online ? messages.hasForeignShell({ address: name }) : messages.refusedAdb({ address: name })
  }

  /** adb goes on listing a port that adbd has left, which would make one phone look like several. */
  async #dropOldPorts(device: Device, signal: AbortSignal): Promise<void> {
    const { registry, wireless } = this.#dependencies
    const mayBeThisPhone = registry.listed.filter((one) => one === device || (this.#loopback.enabled && !one.facts))
    for (const link of mayBeThisPhone.flatMap(({ transports }) => transports)) {
      if (!isLoopback(link) || link.state !== 'offline') continue
      await attempt({ milliseconds: ANSWER_MS, signals: [signal] }, (stop) =>
        wireless.drop(registry.nameOf(link), stop),
      )
    }
  }
}
