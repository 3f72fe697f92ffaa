import type { DeviceZone } from '@droiddeck/android'
import type { Marker } from '../ring/markers.ts'
import { readMarker, readRow } from '../ring/read-row.ts'
import type { Row } from '../store/rows.ts'
import type { LogPart } from './log-part.ts'

export interface PartRow {
  part: LogPart
  row: number
}

export const seqOf = ({ part, row }: PartRow): number => part.firstSeq + row

export const loggedAtOf = ({ part, row }: PartRow): number => part.columns().loggedAt[row] ?? 0

/** A row that is known to be a marker, which is read without its block's text. */
export function markerRowAt({ part, row: ownRow }: PartRow, zone: DeviceZone): Row & { loggedAt: number } {
  const { markers } = part.details()
  const row = part.isLost ? part.rowCount - 1 : ownRow
  const { time, loggedAt } = part.markerTimes(row)
  return { ...readMarker(markers.get(row) as Marker, part.firstSeq + row, time, zone), loggedAt }
}

/** Each row of a block that is lost reads as its gap. */
export function rowAt({ part, row }: PartRow, zone: DeviceZone): Row {
  const block = part.content()
  return readRow(block, part.isLost ? block.rowCount - 1 : row, zone)
}
