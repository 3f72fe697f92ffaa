// Files that a person has opened in the panel. Each is a source like a device, with a history of its own that ends with it.
import { randomBytes } from 'node:crypto'
import { rm } from 'node:fs/promises'
import { setImmediate as nextTurn } from 'node:timers/promises'
import { type Dumps, stampText, WallClock } from '@droiddeck/android'
import { Changes } from '../../kernel/async/changes.ts'
import type { Presence } from '../../kernel/store/presence.ts'
import { Store } from '../../kernel/store/store.ts'
import type { Config } from '../../settings/settings.ts'
import {
  AFTER_MS,
  BEFORE_MS,
  CrashHistory,
  Mappings,
  type Sighting,
  saveStory,
  worthTelling,
} from '../crashes/index.ts'
import { bootLookup, excerptOf, FileLog, type LogService, seqOfCrash } from '../logs/index.ts'
import { readSavedFile, type SavedFile } from './inspect.ts'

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

/** Gives the boots of a file's crashes, asked in the file's order. Boots may share a stamp and a pid. */
function crashBoots(log: FileLog): (logTime: number, pid: number | null) => string | null {
  const bootAt = bootLookup(log)
  if (bootAt(0) === bootAt(log.ring.endSeq)) return () => null
  const taken = new Set<string>()
  return (logTime, pid) => {
    const keyAt = (seq: number): string => `${bootAt(seq)} ${logTime} ${pid}`
    const seq = seqOfCrash(log.ring, { logTime, pid }, (one) => !taken.has(keyAt(one)))
    if (seq === null) return null
    taken.add(keyAt(seq))
    return bootAt(seq)
  }
}

/** A log is in order whatever its stamps say. The parts of any other file have only their stamps to order them. */
function sightingsIn({ kind, reports }: SavedFile, log: FileLog, serial: string): Sighting[] {
  const clock = new WallClock(Date.now())
  const isLog = kind.startsWith('logcat')
  const bootOf = crashBoots(log)
  let occurredAt = 0
  return reports.map(({ time: stamp, ...report }) => {
    const time = stamp ? clock.read(stamp) || 0 : 0
    occurredAt = isLog ? Math.max(occurredAt + 1, time) : time
    return {
      ...report,
      source: 'log',
      deviceKey: null,
      serial,
      simulated: false,
      build: `file ${report.versionCode ?? report.versionName ?? ''}`,
      time,
      timeText: stamp && stampText(stamp),
      occurredAt,
      bootId: bootOf(time, report.pid),
    }
  })
}

async function fill(history: CrashHistory, sightings: Sighting[], log: FileLog, signal: AbortSignal): Promise<void> {
  const ids: number[] = []
  for (let start = 0; start < sightings.length; start += BATCH) {
    ids.push(...history.record(sightings.slice(start, start + BATCH)))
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
    await fill(history, sightingsIn(file, fileLog, name), fileLog, signal).catch(async (error: unknown) => {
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
