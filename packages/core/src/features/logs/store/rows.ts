import { formatThreadtime, type LogBuffer, shortTime, showControls, type ThreadtimeEntry } from '@droiddeck/android'
import type { Gap } from './gaps.ts'

/** One life of one pid. Its name may be learnt after its first entries, which then all gain it. */
export interface LoggedProcess {
  readonly pid: number
  uid: number
  name: string | null
  package: string | null
}

export interface Entry extends ThreadtimeEntry {
  package: string | null
  process: string | null
  uid: number | null
  buffer: LogBuffer | null
  /** Set where `…` in the message stands for a command or a part of a URL. */
  isCut?: true
}

export interface LogEvent {
  kind: 'process-started' | 'process-ended' | 'cleared'
  time: string
  pid: number | null
  process: string | null
  package: string | null
  reason: string | null
}

/** A row of a log. */
export type Row = { seq: number } & (({ kind: 'entry' } & Entry) | ({ kind: 'gap'; time: string } & Gap) | LogEvent)

export interface RowPosition {
  seq: number
  cursor: string
  bootId: string | null
  loggedAt: number
}

/** Dashes as logcat itself puts before what is not an entry, so that other log readers pass over these lines. */
export function formatDivider(item: Pick<Gap, 'from' | 'to' | 'message'> | LogEvent): string {
  if ('from' in item) {
    const { from, to, message } = item
    return `--------- gap${from ? ` from ${shortTime(from)}` : ''}${to ? ` to ${shortTime(to)}` : ''}: ${message}`
  }
  const verb = item.kind === 'process-started' ? 'started' : 'ended'
  const what =
    item.kind === 'cleared'
      ? "the device's log was cleared"
      : `process ${item.process} (pid ${item.pid}) ${verb}${item.reason ? `: ${item.reason}` : ''}`
  return showControls(`--------- ${shortTime(item.time)} ${what}`)
}

export function formatRow(row: Row): string {
  return row.kind === 'entry' ? formatThreadtime(row) : `${formatDivider(row)}\n`
}
