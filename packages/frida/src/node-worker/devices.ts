import { setTimeout as sleep } from 'node:timers/promises'
import type * as Frida from 'frida'
import type { DeviceSpec, FridaApplication, FridaProcess } from '../protocol.ts'
import { WorkerFailure } from './outbox.ts'

const POLL_MS = 250

export class Devices {
  readonly #frida: typeof Frida
  readonly #isInUse: (device: Frida.Device) => boolean
  /** The newest last, each with the devices that it has handed out. */
  #managers: { manager: Frida.DeviceManager; given: Set<Frida.Device>; lookups: number }[] = []

  constructor(frida: typeof Frida, isInUse: (device: Frida.Device) => boolean) {
    this.#frida = frida
    this.#isInUse = isInUse
  }

  /** The device stays usable for as long as `work` runs, or has a session. */
  async using<Result>(
    spec: DeviceSpec,
    cancellable: Frida.Cancellable,
    work: (device: Frida.Device) => Promise<Result>,
  ): Promise<Result> {
    const until = performance.now() + spec.waitMs
    for (let attempt = 0; ; attempt++) {
      // A manager connects to adb once, so after adb has restarted only a new one sees phones.
      const entry = (attempt !== 1 && this.#managers.at(-1)) || this.#renew()
      entry.lookups++
      try {
        const device = await this.#find(entry.manager, spec, cancellable)
        if (device) entry.given.add(device)
        if (device) return await work(device)
      } finally {
        entry.lookups--
      }
      if (attempt > 0 && performance.now() >= until) throw new Error('Device not found')
      if (attempt > 0) await sleep(POLL_MS)
    }
  }

  async close(): Promise<void> {
    await Promise.allSettled(this.#managers.map(({ manager }) => manager.close()))
  }

  #renew(): { manager: Frida.DeviceManager; given: Set<Frida.Device>; lookups: number } {
    const unused = this.#managers.filter(({ given, lookups }) => lookups === 0 && ![...given].some(this.#isInUse))
    for (const { manager } of unused) manager.close().catch(() => null)
    const entry = { manager: new this.#frida.DeviceManager(), given: new Set<Frida.Device>(), lookups: 0 }
    this.#managers = [...this.#managers.filter((one) => !unused.includes(one)), entry]
    return entry
  }

  async #find(
    manager: Frida.DeviceManager,
    spec: DeviceSpec,
    cancellable: Frida.Cancellable,
  ): Promise<Frida.Device | undefined> {
    if (spec.kind === 'remote') return manager.addRemoteDevice(spec.address, spec.options, cancellable)
    const [device, another] = (await manager.enumerateDevices(cancellable)).filter(
      ({ id, type }) => (spec.kind === 'id' || type === spec.kind) && (spec.kind === 'local' || (spec.id ?? id) === id),
    )
    if (another) throw new WorkerFailure('ambiguous', 'Several devices match')
    return device
  }
}

// The fields of Frida's objects are getters, and its numbers may be BigInts, so each is copied by name.

export async function listProcesses(device: Frida.Device, cancellable: Frida.Cancellable): Promise<FridaProcess[]> {
  const listed = await device.enumerateProcesses({ scope: 'metadata' as Frida.Scope }, cancellable)
  return listed.map(({ pid, name, parameters: { ppid, applications } }) => ({
    pid,
    name,
    parentPid: ppid === undefined ? null : Number(ppid),
    applications: Array.isArray(applications) ? applications.map(String) : [],
  }))
}

export async function listApplications(
  device: Frida.Device,
  identifiers: string[] | null,
  cancellable: Frida.Cancellable,
): Promise<FridaApplication[]> {
  const listed = await device.enumerateApplications(identifiers ? { identifiers } : {}, cancellable)
  return listed.map(({ identifier, name, pid }) => ({ identifier, name, pid: pid || null }))
}

export async function nameOf(device: Frida.Device, pid: number): Promise<string | undefined> {
  return (await device.enumerateProcesses({ pids: [pid] })).find((process) => process.pid === pid)?.name
}
