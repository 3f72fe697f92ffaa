// A crash and its story as text, as Markdown and as a zip, for a bug report or a conversation.
import { buffer } from 'node:stream/consumers'
import { fenced, showInvisible } from '@droiddeck/android'
import type { Operation, Outcome } from '../../kernel/ledger/operation.ts'
import { clip, counted, fittingLines } from '../../kernel/text-form.ts'
import { formatRow } from '../logs/index.ts'
import type { Note } from '../notes/index.ts'
import { statisticsLines, statisticsOf, unpacked } from '../profiler/index.ts'
import { anrLines, headline, versionCounts } from './describe.ts'
import { exportedNotes, exportedStory } from './export-scope.ts'
import type { Issue, StoredCrash } from './issues.ts'
import type { Story } from './story.ts'

const STACK_CHARS = 20_000
const LOG_CHARS = 12_000
const NOTE_CHARS = 10_000

function withheldLines({ withheld = 0 }: { withheld?: number }): string[] {
  return withheld > 0 ? [`${counted(withheld, 'entry', 'entries')} of other processes left out of this export.`] : []
}

export function storyText({ rows, leftOut, gaps, withheld }: Story & { withheld?: number }): string {
  const notes = [
    ...withheldLines({ withheld }),
    ...gaps.map(({ message }) => message),
    ...(leftOut > 0 ? [`${counted(leftOut, 'entry', 'entries')} of this stretch are left out.`] : []),
  ]
  return notes.map((note) => `--------- gap: ${note}\n`).join('') + rows.map(formatRow).join('')
}

/** What most likely matters of the time before a crash. */
export function storyLines({ rows, crashSeq }: Story, { pid }: StoredCrash): string[] {
  return rows
    .filter(
      (row) =>
        row.seq < crashSeq &&
        (row.kind === 'entry' ? row.pid === pid || 'WEF'.includes(row.level) : row.kind === 'gap'),
    )
    .map((row) => clip(formatRow(row).split('\n')[0] ?? '', 300))
}

/** Of the life that the crash belongs to, since a story may hold a few. A sample has the main process's pid. */
export function profileLines(story: Story | null, { pid, process, package: name, time }: StoredCrash): string[] {
  const all = story?.profile?.samples ?? []
  const isMain = process === name && pid !== null
  const mainPid = isMain ? pid : all.findLast((sample) => sample.time <= Date.parse(time ?? ''))?.pid
  const own = all.filter((sample) => sample.pid === mainPid)
  if (own.length === 0) return all[0] ? ['It ended before it was sampled.'] : []
  return [
    ...(own.length < all.length ? [`Of pid ${mainPid} only. The app also ran under another pid in that time.`] : []),
    ...statisticsLines(statisticsOf(own)).map(showInvisible),
  ]
}

/** How each stood when the story was stored. */
const OUTCOMES: Record<Outcome, string> = {
  ok: '',
  running: '',
  failed: '[failed] ',
  unknown: '[cut off] ',
  refused: '[refused, so it did not run] ',
  waiting: '[waiting for approval, so it had not run] ',
}

export function operationLine({ time, startedAt, caller, summary, outcome }: Operation, maxChars: number): string {
  return showInvisible(clip(`${startedAt ?? time} ${OUTCOMES[outcome]}${caller}: ${summary}`, maxChars))
}

export function noteLines(notes: readonly Note[], maxChars: number): string[] {
  const lines = notes.map(({ caller, note, crash, line }) => {
    const place = crash === null ? `the row ${clip(line?.split('\n')[0] ?? '', 120)}` : `crash ${crash}`
    return showInvisible(clip(`${caller}, on ${place}: ${note.replaceAll('\n', ' ')}`, maxChars - 50))
  })
  const shown = fittingLines(lines, maxChars)
  return shown.length < lines.length ? [...shown, `… ${counted(lines.length - shown.length, 'more note')}`] : shown
}

/** A crash with all that is known of it. */
export interface Account {
  issue: Issue
  crash: StoredCrash
  story: (Story & { screenshot: Buffer | null; withheld?: number }) | null
  notes: readonly Note[]
}

export function exportedAccount({ issue, crash, story, notes }: Account, withOtherApps: boolean): Account {
  const exported = story && exportedStory(story, crash, withOtherApps)
  const lines = new Set(exported?.rows.map(formatRow))
  return { issue, crash, story: exported, notes: exportedNotes(notes, lines, crash.package) }
}

/** All that came from the device is inside fences. */
export function markdownOf({ issue, crash, story, notes }: Account): string {
  const stack = fittingLines(crash.stack.map(showInvisible), STACK_CHARS)
  const versions = versionCounts(issue)
  const facts = [
    headline(crash),
    `Device:   ${crash.serial}${crash.fingerprint ? `, ${crash.fingerprint}` : ''}`,
    issue.culprit && `At:       ${clip(issue.culprit, 300)}`,
    `Count:    ${issue.count}, from ${issue.firstSeen} to ${issue.lastSeen}`,
    versions && `Versions: ${versions}`,
    `Status:   ${issue.status}`,
  ].flatMap((fact) => fact || [])
  const sections = {
    Notes: noteLines(notes, NOTE_CHARS),
    Stack: [
      ...stack,
      ...(stack.length < crash.stack.length ? [`… ${crash.stack.length - stack.length} more lines`] : []),
      ...(crash.problem ? [crash.problem] : []),
    ],
    Threads: fittingLines(anrLines(crash), 5000),
    'The app in the 30 seconds before it': profileLines(story, crash),
    'Operations before it': story?.operations.map((operation) => operationLine(operation, 300)).reverse() ?? [],
    'The last lines before it': story
      ? [...fittingLines(storyLines(story, crash).reverse(), LOG_CHARS).reverse(), ...withheldLines(story)]
      : [],
  }
  const parts = Object.entries(sections).flatMap(([title, lines]) =>
    lines[0] ? `### ${title}\n\n${fenced(lines.join('\n'))}` : [],
  )
  return [`## Crash issue ${issue.id}\n\n${fenced(facts.map(showInvisible).join('\n'))}`, ...parts].join('\n')
}

export async function zipOf(account: Account, trace: string): Promise<Buffer> {
  const { issue, crash, story, notes } = account
  const zip = new (await import('yazl')).ZipFile()
  zip.addBuffer(Buffer.from(markdownOf(account)), 'summary.md')
  zip.addBuffer(Buffer.from(`${trace}\n`), 'trace.txt')
  zip.addBuffer(
    Buffer.from(JSON.stringify({ issue, crash, notes, operations: story?.operations ?? [] }, null, 2)),
    'crash.json',
  )
  if (story) zip.addBuffer(Buffer.from(storyText(story)), 'logcat.txt')
  if (story?.profile) zip.addBuffer(Buffer.from(JSON.stringify(story.profile.samples.map(unpacked))), 'samples.json')
  if (story?.screenshot) zip.addBuffer(story.screenshot, 'screen.png')
  zip.end()
  return buffer(zip.outputStream)
}
