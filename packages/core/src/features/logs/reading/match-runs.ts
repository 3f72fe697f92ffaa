import { Pacer } from '../../../kernel/async/pacer.ts'
import { NO_ROWS } from '../search/block-matches.ts'
import type { MatchRun } from '../search/match-list.ts'
import type { LogView } from '../search/view.ts'
import type { LogPart } from './log-part.ts'

/** The first matches come soon, and later stretches keep the search threads busy. */
const FIRST_STRETCH_BLOCKS = 2
const MAX_STRETCH_BLOCKS = 128

/**
 * The matches in these blocks, the oldest first. It scans only a little ahead of its reader. The blocks are given, so
 * that one which leaves the log meanwhile is still read, or else is a gap. Runs with no rows tell how far it has come.
 */
export async function* matchRuns(
  view: LogView,
  parts: readonly LogPart[],
  { fromSeq, endSeq }: { fromSeq: number; endSeq: number },
  signal: AbortSignal,
): AsyncGenerator<MatchRun> {
  const pacer = new Pacer(signal)
  let size = FIRST_STRETCH_BLOCKS
  for (let next = 0; next < parts.length; size = Math.min(MAX_STRETCH_BLOCKS, 2 * size)) {
    const stretch = parts.slice(next, next + size)
    next += size
    await view.scan(stretch, signal)
    for (const run of view.snapshot(stretch).runs(fromSeq, endSeq)) {
      yield run
      if (pacer.isDue) await pacer.pause()
    }
    yield { part: stretch.at(-1) as LogPart, rows: NO_ROWS }
  }
}
