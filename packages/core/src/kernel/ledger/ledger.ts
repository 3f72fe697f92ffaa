import { existsSync } from 'node:fs'
import { join } from 'node:path'
import type { Text } from '@droiddeck/messages'
import { z } from 'zod'
import { Changes } from '../async/changes.ts'
import type { Caller } from '../calls/caller.ts'
import { JsonFile } from '../data-folder.ts'
import { PostponedWrites } from '../store/postponed-writes.ts'
import type { Presence } from '../store/presence.ts'
import type { Store } from '../store/store.ts'
import { unlessLocked } from '../store/write-lock.ts'
import { clip } from '../text-form.ts'
import { idsMatching, type Values } from './filter.ts'
import type { Action, Approval, Ending, Operation, OperationFilter, Origin, Reader, Stretch } from './operation.ts'
import { withoutTypedInput } from './typed-input.ts'

const MAX_TEXT_CHARS = 4000
const KEPT_READS = 10_000
const CHANGES_IN_FILE = 1000
const STARTS_LOOKED_AT = 1000

const COLUMNS = `id, time, startedAt, caller, callerKind, tool, effect, serial, simulated, package, summary, approval, outcome,
  code, message, durationMs, build, callerId`

export interface NewOperation extends Origin, Pick<Operation, 'tool' | 'effect' | 'package'> {
  action: Action
  caller: Pick<Caller, 'id' | 'name'> & { kind: Operation['callerKind'] }
}

/** A person answers for what agents do, and is shown each command that asks. So a person reads every row in full. */
function maySeeInput(reader: Reader | undefined, callerId: string): boolean {
  return reader?.kind === 'person' || reader?.id === callerId
}

/**
 * Who did what. An operation is written before it runs, and settled afterwards. A row leaves with its command or URL
 * only for a `reader` who may see that. Without a reader, it is fit for an export.
 */
export class Ledger {
  readonly changes = new Changes()
  readonly #store: Store
  readonly #presence: Presence
  readonly #postponed: PostponedWrites
  readonly #filePath: string
  readonly #file: JsonFile<{ version: number; operations: unknown[] }>
  #fileWritten: Promise<void> = Promise.resolve()
  #isFileDue = false

  constructor(dataDir: string, store: Store, presence: Presence) {
    this.#store = store
    this.#presence = presence
    this.#postponed = new PostponedWrites(store)
    store.onUpgraded = () => this.#rewriteFile()
    const schema = z.object({ version: z.number(), operations: z.array(z.unknown()) })
    this.#filePath = join(dataDir, 'operations.json')
    this.#file = new JsonFile(this.#filePath, schema, { version: 1, operations: [] })
  }

  /** Gives the id of an operation that has yet to be allowed. */
  open({ caller, action, simulated, ...fields }: NewOperation, time = new Date()): number {
    const id = this.#store.run(
      `INSERT INTO operations (time, callerKind, callerId, caller, tool, effect, serial, deviceKey, simulated, package,
         summary, approval, outcome, owner)
       VALUES (:time, :callerKind, :callerId, :caller, :tool, :effect, :serial, :deviceKey, :simulated, :package,
         :summary, 'pending', 'waiting', :owner)`,
      {
        ...fields,
        time: time.toISOString(),
        callerKind: caller.kind,
        callerId: caller.id,
        caller: String(caller.name),
        simulated: Number(simulated),
        summary: clip(String(action.summary), MAX_TEXT_CHARS),
        owner: this.#presence.claim(),
      },
    )
    if (id % 100 === 0) unlessLocked(() => this.#forgetOldReads())
    this.changes.notify()
    return id
  }

  /** `deviceTime` is on the device's clock. */
  start(id: number, approval: Approval, deviceTime: number | null, time = new Date()): void {
    this.#store.run(
      `UPDATE operations SET approval = :approval, outcome = 'running', startedAt = :startedAt,
         deviceTime = :deviceTime WHERE id = :id`,
      { id, approval, startedAt: time.toISOString(), deviceTime: deviceTime && Math.floor(deviceTime) },
    )
    this.#changed(id)
  }

  /** What a running operation has done so far. */
  setMessage(id: number, message: Text): void {
    this.#store.run('UPDATE operations SET message = :message WHERE id = :id', {
      id,
      message: clip(String(message), MAX_TEXT_CHARS),
    })
    this.#changed(id)
  }

  /** For an operation that finds its device only by running, as connecting does. */
  setDevice(id: number, { serial, deviceKey }: Origin): void {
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
      { id, outcome, approval, code, build, durationMs, message: message && clip(String(message), MAX_TEXT_CHARS) },
    )
    this.#changed(id)
  }

  /** For what is over by the time it is known: a note, or a call that never began. */
  record(operation: NewOperation, ending: Ending, time = new Date()): number {
    return this.#store.transaction(() => {
      const id = this.open(operation, time)
      this.settle(id, { approval: 'not-needed', ...ending }, null)
      return id
    })
  }

  /** For a write that may not fail a call. If another process has the store locked, it is made once that is over. */
  eventually(write: () => void): void {
    this.#postponed.add(write)
  }

  /** The newest first. */
  list(filter: OperationFilter, reader?: Reader): Operation[] {
    this.settleOrphans()
    const { sql, values } = idsMatching(filter)
    return this.#read(`SELECT ${COLUMNS} FROM operations WHERE id IN (${sql}) ORDER BY id DESC`, values, reader)
  }

  /** The interactions, changes and notes that were called in a stretch of time, the newest first. */
  between(stretch: Stretch, reader?: Reader): (Operation & { deviceTime: number | null })[] {
    const { deviceKey, app = null, from, to, limit } = stretch
    this.settleOrphans()
    return this.#read(
      `SELECT ${COLUMNS}, deviceTime FROM operations INDEXED BY operationsByDevice
       WHERE deviceKey = :deviceKey AND time BETWEEN :from AND :to
         AND effect != 'read' AND (tool = 'adb_input' OR coalesce(package = :app, TRUE))
       ORDER BY time DESC, id DESC LIMIT :limit`,
      { deviceKey, app, limit, from: new Date(from).toISOString(), to: new Date(to).toISOString() },
      reader,
    )
  }

  /** For copies that are kept elsewhere, as in a crash's story. Each keeps the outcome that it had then. */
  copiesFor(copies: readonly Operation[], reader?: Reader): Operation[] {
    if (!reader || copies.length === 0) return copies.map(withoutTypedInput)
    const rows = this.#read(
      `SELECT ${COLUMNS} FROM operations WHERE id IN (SELECT value FROM json_each(:ids))`,
      { ids: JSON.stringify(copies.map(({ id }) => id)) },
      reader,
    )
    return copies.map(withoutTypedInput).map((copy) => {
      const row = rows.find(({ id, time }) => id === copy.id && time === copy.time)
      if (!row) return copy
      return { ...copy, summary: row.summary, message: row.outcome === copy.outcome ? row.message : copy.message }
    })
  }

  /** The packages that were last installed or launched on a device. */
  packagesStarted(deviceKey: number, limit: number): string[] {
    const rows = this.#store.all<{ package: string }>(
      `SELECT package FROM (
         SELECT id, package FROM operations INDEXED BY appStarts WHERE deviceKey = :deviceKey
           AND package IS NOT NULL AND (tool = 'adb_install' OR summary GLOB 'Launch*')
           AND effect IN ('interact', 'change') AND outcome IN ('ok', 'failed', 'running')
         ORDER BY id DESC LIMIT ${STARTS_LOOKED_AT}
       ) GROUP BY package ORDER BY max(id) DESC LIMIT :limit`,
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
      unlessLocked(() => this.#settleOrphansOf(owner))
    }
  }

  /** At a start, so that operations.json neither calls a dead operation running nor keeps what an earlier release put there. */
  recover(): void {
    try {
      if (!this.#store.exists) return
      this.settleOrphans()
      if (existsSync(this.#filePath)) this.#rewriteFile()
    } catch (error) {
      console.error(`DroidDeck: ${(error as Error).message}`)
    }
  }

  /** Resolves once operations.json has all that was written so far. */
  flushed(): Promise<void> {
    return this.#fileWritten
  }

  close(): Promise<void> {
    this.#postponed.close()
    return this.flushed()
  }

  #read<Row extends Operation>(sql: string, values: Values, reader?: Reader): Row[] {
    return this.#store.all<Row & { callerId: string }>(sql, values).map(({ callerId, ...stored }) => {
      const row = { ...stored, simulated: Boolean(stored.simulated) } as Operation as Row
      return maySeeInput(reader, callerId) ? row : withoutTypedInput(row)
    })
  }

  #settleOrphansOf(owner: string): void {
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

  #changed(id: number): void {
    this.changes.notify()
    const sql = "SELECT id FROM operations WHERE id = :id AND effect IN ('change', 'note')"
    if (this.#store.all(sql, { id }).length > 0) this.#rewriteFile()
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
