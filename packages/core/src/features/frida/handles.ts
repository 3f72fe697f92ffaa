// Sessions and scripts, as their callers know them.
import { randomBytes } from 'node:crypto'
import type { DeviceSpec, FridaWorker, Notice } from '@droiddeck/frida'
import { Changes } from '../../kernel/async/changes.ts'
import type { Caller } from '../../kernel/calls/caller.ts'
import { DroidDeckError } from '../../kernel/error.ts'
import { EventCounts } from './event-counts.ts'
import { EventRing } from './event-ring.ts'
import type { TemplateName } from './templates.ts'

/** Those that have ended stay for a while, to say why and to give their last events. */
const KEPT_ENDED = { sessions: 16, scripts: 4 }

const DESTROYED = 'Frida destroyed the script.'
const DETACH_REASONS: Record<string, string> = {
  'process-terminated': 'Its process ended.',
  'process-replaced': 'Its process was replaced.',
  'connection-terminated': 'The connection to frida-server was lost.',
  'device-lost': 'The device was disconnected.',
}

export interface Session {
  id: string
  owner: Pick<Caller, 'id' | 'name'>
  alias: string
  device: DeviceSpec
  worker: FridaWorker
  /** An application id, or else a process's name. */
  target: string
  package: string | null
  /** null until a spawn has got that far. */
  pid: number | null
  /** The name of a spawned process that has not been resumed. */
  suspendedAs: string | null
  isOpening: boolean
  /** Why. */
  ended: string | null
  scripts: Script[]
}

export interface Script {
  id: string
  session: Session
  template: TemplateName | null
  label: string
  /** A raw script's source. */
  written: string | null
  events: EventRing
  ended: string | null
}

export type NewSession = Pick<Session, 'owner' | 'alias' | 'device' | 'worker' | 'target' | 'package' | 'pid'>

const newId = (kind: string): string => `${kind}-${randomBytes(5).toString('hex')}`

function notFound(kind: string, id: string): DroidDeckError {
  const why = 'It may have been closed, or DroidDeck restarted. Attach again.'
  return new DroidDeckError('HANDLE_NOT_FOUND', `You have no ${kind} ${id}. ${why}`)
}

export function requireLive<Handle extends Session | Script>(handle: Handle): Handle {
  if (handle.ended === null) return handle
  throw new DroidDeckError('HANDLE_ENDED', `${handle.id} has ended. ${handle.ended}`)
}

export class Handles {
  /** For a session or a script that comes or ends. */
  readonly changes = new Changes()
  /** For those, and for new events. */
  readonly activity = new Changes()
  readonly eventCounts = new EventCounts()
  #sessions: Session[] = []

  get sessions(): readonly Session[] {
    return this.#sessions
  }

  get live(): Session[] {
    return this.#sessions.filter(({ ended }) => ended === null)
  }

  /** With an owner, only what is theirs. */
  find(id: string, ownerId?: string): Session | Script | null {
    const own = this.#sessions.filter(({ owner }) => owner.id === (ownerId ?? owner.id))
    return own.flatMap((session) => [session, ...session.scripts]).find((handle) => handle.id === id) ?? null
  }

  session(id: string, { id: ownerId }: Caller): Session {
    const found = this.find(id, ownerId)
    if (found && 'scripts' in found) return found
    throw notFound('session', id)
  }

  script(id: string, caller?: Caller): Script {
    const found = this.find(id, caller?.id)
    if (found && 'session' in found) return found
    throw notFound('script', id)
  }

  addSession(parts: NewSession): Session {
    const session = { ...parts, id: newId('session'), suspendedAs: null, isOpening: true, ended: null, scripts: [] }
    this.#sessions.push(session)
    return session
  }

  addScript(session: Session, parts: Pick<Script, 'template' | 'label' | 'written'>, capacity: number): Script {
    const script = { ...parts, id: newId('script'), session, events: new EventRing(capacity), ended: null }
    session.scripts.push(script)
    return script
  }

  /** The first reason stands, except that a session's takes the place of a script's own, which Frida may give first. */
  end(handle: Session | Script, why: string): void {
    if (handle.ended !== null) return
    handle.ended = why
    const outdated = <Handle extends Session | Script>(all: Handle[], kept: number): Handle[] =>
      all.filter(({ ended }) => ended !== null).slice(0, -kept)
    if ('scripts' in handle) {
      for (const script of handle.scripts) if (script.ended === null || script.ended === DESTROYED) script.ended = why
      for (const old of outdated(this.#sessions, KEPT_ENDED.sessions)) this.forget(old)
    } else for (const old of outdated(handle.session.scripts, KEPT_ENDED.scripts)) this.forget(old)
    this.notify()
  }

  forget(handle: Session | Script): void {
    if ('scripts' in handle) this.#sessions = this.#sessions.filter((one) => one !== handle)
    else handle.session.scripts = handle.session.scripts.filter((one) => one !== handle)
    this.notify()
  }

  notify(): void {
    this.changes.notify()
    this.activity.notify()
  }

  /** Gives the session that it ended, if it did. */
  apply(notice: Notice): Session | null {
    const handle = this.find('script' in notice ? notice.script : 'session' in notice ? notice.session : '')
    if (!handle) return null
    if ('session' in handle) {
      if (notice.notice === 'events') {
        const before = handle.events.total
        handle.events.add(notice.events)
        this.eventCounts.add(handle.session, handle.events.total - before)
      } else this.end(handle, DESTROYED)
      this.activity.notify()
    } else if (notice.notice === 'spawned') Object.assign(handle, { pid: notice.pid, suspendedAs: notice.name })
    else if (notice.notice === 'resumed') {
      handle.suspendedAs = null
      this.notify()
    } else if (notice.notice === 'detached' && handle.ended === null) {
      if (notice.reason === 'process-terminated') handle.suspendedAs = null
      const why = DETACH_REASONS[notice.reason] ?? `Frida detached it: ${notice.reason}.`
      this.end(handle, notice.crash ? `${why} It crashed: ${notice.crash}` : why)
      return handle
    }
    return null
  }
}
