// Which crashes get a story, and which part of the log. These hold for a device and for an opened file.
import { type CrashRow, inOrder } from '../crashes/index.ts'
import type { Excerpt, LogStore, SourceId } from '../logs/index.ts'
import { AFTER_MS, BEFORE_MS } from './story.ts'

/** Of crashes that came together, only these are worth a story. */
export function firstAndLastOfEachIssue(rows: readonly CrashRow[]): CrashRow[] {
  const byIssue = Map.groupBy(rows.toSorted(inOrder), ({ issue }) => issue)
  return [...new Set([...byIssue.values()].flatMap((same) => [...same.slice(0, 1), ...same.slice(-1)]))]
}

/** null if the log does not hold the crash. */
export function excerptAround(
  store: LogStore,
  source: SourceId,
  row: CrashRow,
  signal: AbortSignal,
): Promise<Excerpt | null> {
  const crash = { logTime: row.logTime, pid: row.pid, bootId: row.bootId, package: row.package }
  return store.excerpt(source, { crash, beforeMs: BEFORE_MS, afterMs: AFTER_MS }, signal)
}
