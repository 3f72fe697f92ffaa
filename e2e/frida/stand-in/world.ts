// A stand-in for all that lies beneath Frida's bindings. The Node and the Python stand-in are its clients, so what a
// worker leaves behind can be seen after it has gone. Its errors and habits are those of Frida 17.17.
import { once } from 'node:events'
import { type AddressInfo, createServer, type Socket } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { lineOf } from '../../../packages/frida/src/lines.ts'
import { COMPILE_CACHE } from '../../support/droiddeck.ts'
import { FakeDevice } from './device.ts'
import { FakeScript, FakeSession } from './process.ts'

export const NODE_STAND_IN = join(import.meta.dirname, 'node')

/** Each operation has some of them. */
interface Args {
  device: string
  remote?: { token?: string }
  handle: number
  /** The client numbers what it makes, so that it can take signals from the first moment. */
  made: number
  pid: number
  pids?: number[]
  identifiers?: string[]
  program: string
  argv?: string[]
  source: string
  json: string
  epoch?: number
  version: number
}

export class FridaWorld {
  readonly local = new FakeDevice()
  readonly phone = new FakeDevice([
    { identifier: 'com.example.notes', name: 'My Application' },
    { identifier: 'com.example.bank', name: 'Bank' },
    { identifier: 'com.example.service', name: 'Service', hasIcon: false },
  ])
  /** By serial. Every remote address leads to `phone` too. */
  readonly usb = new Map([['phone', this.phone]])
  /** A manager sees phones only if adb has not restarted since it was first used. */
  adbEpoch = 1
  /** The workers that have connected, the latest last. */
  readonly workers: { pid: number; env: Record<string, string> }[] = []
  /** In place of the next answer. */
  nextError: string | null = null
  readonly #sockets = new Set<Socket>()
  readonly #server = createServer((socket) => this.#serve(socket))

  static async start(): Promise<FridaWorld> {
    const world = new FridaWorld()
    await once(world.#server.listen(0, '127.0.0.1'), 'listening')
    return world
  }

  /** For the process that starts a worker. */
  get env(): NodeJS.ProcessEnv {
    const port = String((this.#server.address() as AddressInfo).port)
    return { ...COMPILE_CACHE, FRIDA_STAND_IN_PORT: port, PYTHONPATH: join(import.meta.dirname, 'python') }
  }

  async [Symbol.asyncDispose](): Promise<void> {
    for (const device of [this.local, ...this.usb.values()]) for (const pid of device.processes.keys()) device.kill(pid)
    for (const socket of this.#sockets) socket.destroy()
    await once(this.#server.close(), 'close')
  }

  #serve(socket: Socket): void {
    const send = (message: object): void => void (socket.writable && socket.write(lineOf(message as never)))
    const handles = new Map<number, FakeSession | FakeScript>()
    this.#sockets.add(socket.setNoDelay())
    createInterface({ input: socket })
      .on('error', () => undefined)
      .on('line', (line) => {
        const { id, op, args } = JSON.parse(line)
        if (op === 'hello') this.workers.push(args)
        else
          this.#run(op, args, handles, send).then(
            (result = null) => send({ id, result }),
            ({ message }: Error) => send({ id, error: message }),
          )
      })
    socket.on('close', () => {
      this.#sockets.delete(socket)
      for (const handle of handles.values()) if (handle instanceof FakeSession) void handle.detach()
      // On this computer, a process that was left suspended starts to run. On a phone it stays so.
      for (const { pid } of this.local.spawned) if (this.local.processes.has(pid)) this.local.resume(pid)
    })
  }

  async #run(
    op: string,
    args: Args,
    handles: Map<number, FakeSession | FakeScript>,
    send: (message: object) => void,
  ): Promise<unknown> {
    const error = this.nextError
    this.nextError = null
    if (error) throw new Error(error)
    if (op === 'devices') {
      const { epoch = this.adbEpoch } = args
      const phones = epoch === this.adbEpoch ? [...this.usb.keys()].map((id) => ({ id, type: 'usb' })) : []
      return { epoch, devices: [{ id: 'local', type: 'local' }, { id: 'socket', type: 'remote' }, ...phones] }
    }
    const signal = (name: string, ...values: unknown[]): void => send({ signal: name, handle: args.made, values })
    const handle = handles.get(args.handle)
    if (handle instanceof FakeScript) return onScript(handle, op, args)
    if (handle instanceof FakeSession) {
      if (op === 'detach') return handle.detach()
      await handle.process.idle()
      if (!handle.process.sessions.has(handle)) throw new Error('Session is gone')
      const { pid, applications } = handle.process.facts
      const setup = {
        source: args.source,
        pid,
        isAndroid: applications !== undefined,
        hasBuiltInJava: args.version < 17,
      }
      const script = new FakeScript(
        setup,
        (...values) => signal('message', ...values),
        () => signal('destroyed'),
      )
      handle.scripts.push(script)
      return void handles.set(args.made, script)
    }
    const device = args.device === 'local' ? this.local : args.remote ? this.phone : this.usb.get(args.device)
    if (!device) throw new Error('Device is gone')
    await device.connect(op, args.remote)
    if (op !== 'attach') return onDevice(device, op, args)
    return void handles.set(
      args.made,
      new FakeSession(device.get(args.pid), (reason) => signal('detached', reason, null)),
    )
  }
}

async function onScript(script: FakeScript, op: string, { json }: Args): Promise<void> {
  if (op === 'post') return script.tell({ op, json })
  if (script.isDestroyed) throw new Error('Script is destroyed')
  if (op === 'load' || op === 'unload') await script.ask(op)
  if (op !== 'load') script.destroy()
}

function onDevice(device: FakeDevice, op: string, { pid, pids, identifiers, program, argv }: Args): unknown {
  if (op === 'parameters')
    return {
      access: device.server === 'missing' ? 'jailed' : 'full',
      os: { name: device.apps[0] ? 'Android' : 'Linux', version: '14' },
    }
  if (op === 'processes')
    return [...device.processes.values()].map(({ facts }) => facts).filter((facts) => pids?.includes(facts.pid) ?? true)
  if (op === 'applications')
    return device.apps
      .filter(({ identifier, hasIcon = true }) => identifiers?.includes(identifier) ?? hasIcon)
      .map((app) => ({ ...app, pid: device.pidOf(app.identifier) }))
  return op === 'spawn' ? device.spawn(program, argv) : op === 'resume' ? device.resume(pid) : device.kill(pid)
}
