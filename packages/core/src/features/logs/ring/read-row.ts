import { type DeviceZone, LOG_BUFFERS, levelOf, UNKNOWN_UID } from '@droiddeck/android'
import type { Row } from '../store/rows.ts'
import type { LogBlock } from './block.ts'
import type { Marker } from './markers.ts'
import { gapOfMarker } from './ring-gaps.ts'

export function readRow(block: LogBlock, row: number, zone: DeviceZone): Row {
  const seq = block.firstSeq + row
  const marker = block.markers.get(row)
  if (marker) return readMarker(marker, seq, block.time(row), zone)
  const { pid, tid, uid, buffer } = block.header(row)
  const process = block.processes.get(row)
  return {
    kind: 'entry',
    seq,
    time: zone.formatIso(block.time(row)),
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

export function readMarker(marker: Marker, seq: number, stamp: number, zone: DeviceZone): Row {
  const time = zone.formatIso(stamp)
  if (marker.kind === 'gap') return { kind: 'gap', seq, time, ...gapOfMarker(marker, zone) }
  if (marker.kind === 'cleared') {
    return { kind: marker.kind, seq, time, pid: null, process: null, package: null, reason: null }
  }
  const { kind, process, reason } = marker
  return { kind, seq, time, pid: process.pid, process: process.name, package: process.package, reason }
}
