// Frida's native binding, as a client of ../world.ts.
import { connect } from 'node:net'
import { createInterface } from 'node:readline'
import { lineOf } from '../../../../packages/frida/src/lines.ts'

class Signal {
  #handlers = new Set()
  connect = (handler) => void this.#handlers.add(handler)
  disconnect = (handler) => void this.#handlers.delete(handler)
  emit(...values) {
    for (const handler of [...this.#handlers]) handler(...values)
  }
}

const socket = connect(Number(process.env.FRIDA_STAND_IN_PORT), '127.0.0.1').setNoDelay()
const pending = new Map()
const made = new Map()
let lastId = 0
createInterface({ input: socket })
  .on('error', () => undefined)
  .on('line', (line) => {
    const { id, result, error, signal, handle, values } = JSON.parse(line)
    if (signal) made.get(handle).take(signal, values)
    else if (error) pending.get(id)?.reject(new Error(error))
    else pending.get(id)?.resolve(result)
    pending.delete(id)
  })

function ask(op, args, cancellable?) {
  socket.write(lineOf({ id: ++lastId, op, args }))
  return new Promise((resolve, reject) => {
    pending.set(lastId, { resolve, reject })
    cancellable?.cancelled.connect(() => reject(new Error('Operation was cancelled')))
  })
}
void ask('hello', { pid: process.pid, env: process.env })

function refuseUndefined(options = {}) {
  if (Object.values(options).includes(undefined)) throw new Error('expected a string')
}

/** As in the real one, fields are getters, which a spread does not copy. */
const withGetters = (fields) => Object.create(fields)

async function make(object, op, args, cancellable) {
  object.handle = ++lastId
  made.set(object.handle, object)
  await ask(op, { ...args, made: object.handle, version: 17 }, cancellable)
  return object
}

const classes = {
  _Cancellable: class {
    cancelled = new Signal()
    #isCancelled = false
    _isCancelled = () => this.#isCancelled
    cancel() {
      this.#isCancelled = true
      this.cancelled.emit()
    }
  },

  DeviceManager: class {
    #epoch
    #devices = new Map()
    async enumerateDevices(cancellable) {
      const { epoch, devices } = await ask('devices', { epoch: this.#epoch }, cancellable)
      this.#epoch = epoch
      return devices.map((facts) => this.#device(facts))
    }
    addRemoteDevice(address, options) {
      refuseUndefined(options)
      return Promise.resolve(this.#device({ id: `socket@${address}`, type: 'remote', remote: options }))
    }
    async close() {
      for (const device of this.#devices.values()) for (const session of device.sessions) await session.detach()
    }
    #device(facts) {
      if (!this.#devices.has(facts.id)) this.#devices.set(facts.id, Object.assign(new binding.Device(), facts))
      return this.#devices.get(facts.id)
    }
  },

  _Device: class {
    _output = new Signal()
    _uninjected = new Signal()
    sessions = []
    #ask = (op, args, cancellable) => ask(op, { device: this.id, remote: this.remote, ...args }, cancellable)
    _querySystemParameters = (cancellable) => this.#ask('parameters', {}, cancellable)
    _spawn = (program, { argv }, cancellable) => this.#ask('spawn', { program, argv }, cancellable)
    _resume = (pid, cancellable) => this.#ask('resume', { pid }, cancellable)
    _kill = (pid, cancellable) => this.#ask('kill', { pid }, cancellable)
    async _attach(pid, _options, cancellable) {
      const session = await make(
        new binding.Session(),
        'attach',
        { device: this.id, remote: this.remote, pid },
        cancellable,
      )
      this.sessions.push(session)
      return session
    }
    async enumerateProcesses({ scope, pids }, cancellable) {
      return (await this.#ask('processes', { pids }, cancellable)).map(({ pid, name, ppid = 1, applications }) =>
        withGetters({ pid, name, parameters: scope === 'metadata' ? { ppid: BigInt(ppid), applications } : {} }),
      )
    }
    async enumerateApplications({ identifiers }, cancellable) {
      return (await this.#ask('applications', { identifiers }, cancellable)).map(withGetters)
    }
  },

  Session: class {
    detached = new Signal()
    #isDetached = false
    isDetached = () => this.#isDetached
    detach = () => ask('detach', { handle: this.handle })
    createScript = (source, _options, cancellable) =>
      make(new binding.Script(), 'create', { handle: this.handle, source }, cancellable)
    take(_signal, values) {
      this.#isDetached = true
      this.detached.emit(...values)
    }
  },

  _Script: class {
    destroyed = new Signal()
    _message = new Signal()
    #isDestroyed = false
    _isDestroyed = () => this.#isDestroyed
    _post = (json) => void ask('post', { handle: this.handle, json })
    load = () => ask('load', { handle: this.handle })
    unload = () => ask('unload', { handle: this.handle })
    terminate = () => ask('terminate', { handle: this.handle })
    take(signal, [json, data]) {
      this.#isDestroyed = signal === 'destroyed'
      if (this.#isDestroyed) this.destroyed.emit()
      else this._message.emit(json, data === null ? null : Buffer.from(data, 'base64'))
    }
  },
}

/** The layer extends many more classes, which nothing here makes. */
export const binding = new Proxy(
  { ...classes, commitConstructors: () => undefined },
  {
    get(known, name) {
      known[name] ??= class {}
      return known[name]
    },
  },
)
