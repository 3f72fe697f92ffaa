import type { DeviceSpec, Operation, Operations } from '@droiddeck/frida'
import type { Message } from '@droiddeck/messages'
import type { Caller } from '../../kernel/calls/caller.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Origin } from '../../kernel/ledger/operation.ts'
import type { FridaConfig } from '../../settings/frida.ts'
import type { Config } from '../../settings/settings.ts'
import type { DeviceService } from '../devices/index.ts'
import { messages } from './messages.ts'
import { requireAllowKill } from './policy.ts'
import { Handles, requireLive, type Script, type Session, sessionOf } from './sessions/handles.ts'
import type { FridaEnvironment } from './worker/aliases.ts'
import { type FridaConnection, FridaLink } from './worker/link.ts'

/** Longer than the worker takes to give up on its own. */
const CLOSE_MS = 40_000
/** Frida may fail a call just before it says why. */
const REASON_MS = 500

export type SessionRequest = Pick<Session, 'target' | 'package'> &
  ({ pid: number } | { program: string; argv: string[] | null })

export class FridaService {
  readonly handles = new Handles()
  readonly #environment: FridaEnvironment
  #link: FridaLink | DroidDeckError
  /** Spawned, never resumed, and out of their worker's reach. */
  #orphans: Session[] = []
  readonly #cleaning = new Set<Promise<unknown>>()

  constructor(config: Config, env: NodeJS.ProcessEnv, devices: DeviceService) {
    this.#environment = { config, env, devices }
    this.#link = this.#linkFor(config.frida)
  }

  /** Throws if Frida's settings are at fault. */
  get link(): FridaLink {
    if (this.#link instanceof DroidDeckError) throw this.#link
    return this.#link
  }

  get config(): FridaConfig {
    return this.link.config
  }

  /** For a host in which Frida's settings change by themselves. What was opened under the old ones is closed. */
  configure(config: FridaConfig | DroidDeckError): void {
    this.#closeLink(messages.settingsChanged())
    this.#link = config instanceof DroidDeckError ? config : this.#linkFor(config)
    this.handles.notify()
  }

  async connect(alias: string | undefined, caller: Caller, signal: AbortSignal): Promise<FridaConnection> {
    const connection = await this.link.connect(alias, caller.defaultSerial, signal)
    await Promise.all(this.#orphans.filter((one) => one.alias === connection.alias).map((one) => this.#killOrphan(one)))
    return connection
  }

  /** The origin has no serial, since Frida's tools name a device by its alias alone. */
  originOf(spec: DeviceSpec): Origin {
    const { config, devices } = this.#environment
    const device = 'id' in spec && spec.id !== null ? devices.bySerial(spec.id) : null
    return { serial: null, deviceKey: device && devices.historyKey(device), simulated: config.demo }
  }

  checkRoomForSession(): void {
    const { maxSessions } = this.config
    if (this.handles.live.length < maxSessions) return
    throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooManySessions({ limit: maxSessions }))
  }

  checkRoomForScript({ scripts }: Session): void {
    const { maxScriptsPerSession: limit } = this.config
    if (scripts.filter(({ ended }) => ended === null).length < limit) return
    throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooManyScripts({ limit }))
  }

  async open(
    { alias, device, worker }: FridaConnection,
    owner: Caller,
    request: SessionRequest,
    signal: AbortSignal,
  ): Promise<Session> {
    this.checkRoomForSession()
    const { target, package: name } = request
    // An app that another call is just spawning is not yet among the processes.
    if ('program' in request && name && this.handles.live.some((one) => one.alias === alias && one.package === name))
      requireAllowKill(this.config, messages.respawnAttachedForbidden({ app: name }))
    const session = this.handles.addSession({
      owner,
      alias,
      device,
      worker,
      target,
      package: name,
      pid: 'pid' in request ? request.pid : null,
    })
    const where = { device, session: session.id }
    await this.#closeOnFailure(session, () =>
      'pid' in request
        ? this.ask(session, 'attach', { ...where, pid: request.pid }, signal)
        : this.ask(session, 'spawn', { ...where, program: request.program, argv: request.argv }, signal),
    )
    session.isOpening = false
    this.handles.notify()
    return session
  }

  /** `options` go to a template's `init`, as data. */
  async load(
    session: Session,
    {
      source,
      options,
      ...about
    }: Pick<Script, 'template' | 'label' | 'rawSource'> & { source: string; options: object | null },
    signal: AbortSignal,
  ): Promise<Script> {
    this.checkRoomForScript(requireLive(session))
    const script = this.handles.addScript(session, about, this.config.eventBufferSize)
    await this.#closeOnFailure(script, async () => {
      await this.ask(script, 'load', { session: session.id, script: script.id, source }, signal)
      if (options) await this.ask(script, 'call', { script: script.id, name: 'init', args: [options] }, signal)
    })
    this.handles.notify()
    return script
  }

  /** A failure that comes of the handle's end says why that was. */
  async ask<Op extends Operation>(
    handle: Session | Script,
    op: Op,
    args: Operations[Op][0],
    signal: AbortSignal,
  ): Promise<Operations[Op][1]> {
    const session = sessionOf(handle)
    try {
      return await this.link.ask(requireLive(session).worker, op, args, signal)
    } catch (cause) {
      const { code } = toDroidDeckError(cause)
      if (code === 'HANDLE_ENDED') await this.handles.changes.until(() => session.ended !== null, signal, REASON_MS)
      if (code !== 'CANCELLED' && op !== 'kill') requireLive(handle)
      throw cause
    }
  }

  /** Says whether the target confirmed it. */
  async closeHandle(handle: Session | Script, why: Message): Promise<boolean> {
    const wasLive = handle.ended === null
    this.handles.end(handle, why)
    if (wasLive) return this.#tracked(this.#dispose(handle))
    return 'scripts' in handle && this.#orphans.includes(handle) ? this.#tracked(this.#killOrphan(handle)) : true
  }

  async release(callerId: string, why: Message): Promise<void> {
    const own = this.handles.live.filter(({ owner }) => owner.id === callerId)
    await Promise.all(own.map((session) => this.closeHandle(session, why)))
  }

  async close(): Promise<void> {
    await Promise.all(this.#cleaning)
    await Promise.all(this.#orphans.map((one) => this.#killOrphan(one)))
    this.#closeLink(messages.stopped())
    await Promise.all(this.#cleaning)
  }

  #linkFor(config: FridaConfig): FridaLink {
    return new FridaLink(config, this.#environment, {
      onNotice: (notice) => {
        const ended = this.handles.apply(notice)
        if (ended) void this.#tracked(this.#dispose(ended))
      },
      onEnded: (worker, why) => {
        for (const session of this.handles.live.filter((one) => one.worker === worker)) {
          this.handles.end(session, messages.workerEnded({ why }))
          void this.#tracked(this.#killOrphan(session))
        }
      },
    })
  }

  #closeLink(why: Message): void {
    const link = this.#link
    const { live } = this.handles
    for (const session of live) this.handles.end(session, why)
    const suspended = live.filter(({ suspendedAs }) => suspendedAs !== null)
    const closing = suspended.map(async (session) => {
      if (!(await this.#closeInWorker(session))) this.#orphans.push(session)
    })
    if (link instanceof FridaLink) void this.#tracked(Promise.all(closing).then(() => link.close()))
  }

  /** What was begun for a caller who has gone, or that failed halfway, must not stay. */
  async #closeOnFailure(handle: Session | Script, work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
      requireLive(handle)
    } catch (error) {
      void this.closeHandle(handle, messages.failedToStart()).then(() => this.handles.forget(handle))
      throw error
    }
  }

  async #dispose(handle: Session | Script): Promise<boolean> {
    if (await this.#closeInWorker(handle)) return true
    return 'scripts' in handle && handle.suspendedAs !== null && this.#killOrphan(handle)
  }

  #closeInWorker(handle: Session | Script): Promise<boolean> {
    const signal = AbortSignal.timeout(CLOSE_MS)
    const closing =
      'session' in handle
        ? handle.session.worker.request('closeScript', { script: handle.id }, signal)
        : handle.worker.request('closeSession', { session: handle.id }, signal)
    return closing.catch(() => false)
  }

  /** If the device cannot be reached now, the kill is tried again at the next connection. */
  async #killOrphan(session: Session): Promise<boolean> {
    const { device, pid, suspendedAs: name } = session
    this.#orphans = this.#orphans.filter((one) => one !== session)
    if (pid === null || name === null) return true
    try {
      const { worker } = await this.link.worker(AbortSignal.timeout(CLOSE_MS))
      await this.link.ask(worker, 'killOrphan', { device, pid, name }, undefined)
      return true
    } catch {
      this.#orphans.push(session)
      return false
    }
  }

  #tracked<Result>(work: Promise<Result>): Promise<Result> {
    this.#cleaning.add(work)
    return work.finally(() => this.#cleaning.delete(work))
  }
}
