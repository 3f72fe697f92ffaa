import type { DeviceSpec, Operation, Operations } from '@droiddeck/frida'
import type { Caller } from '../../kernel/calls/caller.ts'
import { DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import type { Origin } from '../../kernel/ledger/operation.ts'
import type { FridaConfig } from '../../settings/frida.ts'
import type { Config } from '../../settings/settings.ts'
import type { DeviceService } from '../devices/index.ts'
import type { Surroundings } from './aliases.ts'
import { Handles, requireLive, type Script, type Session } from './handles.ts'
import { FridaLink, type Reached } from './link.ts'
import { requireAllowKill } from './policy.ts'

/** Longer than the worker takes to give up on its own. */
const CLOSE_MS = 40_000
/** Frida may fail a call just before it says why. */
const REASON_MS = 500

export type SessionWish = Pick<Session, 'target' | 'package'> &
  ({ pid: number } | { program: string; argv: string[] | null })

export class FridaService {
  readonly handles = new Handles()
  readonly #surroundings: Surroundings
  #link: FridaLink | DroidDeckError
  /** Spawned, never resumed, and out of their worker's reach. */
  #orphans: Session[] = []
  readonly #cleaning = new Set<Promise<unknown>>()

  constructor(config: Config, env: NodeJS.ProcessEnv, devices: DeviceService) {
    this.#surroundings = { config, env, devices }
    this.#link = this.#linkFor(config.frida)
  }

  /** It throws if Frida's settings are at fault. */
  get link(): FridaLink {
    if (this.#link instanceof DroidDeckError) throw this.#link
    return this.#link
  }

  get config(): FridaConfig {
    return this.link.config
  }

  /** For a host in which Frida's settings change by themselves. What was opened under the old ones is closed. */
  configure(config: FridaConfig | DroidDeckError): void {
    this.#retire("Frida's settings were changed.")
    this.#link = config instanceof DroidDeckError ? config : this.#linkFor(config)
    this.handles.notify()
  }

  async reach(alias: string | undefined, caller: Caller, signal: AbortSignal): Promise<Reached> {
    const reached = await this.link.reach(alias, caller.defaultSerial, signal)
    await Promise.all(this.#orphans.filter((one) => one.alias === reached.alias).map((one) => this.#killOrphan(one)))
    return reached
  }

  /** For the ledger. It has no serial, since Frida's tools name a device by its alias alone. */
  originOf(spec: DeviceSpec): Origin {
    const { config, devices } = this.#surroundings
    const device = 'id' in spec && spec.id !== null ? devices.bySerial(spec.id) : null
    return { serial: null, deviceKey: device && devices.historyKey(device), simulated: config.demo }
  }

  checkRoomForSession(): void {
    const { maxSessions } = this.config
    if (this.handles.live.length < maxSessions) return
    throw new DroidDeckError(
      'LIMIT_EXCEEDED',
      `maxSessions allows ${maxSessions}, for all callers together. Close one (frida_close).`,
    )
  }

  checkRoomForScript({ scripts }: Session): void {
    const { maxScriptsPerSession: most } = this.config
    if (scripts.filter(({ ended }) => ended === null).length < most) return
    throw new DroidDeckError('LIMIT_EXCEEDED', `maxScriptsPerSession allows ${most}. Close one (frida_close).`)
  }

  async open(
    { alias, device, worker }: Reached,
    owner: Caller,
    wish: SessionWish,
    signal: AbortSignal,
  ): Promise<Session> {
    this.checkRoomForSession()
    const { target, package: name } = wish
    // An app that another call is just spawning is not yet among the processes.
    if ('program' in wish && name && this.handles.live.some((one) => one.alias === alias && one.package === name))
      requireAllowKill(this.config, `${name} has a session, and spawning it would stop it`)
    const session = this.handles.addSession({
      owner,
      alias,
      device,
      worker,
      target,
      package: name,
      pid: 'pid' in wish ? wish.pid : null,
    })
    const where = { device, session: session.id }
    await this.#orUndone(session, () =>
      'pid' in wish
        ? this.ask(session, 'attach', { ...where, pid: wish.pid }, signal)
        : this.ask(session, 'spawn', { ...where, program: wish.program, argv: wish.argv }, signal),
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
    }: Pick<Script, 'template' | 'label' | 'written'> & { source: string; options: object | null },
    signal: AbortSignal,
  ): Promise<Script> {
    this.checkRoomForScript(requireLive(session))
    const script = this.handles.addScript(session, about, this.config.eventBufferSize)
    await this.#orUndone(script, async () => {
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
    const session = 'session' in handle ? handle.session : handle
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
  async closeHandle(handle: Session | Script, why: string): Promise<boolean> {
    const wasLive = handle.ended === null
    this.handles.end(handle, why)
    if (wasLive) return this.#tracked(this.#letGo(handle))
    return 'scripts' in handle && this.#orphans.includes(handle) ? this.#tracked(this.#killOrphan(handle)) : true
  }

  async release(callerId: string, why: string): Promise<void> {
    const own = this.handles.live.filter(({ owner }) => owner.id === callerId)
    await Promise.all(own.map((session) => this.closeHandle(session, why)))
  }

  async close(): Promise<void> {
    await Promise.all(this.#cleaning)
    await Promise.all(this.#orphans.map((one) => this.#killOrphan(one)))
    this.#retire('DroidDeck was reloaded or stopped.')
    await Promise.all(this.#cleaning)
  }

  #linkFor(config: FridaConfig): FridaLink {
    return new FridaLink(config, this.#surroundings, {
      onNotice: (notice) => {
        const ended = this.handles.apply(notice)
        if (ended) void this.#tracked(this.#letGo(ended))
      },
      onEnded: (worker, why) => {
        for (const session of this.handles.live.filter((one) => one.worker === worker)) {
          this.handles.end(session, `The Frida worker ended: ${why}.`)
          void this.#tracked(this.#killOrphan(session))
        }
      },
    })
  }

  #retire(why: string): void {
    const [link, { live }] = [this.#link, this.handles]
    for (const session of live) this.handles.end(session, why)
    const suspended = live.filter(({ suspendedAs }) => suspendedAs !== null)
    const closing = suspended.map(async (session) => {
      if (!(await this.#closeInWorker(session))) this.#orphans.push(session)
    })
    if (link instanceof FridaLink) void this.#tracked(Promise.all(closing).then(() => link.close()))
  }

  /** What was begun for a caller who has gone, or that failed halfway, must not stay. */
  async #orUndone(handle: Session | Script, work: () => Promise<unknown>): Promise<void> {
    try {
      await work()
      requireLive(handle)
    } catch (error) {
      void this.closeHandle(handle, 'It failed to start.').then(() => this.handles.forget(handle))
      throw error
    }
  }

  async #letGo(handle: Session | Script): Promise<boolean> {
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

  /** If the device cannot be reached now, it is tried again when it next is. */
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
