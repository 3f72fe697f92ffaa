import { setTimeout as sleep } from 'node:timers/promises'
import type * as Frida from 'frida'
import { nameOf } from './devices.ts'
import { type Outbox, WorkerFailure } from './outbox.ts'

/** A script that loops or sleeps holds up all that touches its process, so no step of closing is waited for longer. */
const STEP_MS = 2000
/** Android gives an app 20 s to launch. */
const OPENING_MS = 25_000

interface Session {
  /** Settles when attaching or spawning has ended, either way. */
  opened: Promise<unknown>
  resumed?: Promise<unknown>
  device?: Frida.Device
  pid?: number
  isSuspended?: boolean
  session?: Frida.Session
}

interface Script {
  session: string
  created: Promise<Frida.Script>
}

/** Says whether the work ended well in time. It is never cancelled, which would leave a loop running for good. */
export function inTime(work: () => Promise<unknown>, milliseconds = STEP_MS): Promise<boolean> {
  const ended = (async () => work())().then(
    () => true,
    () => false,
  )
  return Promise.race([ended, sleep(milliseconds, false)])
}

function withBase64(value: unknown): unknown {
  if (Buffer.isBuffer(value)) return { base64: value.toString('base64') }
  return Array.isArray(value) && Buffer.isBuffer(value[1]) ? value.map(withBase64) : (value ?? null)
}

export class Sessions {
  readonly #outbox: Outbox
  readonly #sessions = new Map<string, Session>()
  readonly #scripts = new Map<string, Script>()
  readonly #closing = new Set<Promise<boolean>>()

  constructor(outbox: Outbox) {
    this.#outbox = outbox
  }

  hasAnyOn(device: Frida.Device): boolean {
    return [...this.#sessions.values()].some((session) => session.device === device)
  }

  /**
   * Neither spawning nor attaching is ever cancelled, since that can leave Frida's agent or a suspended process behind.
   * The host closes the session instead, which waits for this and undoes it.
   */
  open(
    id: string,
    target: number | { program: string; options: Frida.SpawnOptions },
    onDevice: (work: (device: Frida.Device) => Promise<number>) => Promise<number>,
  ): Promise<number> {
    const entry: Session = { opened: Promise.resolve() }
    this.#sessions.set(id, entry)
    const opening = onDevice(async (device) => {
      // On this computer the program would otherwise share the worker's stdin and stdout, which are the protocol's.
      const stdio = device.type === 'local' && { stdio: 'pipe' as Frida.Stdio }
      const pid =
        typeof target === 'number' ? target : await device.spawn(target.program, { ...target.options, ...stdio })
      Object.assign(entry, { device, pid, isSuspended: typeof target !== 'number' })
      if (entry.isSuspended)
        this.#outbox.send({ notice: 'spawned', session: id, pid, name: (await nameOf(device, pid)) ?? '' })
      entry.session = await device.attach(pid)
      entry.session.detached.connect((reason, crash) => {
        if (reason === 'process-terminated') entry.isSuspended = false
        this.#outbox.send({ notice: 'detached', session: id, reason, crash: crash?.summary ?? null })
      })
      return pid
    })
    entry.opened = opening.catch(() => null)
    return opening
  }

  /** It is never cancelled, since nobody would then know whether closing has to kill the process. */
  resume(id: string): Promise<null> {
    const entry = this.#withProcess(id)
    const resuming = entry.device.resume(entry.pid).then(() => {
      entry.isSuspended = false
      this.#outbox.send({ notice: 'resumed', session: id })
      return null
    })
    entry.resumed = resuming.catch(() => null)
    return resuming
  }

  async kill(id: string, cancellable: Frida.Cancellable): Promise<null> {
    const entry = this.#withProcess(id)
    await entry.device.kill(entry.pid, cancellable)
    entry.isSuspended = false
    return null
  }

  async load(sessionId: string, id: string, source: string, cancellable: Frida.Cancellable): Promise<null> {
    const session = this.#sessions.get(sessionId)?.session
    if (!session) throw new Error('Session is gone')
    const created = session.createScript(source, { name: 'script' }, cancellable)
    this.#scripts.set(id, { session: sessionId, created })
    const script = await created
    const emit = this.#outbox.eventsOf(id)
    script.logHandler = (level, text) => emit({ type: 'log', level, payload: text }, null)
    script.message.connect((message, data) => {
      if (message.type === 'send') emit({ type: 'send', payload: message.payload ?? null }, data)
      else emit({ type: 'error', payload: { description: message.description, stack: message.stack ?? null } }, null)
    })
    script.destroyed.connect(() => this.#outbox.send({ notice: 'destroyed', script: id }))
    if (!this.#scripts.has(id)) throw new Error('Script is destroyed')
    await script.load()
    return null
  }

  async call(id: string, name: string, args: unknown[], cancellable: Frida.Cancellable): Promise<unknown> {
    const script = await this.#scripts.get(id)?.created
    if (!script) throw new Error('Script is destroyed')
    try {
      return withBase64(await script.exports[name]?.(...args, cancellable))
    } catch (cause) {
      if (script.isDestroyed || cancellable.isCancelled) throw cause
      const { message, stack } = cause as Error
      throw new WorkerFailure('script', String(stack ?? message))
    }
  }

  closeScript(id: string): Promise<boolean> {
    const entry = this.#scripts.get(id)
    this.#scripts.delete(id)
    return this.#tracked(
      inTime(async () => {
        const script = await entry?.created.catch(() => null)
        if (!script || script.isDestroyed) return
        // Only `terminate` ends a loop, and only if it comes first. It is there from 17.14, on both sides.
        await (async () => script.terminate())().catch(() => (script.isDestroyed ? undefined : script.unload()))
      }),
    )
  }

  closeSession(id: string): Promise<boolean> {
    const entry = this.#sessions.get(id)
    return entry ? this.#tracked(this.#undo(id, entry).finally(() => this.#sessions.delete(id))) : Promise.resolve(true)
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#closing, ...[...this.#sessions.keys()].map((id) => this.closeSession(id))])
  }

  #withProcess(id: string): Session & Required<Pick<Session, 'device' | 'pid'>> {
    const entry = this.#sessions.get(id)
    if (!entry?.device || entry.pid === undefined) throw new Error('Session is gone')
    return entry as Session & Required<Pick<Session, 'device' | 'pid'>>
  }

  async #undo(id: string, entry: Session): Promise<boolean> {
    await inTime(() => entry.opened, entry.isSuspended ? STEP_MS : OPENING_MS)
    await inTime(async () => entry.resumed, OPENING_MS)
    const { device, pid, session, isSuspended } = entry
    entry.isSuspended = false
    const isKilled = isSuspended && device && pid ? await inTime(() => device.kill(pid), 2 * STEP_MS) : null
    const own = [...this.#scripts].filter(([, script]) => script.session === id)
    const unloaded = await Promise.all(own.map(([script]) => this.closeScript(script)))
    const isDetached = !session || session.isDetached() || (await inTime(() => session.detach()))
    // An attach or a spawn that is still under way is undone whenever it ends.
    const undoLate = async (): Promise<unknown> =>
      entry.isSuspended && entry.pid ? entry.device?.kill(entry.pid) : entry.session?.detach()
    if (!session) void entry.opened.then(() => inTime(undoLate))
    return isKilled ?? (isDetached && !unloaded.includes(false))
  }

  #tracked(closing: Promise<boolean>): Promise<boolean> {
    this.#closing.add(closing)
    return closing.finally(() => this.#closing.delete(closing))
  }
}
