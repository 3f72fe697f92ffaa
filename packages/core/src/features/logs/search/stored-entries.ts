import { type DeviceZone, LOG_BUFFERS, levelOf, UNKNOWN_UID, V4_HEADER } from '@droiddeck/android'
import { BlockReader } from '../history/file-access.ts'
import { unlessUnreadable } from '../history/frame.ts'
import type { StoredBlock } from '../history/stored-block.ts'
import type { Row } from '../store/rows.ts'
import { FiledBlock } from './filed-block.ts'
import { Stretch } from './stretch.ts'

export interface FoundRow {
  whole: Row
  loggedAt: number
  /** As the device sent it. */
  bytes: number
}

const reader = new BlockReader()

/** A few entries of a stored block, at a third of the cost of loading it. null if it has no file, or that is unreadable. */
export function readStoredEntries(stored: StoredBlock, rows: Iterable<number>, zone: DeviceZone): FoundRow[] | null {
  const { location, minTime, maxTime } = stored
  if (!location) return null
  const block = new FiledBlock({ location, minTime, maxTime }, reader)
  const stretch = new Stretch(block, 0, stored.rowCount, { zone, forms: undefined, now: 0, cutsTypedInput: false })
  const read = (row: number): FoundRow => {
    const { shape, origins, stamps } = block
    const process = stretch.process(row)
    const uid = block.uid(row)
    const whole: Row = {
      kind: 'entry',
      seq: block.firstSeq + row,
      time: zone.formatIso(stamps.times[row] ?? 0),
      pid: process.pid,
      tid: origins.tids[row] ?? 0,
      level: levelOf(shape.priorities[row] ?? 0),
      tag: stretch.tag(row),
      message: stretch.message(row),
      package: process.package,
      process: process.name,
      uid: uid === UNKNOWN_UID ? null : uid,
      buffer: LOG_BUFFERS[block.buffer(row)] ?? null,
    }
    const bytes = V4_HEADER + (shape.starts[row + 1] ?? 0) - (shape.starts[row] ?? 0)
    return { whole, loggedAt: stamps.loggedAt[row] ?? 0, bytes }
  }
  try {
    return unlessUnreadable(() => Array.from(rows, read))
  } finally {
    block.release()
    reader.close()
  }
}
