// Recordings in the store. One is written in parts as it runs, so that a crash of DroidDeck loses only its last seconds.

import { deflateSync, inflateSync } from 'node:zlib'
import { DeviceZone } from '@droiddeck/android'
import { Changes } from '../../../kernel/async/changes.ts'
import { Pacer } from '../../../kernel/async/pacer.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Presence } from '../../../kernel/store/presence.ts'
import type { Store } from '../../../kernel/store/store.ts'
import type { Profile } from '../profile.ts'
import { messages } from './messages.ts'

const LISTED = 500
/** One that is shown, and one that is laid over it. Eight hours take about 100 MB. */
const KEPT_OPEN = 2
const OPEN_MS = 120_000

export interface RecordingFacts {
  deviceKey: number
  serial: string
  simulated: boolean
  model: string | null
  package: string
  versionCode: number | null
  versionName: string | null
  label: string | null
  /** The device's time zone. */
  zone: string | null
  offsetMinutes: number
  /** On the device's clock, as its samples are. */
  startedAt: number
}

export interface Recording extends RecordingFacts {
  id: string
  createdAt: string
  endedAt: number
  /** `interrupted`: its process was killed, or could not write. */
  state: 'recording' | 'ended' | 'interrupted'
}

type Row = Omit<Recording, 'state'> & { owner: string | null }

interface Opened {
  profile: Profile
  lastPart: number
  timer: NodeJS.Timeout
}

export const zoneOf = ({ zone, offsetMinutes }: RecordingFacts): DeviceZone => new DeviceZone(zone, offsetMinutes)

export class Archive {
  readonly changes = new Changes()
  readonly #store: Store
  readonly #presence: Presence
  readonly #opened = new Map<string, Opened>()
  /** The recordings of this process whose last write failed. */
  readonly #givenUp = new Set<string>()

  constructor(store: Store, presence: Presence) {
    this.#store = store
    this.#presence = presence
  }

  begin(id: string, facts: RecordingFacts): void {
    const row = { ...facts, id, simulated: Number(facts.simulated), endedAt: facts.startedAt }
    const values = { ...row, createdAt: new Date().toISOString(), owner: this.#presence.claim() }
    const columns = Object.keys(values)
    this.#store.run(`INSERT INTO recordings (${columns.join()}) VALUES (:${columns.join(', :')})`, values)
    this.changes.notify()
  }

  append(id: string, part: Profile, endedAt: number, isLast: boolean): void {
    try {
      this.#store.transaction(() => {
        if (part.samples.length + part.markers.length > 0) {
          const profile = deflateSync(JSON.stringify(part))
          this.#store.run('INSERT INTO recordingParts VALUES (NULL, :id, :profile)', { id, profile })
        }
        this.#store.run('UPDATE recordings SET endedAt = :endedAt, owner = iif(:isLast, NULL, owner) WHERE id = :id', {
          id,
          endedAt,
          isLast: Number(isLast),
        })
      })
    } catch (error) {
      if (isLast) this.#givenUp.add(id)
      throw error
    } finally {
      this.changes.notify()
    }
  }

  /** The newest first. */
  list(simulated: boolean): Recording[] {
    const sql = `SELECT * FROM recordings WHERE simulated = :simulated ORDER BY createdAt DESC LIMIT ${LISTED}`
    const rows = this.#store.exists ? this.#store.all<Row>(sql, { simulated: Number(simulated) }) : []
    return rows.map((row) => this.#recordingOf(row))
  }

  get(id: string): Recording {
    const [row] = this.#store.all<Row>('SELECT * FROM recordings WHERE id = :id', { id })
    if (row) return this.#recordingOf(row)
    throw new DroidDeckError('RECORDING_NOT_FOUND', messages.notFound({ id }))
  }

  /** The profile stays in memory for a while, since a pan reads it at every step. */
  async read(id: string, signal: AbortSignal): Promise<Profile> {
    const opened = this.#open(id)
    const pacer = new Pacer(signal)
    const sql = 'SELECT id, profile FROM recordingParts WHERE recording = :id AND id > :after ORDER BY id LIMIT 20'
    for (;;) {
      const parts = this.#store.all<{ id: number; profile: Uint8Array }>(sql, { id, after: opened.lastPart })
      if (parts.length === 0) return opened.profile
      for (const part of parts) {
        const { samples, markers } = JSON.parse(inflateSync(part.profile).toString()) as Profile
        opened.profile.samples.push(...samples)
        opened.profile.markers.push(...markers)
        opened.lastPart = part.id
      }
      if (pacer.isDue) await pacer.pause()
    }
  }

  relabel(id: string, label: string | null): void {
    this.#store.run('UPDATE recordings SET label = :label WHERE id = :id', { id: this.get(id).id, label })
  }

  delete(id: string): void {
    this.#store.transaction(() => {
      if (this.get(id).state === 'recording') throw new DroidDeckError('BUSY', messages.stillRecording({ id }))
      this.#store.run('DELETE FROM recordingParts WHERE recording = :id', { id })
      this.#store.run('DELETE FROM recordings WHERE id = :id', { id })
    })
    this.#close(id)
    this.changes.notify()
  }

  #recordingOf({ owner, simulated, ...row }: Row): Recording {
    const isRunning = owner !== null && !this.#givenUp.has(row.id) && this.#presence.isAlive(owner)
    return { ...row, simulated: Boolean(simulated), state: isRunning ? 'recording' : owner ? 'interrupted' : 'ended' }
  }

  #open(id: string): Opened {
    const opened = this.#opened.get(id) ?? {
      profile: { samples: [], markers: [] },
      lastPart: 0,
      timer: setTimeout(() => this.#close(id), OPEN_MS).unref(),
    }
    opened.timer.refresh()
    this.#opened.delete(id)
    this.#opened.set(id, opened)
    for (const oldest of [...this.#opened.keys()].slice(0, -KEPT_OPEN)) this.#close(oldest)
    return opened
  }

  #close(id: string): void {
    clearTimeout(this.#opened.get(id)?.timer)
    this.#opened.delete(id)
  }
}
