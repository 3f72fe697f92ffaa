import type { Text } from '@droiddeck/messages'
import type { Device } from '../../devices/index.ts'
import type { LogStore, SourceId } from '../../logs/index.ts'
import type { PatrolMark } from '../report/report.ts'

/** What one section of a report works with. */
export interface Check {
  device: Device
  deviceKey: number
  logs: LogStore
  /** The device's log. */
  source: SourceId
  /** Where the covered time starts, on this computer's clock. */
  since: number
  /** The device's clock less this computer's. */
  clockOffsetMs: number
  /** Where the last patrol stopped. It is null for a report, and for a first patrol. */
  last: PatrolMark | null
  /** For a first patrol: where another workspace's last stopped. This may be the same job, run in a new folder. */
  otherWorkspace: PatrolMark | null
  /** Where this patrol stops. Each section fills in its part. */
  mark: Partial<PatrolMark>
  package: string | null
  /** The length of a list. */
  tail: number
  /** It is null for a report, which measures no app. */
  thresholdPercent: number | null
  signal: AbortSignal
  /** Adds a finding. One that the panel words from the report's data may be plain English. */
  issue(key: string, message: Text, at?: number): void
  skip(message: Text): void
}

/** A patrol that follows another reads the log from where that one stopped. Any other check reads all that is recent. */
export async function firstSeqOf({ logs, source, since, last }: Check): Promise<number> {
  return last ? logs.seqOf(source, { loggedFrom: since }) : (await logs.status(source)).recentFirstSeq
}
