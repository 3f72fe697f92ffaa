import { sharedRowText } from '@droiddeck/android'
import type { CrashRow } from '../crashes/index.ts'
import type { Note, Notes } from '../notes/index.ts'
import { AFTER_MS, BEFORE_MS } from '../stories/index.ts'

/** The notes on any crash of its issue, and then those on the rows of its story. */
export function notesAbout(notes: Notes, { issue, deviceKey, occurredAt }: CrashRow): Note[] {
  const near = deviceKey === null ? [] : notes.between(deviceKey, occurredAt - BEFORE_MS, occurredAt + AFTER_MS)
  return [...notes.onIssue(issue ?? ''), ...near.filter(({ crash }) => crash === null)]
}

/** A note quotes its row, and so whatever `sharedRow` takes out of that row. */
export function withoutQuotedInput(note: Note): Note {
  return { ...note, line: note.line && sharedRowText(note.line) }
}
