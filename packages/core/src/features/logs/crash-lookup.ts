import { type CrashReport, parseCrashReport, parseQuery } from '@droiddeck/android'
import type { DeviceLog } from './device-log.ts'
import { searchLog } from './log-search.ts'
import { LogFilter } from './search/filter.ts'

const MAX_REPORT_ENTRIES = 2000

export interface Crash extends CrashReport {
  time: string
  /** Its first line in the log. */
  cursor: string
}

/** The first crash of a package in the rows from `fromSeq` on. Call it while holding the log. */
export async function crashSince(
  log: DeviceLog,
  name: string,
  fromSeq: number,
  signal: AbortSignal,
): Promise<Crash | null> {
  const filter = new LogFilter(parseQuery('is:crash'), { matchCase: false, app: null, capturedBuffers: [] })
  const { entries } = await searchLog(log, { filter, fromSeq, limit: MAX_REPORT_ENTRIES, take: 'oldest' }, signal)
  const reports = [...Map.groupBy(entries, ({ tid }) => tid).values()].flatMap((parts) => {
    const [first] = parts
    const report = parseCrashReport(parts.map(({ message }) => message).join('\n'))
    // An ANR and a native backtrace are logged by other processes, and name the app.
    const isOwn = first?.package === name || report?.process?.split(':')[0] === name
    return first && report && isOwn ? { ...report, time: first.time, cursor: first.cursor } : []
  })
  // libc's one line comes first, and debuggerd's backtrace of the same crash after it.
  const [earliest = null] = reports
  return reports.find(({ pid, stack }) => pid === earliest?.pid && stack.length > 0) ?? earliest
}
