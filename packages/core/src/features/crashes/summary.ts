// A crash and its story as text, as Markdown and as a zip, for a bug report or a conversation.
import { buffer } from 'node:stream/consumers'
import { fenced, showInvisible } from '@droiddeck/android'
import { clip, counted, fittingLines } from '../../kernel/text-form.ts'
import { formatRow } from '../logs/service.ts'
import { statisticsLines, statisticsOf, unpacked } from '../profiler/service.ts'
import { anrLines, headline, issueLine } from './describe.ts'
import type { Issue, StoredCrash } from './issues.ts'
import type { Story } from './story.ts'

const STACK_CHARS = 20_000
const LOG_CHARS = 12_000

export function storyText({ rows, leftOut, gaps }: Story): string {
  const notes = [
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

export function profileLines(story: Story | null): string[] {
  return story?.profile ? statisticsLines(statisticsOf(story.profile.samples)).map(showInvisible) : []
}

/** All that came from the device is inside fences. */
export function markdownOf(issue: Issue, crash: StoredCrash, story: Story | null): string {
  const stack = fittingLines(crash.stack.map(showInvisible), STACK_CHARS)
  const facts = [
    issueLine(issue),
    headline(crash),
    `Device: ${crash.serial}${crash.fingerprint ? `, ${crash.fingerprint}` : ''}`,
  ]
  const sections = {
    Stack: [
      ...stack,
      ...(stack.length < crash.stack.length ? [`… ${crash.stack.length - stack.length} more lines`] : []),
      ...(crash.problem ? [crash.problem] : []),
    ],
    Threads: fittingLines(anrLines(crash), 5000),
    'The app in the 30 seconds before it': profileLines(story),
    'Operations before it':
      story?.operations.map(({ time, caller, summary }) => showInvisible(clip(`${time} ${caller}: ${summary}`, 300))) ??
      [],
    "The app's last lines, and others' warnings": story
      ? fittingLines(storyLines(story, crash).reverse(), LOG_CHARS).reverse()
      : [],
  }
  const parts = Object.entries(sections).flatMap(([title, lines]) =>
    lines[0] ? `### ${title}\n\n${fenced(lines.join('\n'))}` : [],
  )
  return [`## Crash issue ${issue.id}\n\n${fenced(facts.map(showInvisible).join('\n'))}`, ...parts].join('\n')
}

export async function zipOf(
  issue: Issue,
  crash: StoredCrash,
  trace: string,
  story: (Story & { screenshot: Buffer | null }) | null,
): Promise<Buffer> {
  const zip = new (await import('yazl')).ZipFile()
  zip.addBuffer(Buffer.from(markdownOf(issue, crash, story)), 'summary.md')
  zip.addBuffer(Buffer.from(`${trace}\n`), 'trace.txt')
  zip.addBuffer(
    Buffer.from(JSON.stringify({ issue, crash, operations: story?.operations ?? [] }, null, 2)),
    'crash.json',
  )
  if (story) zip.addBuffer(Buffer.from(storyText(story)), 'logcat.txt')
  if (story?.profile) zip.addBuffer(Buffer.from(JSON.stringify(story.profile.samples.map(unpacked))), 'samples.json')
  if (story?.screenshot) zip.addBuffer(story.screenshot, 'screen.png')
  zip.end()
  return buffer(zip.outputStream)
}
