// A story and its notes in words, for an agent and for an export.
import { showInvisible } from '@droiddeck/android'
import type { Operation, Outcome } from '../../kernel/ledger/operation.ts'
import { clip, counted, fittingLines } from '../../kernel/text-form.ts'
import type { StoredCrash } from '../crashes/index.ts'
import { formatRow } from '../logs/index.ts'
import type { Note } from '../notes/index.ts'
import { statisticsLines, statisticsOf } from '../profiler/index.ts'
import type { Story } from '../stories/index.ts'

export function withheldLines({ withheld = 0 }: { withheld?: number }): string[] {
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
    const target = crash === null ? `the row ${clip(line?.split('\n')[0] ?? '', 120)}` : `crash ${crash}`
    return showInvisible(clip(`${caller}, on ${target}: ${note.replaceAll('\n', ' ')}`, maxChars - 50))
  })
  const shown = fittingLines(lines, maxChars)
  return shown.length < lines.length ? [...shown, `… ${counted(lines.length - shown.length, 'more note')}`] : shown
}
