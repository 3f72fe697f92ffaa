import { randomUUID } from 'node:crypto'
import { EventEmitter } from 'node:events'
import { type EntryFields, encodeEntry } from '@droiddeck/android'
import { type DemoProcess, type Step, SYSTEM_PROCESSES, story } from './script.ts'

/** The story starts this long ago, so that there is a crash to look at from the first moment. */
const BACKLOG_MS = 90_000
const LOG_ENTRIES = 5000

const PROPERTIES = {
  'persist.sys.timezone': Intl.DateTimeFormat().resolvedOptions().timeZone,
  'ro.build.version.release': '14',
  'ro.build.version.sdk': '34',
  'ro.product.manufacturer': 'DroidDeck',
  'ro.product.model': 'Demo Phone',
  'ro.product.name': 'demo',
  'ro.serialno': 'demo',
  'sys.boot_completed': '1',
}

export interface LoggedEntry extends EntryFields {
  bytes: Uint8Array
}

export interface DeviceOptions {
  /** Replace the demo phone's own. */
  properties?: Record<string, string>
  /** False for a device that logs only what it is told to. */
  scripted?: boolean
}

/** A simulated phone. Its story is played when someone looks, so an unwatched one keeps no timer. */
export class SimulatedDevice extends EventEmitter<{ entry: [LoggedEntry] }> {
  readonly properties: Record<string, string>
  bootId = randomUUID()
  entries: LoggedEntry[] = []
  /** The commands that are running, by pid. */
  readonly running = new Map<number, { line: string; stop(): void }>()
  #lastPid = 30_000
  #app: DemoProcess | null = null
  readonly #story: Generator<Step, never> | null
  #next: { step: Step; time: number } | null = null

  constructor({ properties, scripted = true }: DeviceOptions = {}) {
    super()
    this.properties = { ...PROPERTIES, ...properties }
    this.#story = scripted ? story() : null
  }

  get processes(): DemoProcess[] {
    this.catchUp()
    return this.#app ? [...SYSTEM_PROCESSES, this.#app] : [...SYSTEM_PROCESSES]
  }

  newPid(): number {
    return ++this.#lastPid
  }

  log(fields: EntryFields): void {
    const entry = { ...fields, bytes: encodeEntry(fields) }
    this.entries.push(entry)
    if (this.entries.length > 2 * LOG_ENTRIES) this.entries = this.entries.slice(-LOG_ENTRIES)
    this.emit('entry', entry)
  }

  catchUp(): void {
    if (!this.#story) return
    const now = Date.now()
    this.#next ??= { step: this.#story.next().value, time: 0 }
    for (let { step, time } = this.#next; time <= now; { step, time } = this.#next) {
      time = Math.max(time, now - BACKLOG_MS)
      this.#app = step.app
      this.log({ ...step.entry, time })
      const following = this.#story.next().value
      this.#next = { step: following, time: time + following.afterMs }
    }
  }
}
