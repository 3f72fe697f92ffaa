// What led up to a crash. Each issue keeps that of its first crash, of its latest few, and of the few opened last.
import { deflateSync, inflateSync } from 'node:zlib'
import type { Operation } from '../../kernel/ledger/operation.ts'
import { redactCopy } from '../../kernel/ledger/rows.ts'
import type { Excerpt } from '../logs/index.ts'
import type { Note, Notes } from '../notes/index.ts'
import type { Profile } from '../profiler/index.ts'
import { type CrashHistory, type CrashRow, inOrder } from './history.ts'

export const BEFORE_MS = 30_000
export const AFTER_MS = 1000
const LATEST_KEPT = 3
const OPENED_KEPT = 3

export interface Story extends Excerpt {
  /** The newest first. */
  operations: Operation[]
  /** Only a watched app has samples. */
  profile?: Profile | undefined
}

const STORIED = 'SELECT id, occurredAt FROM stories CROSS JOIN crashes ON id = crash WHERE issue = :issue'

/** Whether a story of this crash would be kept, so that a crash loop does not write one only to delete it. */
export function wantsStory({ store }: CrashHistory, row: CrashRow): boolean {
  const kept = store.all<Pick<CrashRow, 'id' | 'occurredAt'>>(STORIED, { issue: row.issue })
  if (kept.some(({ id }) => id === row.id)) return false
  const later = kept.filter((one) => inOrder(one, row) > 0)
  return later.length === kept.length || later.length < LATEST_KEPT
}

export function saveStory(history: CrashHistory, crash: number, story: Story, screenshot: Buffer | null): void {
  const { store } = history
  store.transaction(() => {
    const issue = history.row(crash)?.issue
    if (!issue) return
    store.run('INSERT OR IGNORE INTO stories (crash, story, screenshot) VALUES (:crash, :story, :screenshot)', {
      crash,
      screenshot,
      story: deflateSync(JSON.stringify(story)),
    })
    const opened = store.all<{ id: number }>(
      `${STORIED} AND openedAt IS NOT NULL ORDER BY openedAt DESC LIMIT ${OPENED_KEPT}`,
      { issue },
    )
    for (const id of storiedCrashes(history, issue).slice(LATEST_KEPT, -1)) {
      if (!opened.some((one) => one.id === id)) store.run('DELETE FROM stories WHERE crash = :id', { id })
    }
  })
  history.changes.notify()
}

/** A crash loop must not push out the story that a person is reading, or is about to export. */
export function markStoryOpened({ store }: CrashHistory, crash: number): void {
  store.run('UPDATE stories SET openedAt = :now WHERE crash = :crash', { crash, now: Date.now() })
}

/** The newest first. */
export function storiedCrashes({ store }: CrashHistory, issue: string): number[] {
  return store.all<{ id: number }>(`${STORIED} ORDER BY occurredAt DESC, id DESC`, { issue }).map(({ id }) => id)
}

/** Its operations lack what was typed, which 0.3.0 stored with them. `Ledger.copiesFor` gives a reader their own back. */
export function readStory({ store }: CrashHistory, crash: number): (Story & { screenshot: Buffer | null }) | null {
  const [row] = store.all<{ story: Uint8Array; screenshot: Uint8Array | null }>(
    'SELECT * FROM stories WHERE crash = :crash',
    { crash },
  )
  if (!row) return null
  const story = JSON.parse(inflateSync(row.story).toString()) as Story
  return {
    ...story,
    operations: story.operations.map(redactCopy),
    screenshot: row.screenshot && Buffer.from(row.screenshot),
  }
}

/** Those on any crash of its issue, and then those on the rows of its story. */
export function notesAbout(notes: Notes, { issue, deviceKey, occurredAt }: CrashRow): Note[] {
  const near = deviceKey === null ? [] : notes.between(deviceKey, occurredAt - BEFORE_MS, occurredAt + AFTER_MS)
  return [...notes.onIssue(issue ?? ''), ...near.filter(({ crash }) => crash === null)]
}

/** Of crashes that came together, each issue's first and last. */
export function worthTelling(rows: readonly CrashRow[]): CrashRow[] {
  const byIssue = Map.groupBy(rows.toSorted(inOrder), ({ issue }) => issue)
  return [...new Set([...byIssue.values()].flatMap((same) => [...same.slice(0, 1), ...same.slice(-1)]))]
}

/** By the time anyone could ask, Android has put something else in front. What it logs on the way tells. */
export function wasInFront({ rows }: Excerpt, { package: name, process, pid }: CrashRow): boolean {
  return rows.some(
    (row) =>
      row.kind === 'entry' &&
      /^Activity(Task)?Manager$/.test(row.tag) &&
      (row.message.includes(`Force finishing activity ${name}/`) ||
        row.message.startsWith(`ANR in ${process} (`) ||
        (row.message.includes(`(pid ${pid}) has died`) && /\bTOP\b/.test(row.message))),
  )
}
