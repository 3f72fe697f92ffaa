import { verbatim } from '@droiddeck/messages'
import { formatAddress, type HostPort, isPort, type ServerAddress } from './address.ts'
import type { ByteStream } from './byte-stream.ts'
import { Connection } from './connection.ts'
import { parseDeviceList } from './device-list.ts'
import { AdbError, refusal } from './error.ts'
import { messages } from './messages.ts'
import { Shell, type ShellRequest } from './shell.ts'
import { Sync } from './sync.ts'
import { frame, malformed, readFrame } from './wire.ts'

/** A transport id is the only way to reach one of several devices with the same serial. */
export type TransportSelector = { serial: string } | { transportId: number }

/** Every adbd has these, so a close in place of one means that the link has dropped. */
const BUILT_IN_SERVICES = /^(shell|sync|exec)\b/

/** A client of one adb server. It holds no state: every call has a socket of its own, which its signal closes. */
export class AdbServer {
  readonly address: ServerAddress

  constructor(address: ServerAddress) {
    this.address = address
  }

  /** Yields the whole list now and at every change. It ends only by throwing. */
  async *trackDevices(signal: AbortSignal): AsyncGenerator<ReturnType<typeof parseDeviceList>> {
    const connection = await this.#open(['host:track-devices-l'], signal)
    try {
      for (;;) yield parseDeviceList((await readFrame(connection)) ?? this.#ended(connection))
    } finally {
      connection.close()
    }
  }

  async features(transport: TransportSelector, signal: AbortSignal): Promise<string[]> {
    return (await this.#query(`${about(transport)}:features`, signal)).split(',')
  }

  /** Resolves if the server answers at all. */
  async ping(signal: AbortSignal): Promise<void> {
    await this.#query('host:version', signal)
  }

  /** Has the server drop its link to a device and set it up again. adbd goes on running. */
  async reconnect(transport: TransportSelector, signal: AbortSignal): Promise<void> {
    await this.#query(`${about(transport)}:reconnect`, signal)
  }

  /** Where mDNS says that devices can be connected to. Pairing ports are left out. */
  async discover(signal: AbortSignal): Promise<HostPort[]> {
    const rows = (await this.#query('host:mdns:services', signal)).matchAll(
      /\t_adb(?:-tls-connect)?\._tcp\.?\t(\S+):(\d+)$/gm,
    )
    return [...rows].map(([, host = '', port]) => ({ host, port: Number(port) })).filter(({ port }) => isPort(port))
  }

  /** A device that has yet to accept this computer's key counts as connected: it is listed, as unauthorized. */
  async connect(device: HostPort, signal: AbortSignal): Promise<{ alreadyConnected: boolean }> {
    // The server answers OKAY whatever happened, so only the text tells (adb/client/transport_local.cpp).
    const answer = await this.#query(`host:connect:${formatAddress(device)}`, signal)
    if (!/^(already )?connected to|^failed to authenticate/.test(answer))
      throw new AdbError('CONNECT_FAILED', verbatim(answer.replace(/^failed/, 'Failed')))
    return { alreadyConnected: answer.startsWith('already') }
  }

  async disconnect(serial: string, signal: AbortSignal): Promise<void> {
    // An empty serial would disconnect every network device.
    if (serial === '') throw new AdbError('ARGS_INVALID', messages.noSerialToDisconnect())
    await this.#query(`host:disconnect:${serial}`, signal)
  }

  /** Gives the server's confirmation, which names the device's mDNS instance. */
  async pair(device: HostPort, code: string, signal: AbortSignal): Promise<string> {
    try {
      const answer = await this.#query(`host:pair:${code}:${formatAddress(device)}`, signal)
      if (!answer.startsWith('Successfully paired')) throw refusal(answer)
      return answer
    } catch (error) {
      if (error instanceof AdbError && error.code === 'ADB_REFUSED') throw new AdbError('PAIR_FAILED', error.wording)
      throw error
    }
  }

  /**
   * Opens any service of a device's adbd, such as `exec:CMD`, `tcp:PORT`, `localabstract:NAME` or `jdwp:PID`
   * (adb/SERVICES.TXT). The signal governs the stream's whole life.
   */
  async openService(transport: TransportSelector, service: string, signal: AbortSignal): Promise<ByteStream> {
    // The server itself would take a name that starts with "host", and adbd reads a name only up to a NUL.
    if (service === '' || service.startsWith('host') || service.includes('\0')) {
      throw new AdbError('ARGS_INVALID', messages.notAService({ name: JSON.stringify(service) }))
    }
    try {
      return await this.#open([switchTo(transport), service], signal)
    } catch (cause) {
      // adbd gives no reason: it closes the stream, as it does when the link drops (adb/adb.cpp, A_OPEN).
      const isClosed = cause instanceof AdbError && cause.code === 'DEVICE_LOST' && !signal.aborted
      if (!isClosed || BUILT_IN_SERVICES.test(service)) throw cause
      throw new AdbError('ADB_REFUSED', messages.serviceNotOpened({ service }), { cause })
    }
  }

  /** The signal governs the shell's whole life. */
  openShell(transport: TransportSelector, request: ShellRequest, signal: AbortSignal): Promise<Shell> {
    return Shell.open((service) => this.openService(transport, service, signal), request)
  }

  /** `features` are the device's. The signal governs the session's whole life. */
  sync(transport: TransportSelector, features: readonly string[], signal: AbortSignal): Sync {
    return new Sync(() => this.openService(transport, 'sync:', signal), features)
  }

  async #open(services: readonly string[], signal: AbortSignal): Promise<Connection> {
    signal.throwIfAborted()
    const requests = services.map(frame)
    const connection = new Connection(this.address, signal)
    try {
      for (const [index, request] of requests.entries()) {
        void connection.write(request)
        const status = await connection.read(4)
        if (!status && index > 0) throw refusal('closed')
        if (!status) this.#ended(connection)
        if (status.toString('latin1') === 'FAIL')
          throw refusal((await readFrame(connection)) ?? this.#ended(connection))
        if (status.toString('latin1') !== 'OKAY') throw malformed(messages.aStatus(), status)
      }
      return connection
    } catch (error) {
      connection.close()
      throw error
    }
  }

  async #query(service: string, signal: AbortSignal): Promise<string> {
    const connection = await this.#open([service], signal)
    try {
      const head = (await connection.read(4)) ?? this.#ended(connection)
      // A failed pairing comes as OKAY and then FAIL (adb/services.cpp).
      const failed = head.toString('latin1') === 'FAIL'
      const text = (await readFrame(connection, failed ? undefined : head)) ?? this.#ended(connection)
      if (failed) throw refusal(text)
      return text
    } finally {
      connection.close()
    }
  }

  #ended({ failure }: Connection): never {
    const address = formatAddress(this.address)
    const wording = failure
      ? messages.serverUnreachable({ address, reason: failure.code ?? failure.message })
      : messages.serverClosed({ address })
    throw new AdbError('ADB_UNAVAILABLE', wording, { cause: failure })
  }
}

function about(transport: TransportSelector): string {
  return 'serial' in transport ? `host-serial:${transport.serial}` : `host-transport-id:${transport.transportId}`
}

function switchTo(transport: TransportSelector): string {
  return 'serial' in transport ? `host:transport:${transport.serial}` : `host:transport-id:${transport.transportId}`
}
