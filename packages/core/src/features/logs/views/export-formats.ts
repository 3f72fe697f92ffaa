// How an export writes a row. A file's rows say no more than the file did.

import { isDated, messageLines, shortTime, showControls, stampInForm, threadtimeHeader } from '@droiddeck/android'
import { partsOf } from '../reading/log-parts.ts'
import { FileLog } from '../sources/file-log.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { Gap } from '../store/gaps.ts'
import { type Entry, formatDivider, formatRow, type Row } from '../store/rows.ts'
import type { ExportFormat, WrittenForm } from '../store/views.ts'

/** A gap before the log's first row, or after its last. */
export type EdgeGap = { kind: 'gap' } & Gap

function asWritten(row: Row | EdgeGap, { stamp, hasPid, hasTid }: WrittenForm): object {
  const written = (time: string | null): string | null => time && stampInForm(time, stamp)
  return {
    ...row,
    ...('time' in row && { time: written(row.time) }),
    ...(row.kind === 'gap' && { from: written(row.from), to: written(row.to) }),
    ...(row.kind === 'entry' && { pid: hasPid ? row.pid : null, tid: hasTid ? row.tid : null, buffer: null }),
  }
}

/** Without a tid it is logcat's `time` format, without a time `brief`, and without a pid too `tag`. */
function writtenHeader(entry: Entry, { stamp, hasPid, hasTid }: WrittenForm): string {
  const time = isDated(stamp) ? shortTime(entry.time) : stampInForm(entry.time, stamp)
  if (time !== null && hasTid) return threadtimeHeader(entry).replace(shortTime(entry.time), time)
  const tag = showControls(entry.tag).padEnd(8)
  return `${time === null ? '' : `${time} `}${entry.level}/${tag}${hasPid ? `(${String(entry.pid).padStart(5)})` : ''}: `
}

const fullText = (row: Row | EdgeGap): string => ('seq' in row ? formatRow(row) : `${formatDivider(row)}\n`)

function writtenText(row: Row | EdgeGap, form: WrittenForm): string {
  if (row.kind !== 'entry' && isDated(form.stamp)) return fullText(row)
  if (row.kind === 'gap') return fullText({ ...row, from: null, to: null })
  if (row.kind !== 'entry') return fullText(row).replace(`${shortTime(row.time)} `, '')
  const header = writtenHeader(row, form)
  return messageLines(row.message)
    .map((line) => `${header}${line}\n`)
    .join('')
}

export function exportedText(log: RingLog, row: Row | EdgeGap, format: ExportFormat): string {
  const file = log instanceof FileLog ? log : null
  const seq = 'seq' in row ? row.seq : partsOf(log).firstSeq
  if (format === 'jsonl') return `${JSON.stringify(file ? asWritten(row, file.forms.at(seq)) : row)}\n`
  return file ? writtenText(row, file.forms.at(seq)) : fullText(row)
}
