import { DeviceZone } from '@droiddeck/android'
import { gapOf, type LogOwner, type LogStore, type SourceId } from '../logs/index.ts'
import type { TimeRange } from '../profiler/index.ts'
import type { TimelineView } from './view.ts'

/** The clock of a log's timeline, on which all these times are. */
export interface LogClock {
  now: number
  /** This clock less this computer's. */
  skewMs: number
  zone: DeviceZone
  /** The time of the log's first row. */
  beganAt: number | null
  /** The time of its last row, if the device is gone. */
  endedAt: number | null
}

export async function logClock(
  store: LogStore,
  source: SourceId,
  { device }: Pick<LogOwner, 'device'>,
  signal: AbortSignal,
): Promise<LogClock> {
  const status = await store.status(source)
  const now = device?.now() ?? status.now
  const skewMs = now - Date.now()
  const ends = [{ seq: status.firstSeq }, ...(device ? [] : [{ seq: status.endSeq - 1 }])]
  const rows = await store.locate(source, ends, signal)
  const [beganAt = null, endedAt = null] = rows.map((row) => row && row.loggedAt + skewMs)
  const zone = device?.zone ?? new DeviceZone(status.zone.name, status.zone.offsetMinutes)
  return { now, skewMs, zone, beganAt, endedAt }
}

/** Where the device's buffers were whole, the log reports no gap at its start. Yet nobody captured the boots before. */
export function gapBeforeLog(
  gaps: TimelineView['gaps'],
  { from }: TimeRange,
  { beganAt }: Pick<LogClock, 'beganAt'>,
): TimelineView['gaps'] {
  if (beganAt === null || beganAt <= from || gaps.some((gap) => gap.from <= from)) return []
  return [{ from, to: beganAt, message: gapOf({ reason: 'before-capture', from: null, to: null }).message }]
}
