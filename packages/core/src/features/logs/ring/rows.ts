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
import type { GapReason } from './markers.ts'
import type { LogRing } from './ring.ts'

export interface Entry extends ThreadtimeEntry {
  package: string | null
  process: string | null
  uid: number | null
  buffer: LogBuffer | null
}

export interface Gap {
  /** The last three are not rows: they lie before the ring's first row, or after its last. */
  reason: GapReason | 'before-capture' | 'evicted' | 'disconnected'
  from: string | null
  to: string | null
  message: string
  /** Bytes for `malformed`, rows for `evicted`; otherwise how much is missing cannot be known. */
  count: number | null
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

export function describeGap(reason: Gap['reason'], count: number | null): string {
  const messages: Record<Gap['reason'], string> = {
    interrupted: 'Lines may be missing: reading was interrupted, and the device may have overwritten them.',
    paused: 'Lines may be missing: capture was paused while nobody was reading.',
    reboot: 'The device rebooted. Its last lines before that may be missing.',
    malformed: `${count} bytes that were no log entry were skipped.`,
    'before-capture': 'Lines may be missing: the device may have overwritten them before capture began.',
    evicted: `${count} older lines no longer fit in the buffer.`,
    disconnected: 'The log is not being read now, so later lines are missing.',
  }
  return messages[reason]
}

/** The rows from `seq` on that the ring has let go. */
export function evictedGapOf({ ring, zone }: { ring: LogRing; zone: DeviceZone }, seq: number): Gap | null {
  if (seq >= ring.firstSeq) return null
  // Where markers stood among the rows that have gone is not kept, so only the whole is counted without them.
  const count = Math.min(ring.firstSeq - seq, ring.evicted.count)
  const to = zone.formatIso(ring.timeAt(ring.firstSeq) ?? ring.evicted.maxTime)
  return { reason: 'evicted', from: null, to, message: describeGap('evicted', count), count }
}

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
  if (marker.kind === 'gap') {
    const { reason, skippedBytes: count } = marker
    const from = marker.from === null ? null : zone.formatIso(marker.from)
    return {
      kind: 'gap',
      seq,
      time,
      reason,
      from,
      to: zone.formatIso(marker.to),
      message: describeGap(reason, count),
      count,
    }
  }
  if (marker.kind === 'cleared') {
    return { kind: marker.kind, seq, time, pid: null, process: null, package: null, reason: null }
  }
  const { kind, process, reason } = marker
  return { kind, seq, time, pid: process.pid, process: process.name, package: process.package, reason }
}

/** Dashes as logcat itself puts before what is not an entry, so that other log readers pass over these lines. */
export function formatDivider(item: Gap | LogEvent): string {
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
