import { decodeMessages, encodeMessages, type Text } from '@droiddeck/messages'
import { DroidDeckError } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'
import type { CrashHistory } from '../crashes/index.ts'
import type { LogStore, RowTarget, SourceId } from '../logs/index.ts'
import { messages } from './messages.ts'

const MAX_NOTES = 10_000
export const LISTED_NOTES = 500
const ON_LINES_BEFORE = 'line IS NOT NULL AND coalesce(occurredAt < :before, TRUE)'

export interface Note {
  id: number
  deviceKey: number
  /** The stamp of its row or its crash, on the device's clock. */
  time: number
  /** The same moment on this computer's clock, which orders notes. */
  occurredAt: number
  package: string | null
  crash: number | null
  /** A note on a row has the row's cursor and its text. */
  cursor: string | null
  line: string | null
  note: string
  caller: Text
  createdAt: string
}

/** `caller` is the English, and `callerMessage` the encoded message. Notes that 0.3.0 stored have only the English. */
type NoteRow = Omit<Note, 'caller'> & { caller: string; callerMessage: string | null }

function noteOf({ callerMessage, ...row }: NoteRow): Note {
  return callerMessage === null ? row : { ...row, caller: decodeMessages<Text>(JSON.parse(callerMessage)) }
}

/** The store deletes the notes on a crash when the crash's issue is deleted. */
export class Notes {
  readonly #store: Store
  readonly #crashes: CrashHistory
  readonly #logs: LogStore

  constructor(store: Store, crashes: CrashHistory, logs: LogStore) {
    this.#store = store
    this.#crashes = crashes
    this.#logs = logs
  }

  add(note: Omit<Note, 'id' | 'createdAt'>): number {
    const [{ count } = { count: 0 }] = this.#store.all<{ count: number }>('SELECT count(*) AS count FROM notes')
    if (count >= MAX_NOTES) throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooMany({ count: MAX_NOTES }))
    return this.#store.run(
      `INSERT INTO notes (deviceKey, time, occurredAt, package, crash, cursor, line, note, caller, callerMessage, createdAt)
       VALUES (:deviceKey, :time, :occurredAt, :package, :crash, :cursor, :line, :note, :caller, :callerMessage, :createdAt)`,
      {
        ...note,
        caller: String(note.caller),
        callerMessage: JSON.stringify(encodeMessages(note.caller)),
        createdAt: new Date().toISOString(),
      },
    )
  }

  /** The latest notes in a stretch of this computer's time, the oldest first. */
  between(deviceKey: number, from = 0, to = Number.MAX_SAFE_INTEGER): Note[] {
    return this.#store
      .all<NoteRow>(
        `SELECT * FROM notes WHERE deviceKey = :deviceKey AND occurredAt BETWEEN :from AND :to
         ORDER BY occurredAt DESC, id DESC LIMIT ${LISTED_NOTES}`,
        { deviceKey, from, to },
      )
      .map(noteOf)
      .reverse()
  }

  /** The notes on any of an issue's crashes, the newest first. */
  onIssue(issue: string): Note[] {
    const noted = this.#store.all<{ crash: number }>('SELECT DISTINCT crash FROM notes WHERE crash IS NOT NULL')
    const crashes = this.#crashes.whichAreIn(
      issue,
      noted.map(({ crash }) => crash),
    )
    return this.#store
      .all<NoteRow>(
        `SELECT * FROM notes WHERE crash IN (SELECT value FROM json_each(:crashes))
         ORDER BY id DESC LIMIT ${LISTED_NOTES}`,
        { crashes: JSON.stringify(crashes) },
      )
      .map(noteOf)
  }

  /** For each note, the cursor of its row or of its crash's first row. It is null where the log lacks that row. */
  async cursorsIn(source: SourceId, notes: readonly Note[], signal: AbortSignal): Promise<(string | null)[]> {
    const targets = notes.map((note) => this.#targetsOf(note))
    const rows = await this.#logs.locate(source, targets.flat(), signal)
    return targets.map(({ length }) => rows.splice(0, length).find((row) => row !== null)?.cursor ?? null)
  }

  remove(id: number): void {
    this.#store.run('DELETE FROM notes WHERE id = :id', { id })
  }

  /** The notes on log lines from before a time. With null, on all lines. */
  countOnLines(before: number | null): number {
    if (!this.#store.exists) return 0
    const sql = `SELECT count(*) AS count FROM notes WHERE ${ON_LINES_BEFORE}`
    return this.#store.all<{ count: number }>(sql, { before })[0]?.count ?? 0
  }

  /** Each of these notes holds a copy of its line. */
  eraseOnLines(before: number | null): void {
    if (this.#store.exists) this.#store.run(`DELETE FROM notes WHERE ${ON_LINES_BEFORE}`, { before })
  }

  /** The best comes first. A cursor holds in one process only, so another finds the row by its stamp and its text. */
  #targetsOf({ crash, cursor, line, time }: Note): RowTarget[] {
    const row = crash === null ? null : this.#crashes.row(crash)
    if (row) return [{ crash: { logTime: row.logTime, pid: row.pid, bootId: row.bootId } }]
    return cursor === null || line === null ? [] : [{ cursor }, { stamp: time, line }]
  }
}
