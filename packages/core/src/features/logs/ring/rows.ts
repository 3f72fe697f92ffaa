import {
  type DeviceZone,
  formatThreadtime,
  LOG_BUFFERS,
  type LogBuffer,
  levelOf,
  shortTime,
  showControls,
  type ThreadtimeEntry,
  UNKNOWN_UID,
} from '@droiddeck/android'
import type { LogBlock } from './block.ts'
import { type Gap, gapOfMarker } from './gaps.ts'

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

/** A row of the ring, as plain data. */
export type Row = { seq: number } & (({ kind: 'entry' } & Entry) | ({ kind: 'gap'; time: string } & Gap) | LogEvent)

export function readRow(block: LogBlock, row: number, zone: DeviceZone): Row {
  const seq = block.firstSeq + row
  const time = zone.formatIso(block.time(row))
  const marker = block.markers.get(row)
  if (!marker) {
    const { pid, tid, uid, buffer } = block.header(row)
    const process = block.processes.get(row)
    return {
      kind: 'entry',
      seq,
      time,
      pid,
      tid,
      level: levelOf(block.priorities[row] ?? 0),
      tag: block.tag(row),
      message: block.message(row),
      package: process.package,
      process: process.name,
      uid: uid === UNKNOWN_UID ? null : uid,
      buffer: LOG_BUFFERS[buffer] ?? null,
    }
  }
  if (marker.kind === 'gap') return { kind: 'gap', seq, time, ...gapOfMarker(marker, zone) }
  if (marker.kind === 'cleared') {
    return { kind: marker.kind, seq, time, pid: null, process: null, package: null, reason: null }
  }
  const { kind, process, reason } = marker
  return { kind, seq, time, pid: process.pid, process: process.name, package: process.package, reason }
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
