// The log's crash buffer, line by line as logcat prints it.
import type { Level } from '@droiddeck/android'
import { clip } from '../../../kernel/text-form.ts'
import type { Entry, LogStore, SourceId } from '../../logs/index.ts'

/** MediaTek's loader writes these to the crash buffer at every boot. */
const BOOT_MARKER = /^mtk-brm-/
/** The first line of a Java crash (RuntimeInit.java), and of a native one (debuggerd_handler.cpp). */
const CRASH_START = /^(FATAL EXCEPTION|\*\*\* FATAL EXCEPTION IN SYSTEM PROCESS|Fatal signal)/
const FOLLOWING_LINES = 40

interface Line {
  time: string
  pid: string
  tid: string
  level: Level
  tag: string
  message: string
}

interface Chain {
  signature: Line
  /** The lines of the same pid that come straight after it. */
  following: Line[]
  followingTotal: number
}

/** dsh-adb's shape, in which the counts are of lines and a pid is text. */
export interface CrashBuffer {
  total: number
  realCrashCount: number
  bootMarkerCount: number
  otherCount: number
  chains: Chain[]
}

async function* entriesOf(
  logs: LogStore,
  source: SourceId,
  fromSeq: number,
  signal: AbortSignal,
): AsyncGenerator<Entry> {
  for await (const { rows } of logs.rows(source, { where: { buffer: 'crash' }, fromSeq }, signal))
    yield* rows.filter((row) => row.kind === 'entry')
}

/** Counts all lines from a row on, and lists the latest `chainCount` crashes. */
export async function readCrashBuffer(
  logs: LogStore,
  source: SourceId,
  { fromSeq, chainCount }: { fromSeq: number; chainCount: number },
  signal: AbortSignal,
): Promise<CrashBuffer> {
  const counts = { total: 0, realCrashCount: 0, bootMarkerCount: 0, otherCount: 0 }
  const chains: Chain[] = []
  let open: Chain | null = null
  for await (const { time, pid, tid, level, tag, message } of entriesOf(logs, source, fromSeq, signal)) {
    for (const text of message.split('\n')) {
      const line: Line = { time, pid: String(pid), tid: String(tid), level, tag, message: clip(text, 500) }
      counts.total++
      if (CRASH_START.test(text)) {
        counts.realCrashCount++
        open = { signature: line, following: [], followingTotal: 0 }
        chains.push(open)
        if (chains.length > chainCount) chains.shift()
        continue
      }
      counts[BOOT_MARKER.test(tag) || BOOT_MARKER.test(text) ? 'bootMarkerCount' : 'otherCount']++
      if (open?.signature.pid !== line.pid) open = null
      if (!open) continue
      open.followingTotal++
      if (open.following.length < FOLLOWING_LINES) open.following.push(line)
    }
  }
  return { ...counts, chains }
}
