export {
  bootLookup,
  crashBufferTail,
  crashGapsSince,
  crashLinesFrom,
  crashSince,
  firstSeqOfBoot,
  gapsSince,
  rowAt,
  seqOfCrash,
  seqOfLine,
  seqOfStoredCrash,
  waitForLogEntry as waitForEntry,
} from './crash-lookup.ts'
export { logsFeature } from './feature.ts'
export { crashBufferEntries, processStarts, reachOf, type TagWarnings, warningsByTag } from './overview.ts'
export { logsRouter } from './procedures.ts'
export { excerptOf } from './reading/excerpt.ts'
export { countEntries, gapsWithin, livesOf } from './reading/timeline.ts'
export { Recorder } from './record/recorder.ts'
export { gapRows } from './ring/ring-gaps.ts'
export type { Capture, FileSource } from './service.ts'
export { LogService } from './service.ts'
export type { DeviceLog } from './sources/device-log.ts'
export { FileLog } from './sources/file-log.ts'
export type { RingLog as ShownLog } from './sources/ring-log.ts'
export type { Axis, Histogram } from './store/axis.ts'
export { type Life, PRIORITIES, SAME_CLOCK_MS, stretchOf, timeOnAxis } from './store/axis.ts'
export { type Gap, mayHideCrash } from './store/gaps.ts'
export type {
  CrashStamp,
  EntryGroup,
  Excerpt,
  GapRequest,
  LocatedRow,
  LogStore,
  RowTarget,
  SourceId,
} from './store/log-store.ts'
export { firstCrashAmong, type LoggedCrash } from './store/logged-crash.ts'
export type { CrashLineRow, GapRow, MarkedBatch } from './store/marked-rows.ts'
export type { LoggedProcess, RowPosition } from './store/rows.ts'
export { type Entry, formatRow, type Row } from './store/rows.ts'
export type { LogQuery, LogWait, SearchResult } from './store/searches.ts'
export type { CaptureState, LogStatus } from './store/status.ts'
export { Subscriber } from './store/subscriber.ts'
export type { ShownRow } from './store/views.ts'
export { timeArgument } from './time-argument.ts'
