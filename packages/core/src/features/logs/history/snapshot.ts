import { readingFile } from './file-access.ts'
import { framesIn, unlessUnreadable } from './frame.ts'
import { type LogFiles, listFiles } from './log-files.ts'
import { fingerprintOf, LogHistory } from './log-history.ts'
import { type RecoveredLog, recoverLog } from './recovery.ts'
import { encodeRowFrame } from './row-frame.ts'
import { StoredBlock } from './stored-block.ts'

/** All rows that a log has now, for reading only. null if there is no such log. */
export function openSnapshot(folder: string): LogHistory | null {
  for (;;) {
    const { term, termFiles } = listFiles(folder)
    const fingerprint = fingerprintOf(folder)
    const log = recoverLog(folder)
    // A writer that takes over removes the files that were being read.
    const after = listFiles(folder)
    const kept = new Set(after.termFiles.map(({ path }) => path))
    const isSettled = after.term === term && termFiles.every(({ path, kind }) => kind !== 'journal' || kept.has(path))
    if (isSettled) return snapshotOf(folder, log, fingerprint)
  }
}

export function snapshotOf(folder: string, log: RecoveredLog, fingerprint: string): LogHistory | null {
  if (!log.name) return null
  const history = new LogHistory(folder, log.name, log, fingerprint)
  const capturedAt = log.head?.capturedAt ?? 0
  for (const { block, entriesBefore } of log.unsealed) {
    const { summary } = encodeRowFrame({ block, from: 0, to: block.rowCount, entriesBefore, capturedAt }, 'plain')
    history.add(new StoredBlock(summary, { kind: 'memory', block }))
  }
  history.addLost(log.end)
  return history
}

/** When a log's first row was logged, from the first block's header alone. It may since have been dated more exactly. */
export function firstLoggedAtOf({ segments, termFiles, floor }: LogFiles): number | null {
  for (const { path } of [...segments, ...termFiles.filter(({ kind }) => kind === 'journal')]) {
    const first = unlessUnreadable(() =>
      readingFile(path, (readAt, size) =>
        framesIn(readAt, size()).find(({ header }) => header.firstSeq + header.rowCount > floor.seq),
      ),
    )
    if (first) return first.header.firstLoggedAt
  }
  return null
}
