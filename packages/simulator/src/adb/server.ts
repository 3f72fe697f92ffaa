import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { Connection, frame, type HostPort, readFrame } from '@droiddeck/adb'
import { SimulatedDevice } from '../device/device.ts'
import { ShellStream, serveRaw } from './shell.ts'
import { serveSync } from './sync.ts'

/** The adb program kills a server that reports another version. */
const PROTOCOL_VERSION = '0029'
const FEATURES = 'shell_v2,cmd,stat_v2,ls_v2'

interface SimulatedTransport {
  serial: string
  state: string
  device: SimulatedDevice
}

/** An adb server on loopback whose devices are simulated. */
export class Simulator {
  readonly #server = createServer((socket) => this.accept(socket))
  readonly #connections = new Map<Connection, SimulatedTransport | 'tracker' | null>()
  readonly #ids = new Map<SimulatedTransport, number>()
  #transports: readonly SimulatedTransport[] = []

  /** By default it has the demo device alone. It serves the sockets that `accept` is given. */
  constructor(transports?: readonly SimulatedTransport[]) {
    this.setTransports(transports ?? [{ serial: 'demo', state: 'device', device: new SimulatedDevice() }])
  }

  /** One that listens by itself, by default on a free port. */
  static async start(transports?: readonly SimulatedTransport[], port = 0): Promise<Simulator> {
    const simulator = new Simulator(transports)
    await once(simulator.#server.listen(port, '127.0.0.1'), 'listening')
    return simulator
  }

  accept(socket: Socket): void {
    const connection = new Connection(socket)
    this.#connections.set(connection, null)
    socket.on('close', () => this.#connections.delete(connection))
    const fail = (error: Error): Promise<void> =>
      connection.write(Buffer.concat([Buffer.from('FAIL'), frame(error.message.slice(0, 200))]))
    void this.#serve(connection)
      .catch(fail)
      .then(() => connection.end())
  }

  get address(): HostPort {
    return { host: '127.0.0.1', port: (this.#server.address() as AddressInfo).port }
  }

  /** Plugs and unplugs. The streams of a transport that is no longer in the list end. */
  setTransports(transports: readonly SimulatedTransport[]): void {
    this.#transports = transports
    for (const transport of transports) this.#ids.set(transport, this.#ids.get(transport) ?? this.#ids.size + 1)
    for (const [connection, role] of this.#connections) {
      if (role === 'tracker') void connection.write(frame(this.#list(true)))
      else if (role && !transports.includes(role)) connection.close()
    }
  }

  async close(): Promise<void> {
    for (const connection of this.#connections.keys()) connection.close()
    await new Promise((resolve) => this.#server.close(resolve))
  }

  #list(isLong: boolean): string {
    const rows = this.#transports.map((transport) => {
      const { serial, state, device } = transport
      const model = device.properties['ro.product.model']?.replace(/\W/g, '_')
      const details = state === 'device' ? ` product:${device.properties['ro.product.name']} model:${model}` : ''
      return isLong
        ? `${serial.padEnd(22)} ${state}${details} transport_id:${this.#ids.get(transport)}\n`
        : `${serial}\t${state}\n`
    })
    return rows.join('')
  }

  #select(serial: string | undefined, id?: string): SimulatedTransport {
    const [transport, other] = this.#transports.filter((candidate) =>
      id ? this.#ids.get(candidate) === Number(id) : candidate.serial === (serial ?? candidate.serial),
    )
    if (!transport) throw new Error(serial ? `device '${serial}' not found` : 'no devices/emulators found')
    if (other) throw new Error('more than one device/emulator')
    if (transport.state !== 'device') throw new Error(`device ${transport.state}`)
    return transport
  }

  async #serve(connection: Connection): Promise<void> {
    const request = await readFrame(connection)
    const okay = (...parts: Buffer[]): Promise<void> => connection.write(Buffer.concat([Buffer.from('OKAY'), ...parts]))
    const [, serial, id, service = ''] =
      /^host(?:-serial:(.*)|-transport-id:(\d+)|-usb|-local)?:(features|get-state|get-serialno|wait-for-.*)$/.exec(
        request ?? '',
      ) ?? []
    const switching = /^host:(?:(tport):(?:any|serial:(.*))|transport-any|transport:(.*)|transport-id:(\d+))$/.exec(
      request ?? '',
    )

    if (request === 'host:version') return okay(frame(PROTOCOL_VERSION))
    if (request === 'host:host-features') return okay(frame(FEATURES))
    if (request === 'host:devices' || request === 'host:devices-l')
      return okay(frame(this.#list(request.endsWith('-l'))))
    if (request === 'host:track-devices-l') {
      this.#connections.set(connection, 'tracker')
      await okay(frame(this.#list(true)))
      await connection.read(1)
      return
    }
    if (service) {
      const transport = this.#select(serial, id)
      if (service.startsWith('wait-for-')) return okay(Buffer.from('OKAY'))
      return okay(
        frame(service === 'features' ? FEATURES : service === 'get-state' ? transport.state : transport.serial),
      )
    }
    if (!switching) throw new Error(`the demo device's server does not do ${request?.split(':')[1]}`)

    const transport = this.#select(switching[2] ?? switching[3], switching[4])
    this.#connections.set(connection, transport)
    const transportId = Buffer.alloc(switching[1] ? 8 : 0)
    if (switching[1]) transportId.writeUInt32LE(this.#ids.get(transport) ?? 0)
    await okay(transportId)
    const [, options, command = ''] = /^(shell[^:]*|exec|sync):(.*)$/s.exec((await readFrame(connection)) ?? '') ?? []
    if (!options) throw new Error('the demo device has a shell and files, and no other service')
    await okay()
    if (options === 'sync')
      return transport.device.packages.ready().then(() => serveSync(connection, transport.device.storage))
    if (!options.includes('v2')) return serveRaw(connection, transport.device, command)
    const isPty = options.includes('pty') || (command === '' && !options.includes('raw'))
    await new ShellStream(connection, transport.device, isPty).serve(command)
  }
}
