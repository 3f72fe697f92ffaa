import type { JobOutput } from '../../kernel/jobs/output.ts'
import type { LogQuery, LogStore, SourceId } from '../logs/index.ts'
import { foldedLines } from './row-text.ts'

/** More than this would be dropped from the job's output at once. */
const MAX_BATCH_ENTRIES = 10_000

/** Writes each matching row once, with the gaps among them. */
export async function followLog(
  store: LogStore,
  { source, where, fromSeq }: { source: SourceId; where: LogQuery; fromSeq: number },
  output: JobOutput,
  signal: AbortSignal,
): Promise<string> {
  let isOutageTold = false
  for await (const found of store.follow(source, { where, fromSeq, limit: MAX_BATCH_ENTRIES }, signal)) {
    const gaps = found.gaps.filter(({ reason }) => reason !== 'disconnected' || !isOutageTold)
    const isDown = found.gaps.some(({ reason }) => reason === 'disconnected')
    if (isOutageTold && !isDown)
      output.write([{ text: '--------- the log is being read again', entries: 0, isGap: true }])
    isOutageTold = isDown
    output.write(foldedLines({ ...found, gaps }), found.total - found.entries.length)
  }
  return 'until has passed'
}
