// Files that a person has opened in the panel. Each is a source like a device, with a history of its own that ends with it.
import { randomBytes } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Dumps, stampText, WallClock } from '@droiddeck/android'
import { Changes } from '../../kernel/changes.ts'
import type { Config } from '../../kernel/config.ts'
import type { Presence } from '../../kernel/store/presence.ts'
import { Store } from '../../kernel/store/store.ts'
import { AFTER_MS, BEFORE_MS, CrashHistory, Mappings, saveStory, worthTelling } from '../crashes/service.ts'
import { excerptOf, FileLog, type LogService } from '../logs/service.ts'
import { readSavedFile, type SavedFile } from './inspect.ts'

export { type Inspection, inspectFile } from './inspect.ts'

const MAX_OPEN_FILES = 4
const BATCH = 200
const MAX_STORIES = 200

export interface FileSummary extends Pick<SavedFile, 'kind' | 'log' | 'notes'>, Omit<Dumps, 'exits'> {
  id: string
  name: string
  crashes: number
  /** Entries that did not fit the ring, from the file's start. */
  leftOut: number
  /** False for a format such as `brief`. */
  hasTimes: boolean
}

interface OpenFile {
  summary: FileSummary
  folder: string
  history: CrashHistory
  mappings: Mappings
}

async function fill(
  history: CrashHistory,
  { reports }: SavedFile,
  log: FileLog,
  serial: string,
  signal: AbortSignal,
): Promise<void> {
  const [clock, ids] = [new WallClock(Date.now()), [] as number[]]
  for (let start = 0; start < reports.length; start += BATCH) {
    const sightings = reports.slice(start, start + BATCH).map(({ time, ...report }) => ({
      ...report,
      ...({ source: 'log', deviceKey: null, serial, simulated: false } as const),
      build: `file ${report.versionCode ?? report.versionName ?? ''}`,
      time: time ? clock.read(time) || 0 : 0,
      timeText: time && stampText(time),
    }))
    ids.push(...history.record(sightings))
    await nextTurn(null, { signal })
  }
  for (const row of worthTelling(ids.flatMap((id) => history.row(id) ?? [])).slice(-MAX_STORIES)) {
    const excerpt = await excerptOf(log, row, BEFORE_MS, AFTER_MS, signal)
    if (excerpt) saveStory(history, row.id, { ...excerpt, operations: [] }, null)
  }
}

async function discard({ history, folder }: Pick<OpenFile, 'history' | 'folder'>): Promise<void> {
  history.store.close()
  // On Windows, a virus scanner may hold a file for a moment after it is closed.
  await rm(folder, { recursive: true, force: true, maxRetries: 5 })
}

export class SavedFiles {
  readonly changes = new Changes()
  readonly #config: Config
  readonly #presence: Presence
  readonly #logs: LogService
  readonly #files = new Map<string, OpenFile>()

  constructor(config: Config, presence: Presence, logs: LogService) {
    this.#config = config
    this.#presence = presence
    this.#logs = logs
  }

  get all(): FileSummary[] {
    return [...this.#files.values()].map(({ summary }) => summary)
  }

  find(id: string): OpenFile | undefined {
    return this.#files.get(id)
  }

  async open(path: string, name: string, signal: AbortSignal): Promise<FileSummary> {
    const fileLog = new FileLog(this.#config.logBufferMb * 1024 * 1024)
    const file = await readSavedFile(path, signal, fileLog, name)
    const folder = await this.#presence.temporaryFolder()
    const history = new CrashHistory(new Store(folder))
    const { kind, log, notes, meminfo, gfxinfo, reports } = file
    const id = `file-${randomBytes(4).toString('hex')}`
    const summary = {
      id,
      name,
      kind,
      log,
      notes,
      meminfo,
      gfxinfo,
      crashes: reports.length,
      leftOut: fileLog.ring.evicted.count,
      hasTimes: fileLog.now() > 0,
    }
    await fill(history, file, fileLog, name, signal).catch(async (error: unknown) => {
      await discard({ history, folder })
      throw error
    })
    this.#files.set(id, { summary, folder, history, mappings: new Mappings(history, folder) })
    this.#logs.files.set(id, fileLog)
    this.changes.notify()
    for (const oldest of [...this.#files.keys()].slice(0, -MAX_OPEN_FILES)) await this.close(oldest)
    return summary
  }

  async close(id: string): Promise<void> {
    const file = this.#files.get(id)
    if (!file) return
    this.#files.delete(id)
    this.#logs.files.get(id)?.ring.abandon()
    this.#logs.files.delete(id)
    this.changes.notify()
    await discard(file)
  }

  async closeAll(): Promise<void> {
    await Promise.all([...this.#files.keys()].map((id) => this.close(id)))
  }
}
