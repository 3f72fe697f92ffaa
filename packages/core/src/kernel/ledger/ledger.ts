import { join } from 'node:path'
import { z } from 'zod'
import type { Caller } from '../caller.ts'
import { Changes } from '../changes.ts'
import { JsonFile } from '../data-folder.ts'
import type { Presence } from '../store/presence.ts'
import type { Store } from '../store/store.ts'
import { clip } from '../text-form.ts'
import type { Approval, Ending, Operation, OperationFilter } from './operation.ts'

const MAX_TEXT_CHARS = 4000
const KEPT_READS = 10_000
const CHANGES_IN_FILE = 1000

const COLUMNS = `id, time, startedAt, caller, callerKind, tool, effect, serial, simulated, package, summary, approval, outcome,
  code, message, durationMs, build`

export interface NewOperation extends Pick<Operation, 'tool' | 'effect' | 'summary' | 'package' | 'simulated'> {
  caller: Pick<Caller, 'id' | 'name'> & { kind: Operation['callerKind'] }
  serial: string | null
  deviceKey: number | null
}

/** Who did what. An operation is written before it runs, and settled afterwards. */
export class Ledger {
  readonly changes = new Changes()
  readonly #store: Store
  readonly #presence: Presence
  readonly #file: JsonFile<{ version: number; operations: unknown[] }>
  #fileWritten: Promise<void> = Promise.resolve()
  #isFileDue = false

  constructor(dataDir: string, store: Store, presence: Presence) {
    this.#store = store
    this.#presence = presence
    const schema = z.object({ version: z.number(), operations: z.array(z.unknown()) })
    this.#file = new JsonFile(join(dataDir, 'operations.json'), schema, { version: 1, operations: [] })
  }

  /** Gives the id of an operation that has yet to be allowed. */
  open({ caller, summary, simulated, ...fields }: NewOperation): number {
    const id = this.#store.run(
      `INSERT INTO operations (time, callerKind, callerId, caller, tool, effect, serial, deviceKey, simulated, package,
         summary, approval, outcome, owner)
       VALUES (:time, :callerKind, :callerId, :caller, :tool, :effect, :serial, :deviceKey, :simulated, :package,
         :summary, 'pending', 'waiting', :owner)`,
      {
        ...fields,
        time: new Date().toISOString(),
        callerKind: caller.kind,
        callerId: caller.id,
        caller: caller.name,
        simulated: Number(simulated),
        summary: clip(summary, MAX_TEXT_CHARS),
        owner: this.#presence.claim(),
      },
    )
    if (id % 100 === 0) this.#forgetOldReads()
    this.changes.notify()
    return id
  }

  /** `deviceTime` is on the device's clock. */
  start(id: number, approval: Approval, deviceTime: number | null): void {
    this.#store.run(
      `UPDATE operations SET approval = :approval, outcome = 'running', startedAt = :startedAt,
         deviceTime = :deviceTime WHERE id = :id`,
      { id, approval, startedAt: new Date().toISOString(), deviceTime: deviceTime && Math.floor(deviceTime) },
    )
    this.#changed(id)
  }

  /** What a running operation has done so far. */
  setMessage(id: number, message: string): void {
    this.#store.run('UPDATE operations SET message = :message WHERE id = :id', {
      id,
      message: clip(message, MAX_TEXT_CHARS),
    })
    this.#changed(id)
  }

  /** For an operation that finds its device only by running, as connecting does. */
  setDevice(id: number, serial: string, deviceKey: number | null): void {
    this.#store.run('UPDATE operations SET serial = :serial, deviceKey = :deviceKey WHERE id = :id', {
      id,
      serial,
      deviceKey,
    })
  }

  settle(id: number, ending: Ending, durationMs: number | null): void {
    const { outcome, approval = null, code = null, message = null, build = null } = ending
    this.#store.run(
      `UPDATE operations SET outcome = :outcome, approval = coalesce(:approval, approval), code = :code,
         message = :message, build = :build, durationMs = :durationMs, owner = NULL WHERE id = :id`,
      { id, outcome, approval, code, build, durationMs, message: message && clip(message, MAX_TEXT_CHARS) },
    )
    this.#changed(id)
  }

  /** For what is over by the time it is known: a note, or a call that never began. */
  record(operation: NewOperation, ending: Ending): number {
    return this.#store.transaction(() => {
      const id = this.open(operation)
      this.settle(id, { approval: 'not-needed', ...ending }, null)
      return id
    })
  }

  /** The newest first. */
  list(filter: OperationFilter): Operation[] {
    this.settleOrphans()
    const { effects, orRefused, orTool, outcomes, simulated, ...plain } = filter
    const exceptions = `${orRefused ? " OR outcome = 'refused'" : ''}${orTool ? ' OR tool = :orTool' : ''}`
    const conditions = {
      effects: `(effect IN (SELECT value FROM json_each(:effects))${exceptions})`,
      outcomes: 'outcome IN (SELECT value FROM json_each(:outcomes))',
      callerKind: 'callerKind = :callerKind',
      deviceKey: 'deviceKey = :deviceKey',
      serial: 'serial = :serial',
      simulated: 'simulated = :simulated',
      package: 'package = :package',
      text: "instr(lower(concat_ws(' ', summary, message, tool, caller, package)), lower(:text)) > 0",
      id: 'id = :id',
      beforeId: 'id < :beforeId',
    }
    const all = {
      ...plain,
      effects: effects && JSON.stringify(effects),
      orTool: effects && (orTool || undefined),
      outcomes: outcomes && JSON.stringify(outcomes),
      simulated: simulated === undefined ? undefined : Number(simulated),
    }
    const values = Object.fromEntries(Object.entries(all).filter(([, value]) => value !== undefined))
    const where = Object.entries(conditions).flatMap(([name, condition]) => (name in values ? condition : []))
    return this.#store
      .all<Operation>(
        `SELECT ${COLUMNS} FROM operations WHERE ${where.join(' AND ') || 'TRUE'} ORDER BY id DESC LIMIT :limit`,
        values as Record<string, string | number>,
      )
      .map((row) => ({ ...row, simulated: Boolean(row.simulated) }))
  }

  /** The packages that were last installed or launched on a device. */
  packagesStarted(deviceKey: number, limit: number): string[] {
    const rows = this.#store.all<{ package: string }>(
      `SELECT package FROM operations WHERE effect IN ('interact', 'change') AND deviceKey = :deviceKey
         AND package IS NOT NULL AND outcome IN ('ok', 'failed', 'running') AND (tool = 'adb_install' OR summary GLOB 'Launch*')
       GROUP BY package ORDER BY max(id) DESC LIMIT :limit`,
      { deviceKey, limit },
    )
    return rows.map((row) => row.package)
  }

  /** When, on this computer's clock, this caller's last interaction or change on a device began. */
  lastActionTime(caller: Caller, deviceKey: number): number | null {
    const [last] = this.#store.all<{ startedAt: string }>(
      `SELECT startedAt FROM operations WHERE callerId = :callerId AND deviceKey = :deviceKey AND effect != 'read'
         AND tool NOT IN ('adb_ui', 'adb_wait_for') AND startedAt IS NOT NULL ORDER BY startedAt DESC LIMIT 1`,
      { callerId: caller.id, deviceKey },
    )
    return last ? Date.parse(last.startedAt) : null
  }

  /** Settles the operations of processes that have died. Those of a live process are its own business. */
  settleOrphans(): void {
    const owners = this.#store.all<{ owner: string }>('SELECT DISTINCT owner FROM operations WHERE owner IS NOT NULL')
    for (const { owner } of owners.filter(({ owner }) => !this.#presence.isAlive(owner))) {
      this.#store.run(
        `UPDATE operations SET owner = NULL,
           approval = iif(outcome = 'waiting', 'withdrawn', approval),
           outcome = iif(outcome = 'waiting', 'refused', 'unknown'),
           message = concat_ws(' ', 'DroidDeck ended', iif(outcome = 'waiting', 'before this began.', 'while this ran.'), message)
         WHERE owner = :owner`,
        { owner },
      )
      this.changes.notify()
      this.#rewriteFile()
    }
  }

  /** At a start, so that operations.json does not go on calling an operation running. */
  recover(): void {
    try {
      if (this.#store.exists) this.settleOrphans()
    } catch (error) {
      console.error(`DroidDeck: ${(error as Error).message}`)
    }
  }

  /** Resolves once operations.json has all that was written so far. */
  flushed(): Promise<void> {
    return this.#fileWritten
  }

  #changed(id: number): void {
    this.changes.notify()
    if (this.list({ id, effects: ['change', 'note'], limit: 1 }).length > 0) this.#rewriteFile()
  }

  /** The file is a copy. If it cannot be written, the operation has happened all the same, and is in the store. */
  #rewriteFile(): void {
    if (this.#isFileDue) return
    this.#isFileDue = true
    const content = (): { version: number; operations: Operation[] } => {
      this.#isFileDue = false
      return { version: 1, operations: this.list({ effects: ['change', 'note'], limit: CHANGES_IN_FILE }) }
    }
    this.#fileWritten = this.#fileWritten
      .then(async () => void (await this.#file.replace(content)))
      .catch((error: Error) => {
        this.#isFileDue = false
        console.error(`DroidDeck: ${error.message}`)
      })
  }

  #forgetOldReads(): void {
    this.#store.run(
      `DELETE FROM operations WHERE effect = 'read' AND outcome != 'refused' AND id <=
         (SELECT id FROM operations WHERE effect = 'read' ORDER BY id DESC LIMIT 1 OFFSET ${KEPT_READS})`,
    )
  }
}
