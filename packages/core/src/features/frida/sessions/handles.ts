// Sessions and scripts, as their callers know them.

import { randomBytes } from 'node:crypto'
import type { DeviceSpec, FridaWorker, Notice } from '@droiddeck/frida'
import { type Message, sentences, type Text } from '@droiddeck/messages'
import { Changes } from '../../../kernel/async/changes.ts'
import type { Caller } from '../../../kernel/calls/caller.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'
import type { TemplateName } from '../templates.ts'
import { EventCounts } from './event-counts.ts'
import { EventRing } from './event-ring.ts'

/** Handles that have ended stay for a while, to say why and to give their last events. */
const KEPT_ENDED = { sessions: 16, scripts: 4 }

const DESTROYED = messages.scriptDestroyed()
const DETACH_REASONS = new Map([
  ['process-terminated', messages.processEnded()],
  ['process-replaced', messages.processReplaced()],
  ['connection-terminated', messages.connectionLost()],
  ['device-lost', messages.deviceLost()],
])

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
  /** Why the session ended. */
  ended: Message | null
  scripts: Script[]
}

export interface Script {
  id: string
  session: Session
  template: TemplateName | null
  label: Text
  /** null for a template. */
  rawSource: string | null
  events: EventRing
  ended: Message | null
}

export type NewSession = Pick<Session, 'owner' | 'alias' | 'device' | 'worker' | 'target' | 'package' | 'pid'>

const newId = (kind: string): string => `${kind}-${randomBytes(5).toString('hex')}`

export const sessionOf = (handle: Session | Script): Session => ('session' in handle ? handle.session : handle)

export function requireLive<Handle extends Session | Script>(handle: Handle): Handle {
  if (handle.ended === null) return handle
  throw new DroidDeckError('HANDLE_ENDED', messages.handleEnded({ id: handle.id, why: handle.ended }))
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
    throw new DroidDeckError('HANDLE_NOT_FOUND', messages.noSuchSession({ id }))
  }

  script(id: string, caller?: Caller): Script {
    const found = this.find(id, caller?.id)
    if (found && 'session' in found) return found
    throw new DroidDeckError('HANDLE_NOT_FOUND', messages.noSuchScript({ id }))
  }

  addSession(parts: NewSession): Session {
    const session = { ...parts, id: newId('session'), suspendedAs: null, isOpening: true, ended: null, scripts: [] }
    this.#sessions.push(session)
    return session
  }

  addScript(session: Session, parts: Pick<Script, 'template' | 'label' | 'rawSource'>, capacity: number): Script {
    const script = { ...parts, id: newId('script'), session, events: new EventRing(capacity), ended: null }
    session.scripts.push(script)
    return script
  }

  /** The first reason stands, except that a session's takes the place of a script's own, which Frida may give first. */
  end(handle: Session | Script, why: Message): void {
    if (handle.ended !== null) return
    handle.ended = why
    const outdated = <Handle extends Session | Script>(all: Handle[], kept: number): Handle[] =>
      all.filter(({ ended }) => ended !== null).slice(0, -kept)
    if ('scripts' in handle) {
      for (const script of handle.scripts)
        if (script.ended === null || script.ended.id === DESTROYED.id) script.ended = why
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

  /** Gives the session that the notice ended, if any. */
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
      const why = DETACH_REASONS.get(notice.reason) ?? messages.detached({ reason: notice.reason })
      this.end(handle, sentences(why, notice.crash && messages.crashed({ report: notice.crash })))
      return handle
    }
    return null
  }
}
