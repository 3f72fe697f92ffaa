import { DroidDeckError } from '../../kernel/error.ts'
import type { Store } from '../../kernel/store/store.ts'

const MAX_NOTES = 10_000
export const LISTED_NOTES = 500

export interface Note {
  id: number
  deviceKey: number
  /** That of its row or its crash, on the device's clock. */
  time: number
  /** The same on this computer's clock, which orders notes. */
  occurredAt: number
  package: string | null
  crash: number | null
  /** For a note on a row: where that was, and what it said. */
  cursor: string | null
  line: string | null
  note: string
  caller: string
  createdAt: string
}

export class Notes {
  readonly #store: Store

  constructor(store: Store) {
    this.#store = store
  }

  add(note: Omit<Note, 'id' | 'createdAt'>): number {
    const [{ count } = { count: 0 }] = this.#store.all<{ count: number }>('SELECT count(*) AS count FROM notes')
    if (count >= MAX_NOTES)
      throw new DroidDeckError('LIMIT_EXCEEDED', `There are ${MAX_NOTES} notes. A person can remove some in the panel.`)
    return this.#store.run(
      `INSERT INTO notes (deviceKey, time, occurredAt, package, crash, cursor, line, note, caller, createdAt)
       VALUES (:deviceKey, :time, :occurredAt, :package, :crash, :cursor, :line, :note, :caller, :createdAt)`,
      { ...note, createdAt: new Date().toISOString() },
    )
  }

  /** The latest in a stretch of this computer's time, the oldest first. */
  between(deviceKey: number, from = 0, to = Number.MAX_SAFE_INTEGER): Note[] {
    return this.#store
      .all<Note>(
        `SELECT * FROM notes WHERE deviceKey = :deviceKey AND occurredAt BETWEEN :from AND :to
         ORDER BY occurredAt DESC, id DESC LIMIT ${LISTED_NOTES}`,
        { deviceKey, from, to },
      )
      .reverse()
  }

  onIssue(issue: string): Note[] {
    return this.#store.all<Note>(
      `SELECT notes.* FROM notes CROSS JOIN crashes ON crash = crashes.id WHERE issue = :issue
       ORDER BY notes.id DESC LIMIT ${LISTED_NOTES}`,
      { issue },
    )
  }

  remove(id: number): void {
    this.#store.run('DELETE FROM notes WHERE id = :id', { id })
  }
}
