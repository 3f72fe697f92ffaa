import { closeSync, existsSync, mkdirSync, openSync } from 'node:fs'
import { join } from 'node:path'
import type { DatabaseSync, SQLInputValue, StatementSync } from 'node:sqlite'
import { DroidDeckError, storageFailure } from '../error.ts'
import { MIGRATIONS } from './migrations.ts'

/** "DDck". Another program's database under our name is refused, not given our tables. */
const APPLICATION_ID = 0x4444636b
const BUSY_TIMEOUT_MS = 5000

type Values = Record<string, SQLInputValue>

export function openSqlite(path: string, timeout = 0): DatabaseSync {
  // Loaded at first use, since most calls store nothing.
  return new (process.getBuiltinModule('node:sqlite').DatabaseSync)(path, { timeout })
}

function inTransaction<Result>(database: DatabaseSync, work: () => Result): Result {
  if (database.isTransaction) return work()
  database.exec('BEGIN IMMEDIATE')
  try {
    const result = work()
    database.exec('COMMIT')
    return result
  } finally {
    if (database.isTransaction) database.exec('ROLLBACK')
  }
}

/** The SQLite database in the data folder, which several processes may share. It is opened at first use. */
export class Store {
  readonly path: string
  readonly #dataDir: string
  readonly #migrations: readonly string[]
  readonly #statements = new Map<string, StatementSync>()
  #database: DatabaseSync | null = null

  constructor(dataDir: string, migrations = MIGRATIONS) {
    this.#dataDir = dataDir
    this.path = join(dataDir, 'droiddeck.db')
    this.#migrations = migrations
  }

  /** For looking something up without making a store where there is none. */
  get exists(): boolean {
    return this.#database !== null || existsSync(this.path)
  }

  all<Row>(sql: string, values: Values = {}): Row[] {
    return this.#using(() => this.#prepare(sql).all(values) as Row[])
  }

  /** Gives the id of the row that it inserted, if it did. */
  run(sql: string, values: Values = {}): number {
    return this.#using(() => Number(this.#prepare(sql).run(values).lastInsertRowid))
  }

  /** No other process writes meanwhile. */
  transaction<Result>(work: () => Result): Result {
    return this.#using(() => inTransaction(this.#open(), work))
  }

  /** Changes when another process has written. */
  get foreignVersion(): number {
    return this.all<{ data_version: number }>('PRAGMA data_version')[0]?.data_version ?? 0
  }

  close(): void {
    this.#statements.clear()
    this.#database?.close()
    this.#database = null
  }

  #using<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (cause) {
      const { errcode = 0 } = cause as { errcode?: number }
      // SQLITE_CORRUPT and SQLITE_NOTADB
      const isDamaged = [11, 26].includes(errcode & 0xff)
      const problem = isDamaged ? 'is damaged, and is left as it is. Mend it or move it away' : 'cannot be used'
      throw storageFailure(`${this.path} ${problem}`, cause)
    }
  }

  #prepare(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#open().prepare(sql)
    this.#statements.set(sql, statement)
    return statement
  }

  #open(): DatabaseSync {
    if (this.#database) return this.#database
    mkdirSync(this.#dataDir, { recursive: true, mode: 0o700 })
    createPrivately(this.path)
    const database = openSqlite(this.path, BUSY_TIMEOUT_MS)
    try {
      const isCurrent = this.#versionOf(database) === this.#migrations.length
      if (!isCurrent) inTransaction(database, () => this.#migrate(database))
      useWriteAheadLog(database)
    } catch (error) {
      database.close()
      throw error
    }
    this.#database = database
    return database
  }

  #versionOf(database: DatabaseSync): number {
    const { version, application, tables } = database
      .prepare(
        `SELECT user_version AS version, application_id AS application, (SELECT count(*) FROM sqlite_schema) AS tables
         FROM pragma_user_version, pragma_application_id`,
      )
      .get() as { version: number; application: number; tables: number }
    if (application !== APPLICATION_ID && tables > 0) {
      throw new DroidDeckError('STORAGE_FAILED', `${this.path} is not a DroidDeck store. Move it away.`)
    }
    if (version > this.#migrations.length) {
      throw new DroidDeckError('STORAGE_FAILED', `${this.path} is from a newer DroidDeck. Upgrade to open it.`)
    }
    return version
  }

  /** The version is read again here, since another process may have been first. */
  #migrate(database: DatabaseSync): void {
    for (const migration of this.#migrations.slice(this.#versionOf(database))) database.exec(migration)
    database.exec(`PRAGMA application_id = ${APPLICATION_ID}; PRAGMA user_version = ${this.#migrations.length}`)
  }
}

/** SQLite gives its other files this one's mode. An existing file is not opened: closing it would drop SQLite's locks. */
function createPrivately(path: string): void {
  try {
    closeSync(openSync(path, 'wx', 0o600))
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error
  }
}

/** Changing the journal mode does not wait for a lock as other statements do, so two first starts take turns here. */
function useWriteAheadLog(database: DatabaseSync): void {
  for (const until = Date.now() + BUSY_TIMEOUT_MS; ; ) {
    try {
      database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL')
      return
    } catch (error) {
      if (!isBusy(error) || Date.now() > until) throw error
    }
  }
}

export function isBusy(error: unknown): boolean {
  return (((error as { errcode?: number }).errcode ?? 0) & 0xff) === 5
}
