// A busy log gives a subscriber a hundred batches a second, nearly all of them empty. Each would cost a write to the
// journal and a turn of the subscriber's thread, so empty ones are held back until someone may be waiting for one.
import type { Changes } from '../../../kernel/async/changes.ts'
import type { MarkedBatch } from '../store/marked-rows.ts'
import type { LogStatus } from '../store/status.ts'

const HELD_MS = 2000

/** The last status that any caller was given. A subscriber may wait until its batches have come as far. */
export interface GivenStatus {
  status: LogStatus | null
  readonly changes: Changes
}

function hasNews(batch: MarkedBatch, last: MarkedBatch): boolean {
  const { crashLines, gaps, processStarts, missed, status } = batch
  const facts = ['state', 'timesLive', 'bootId', 'clearedSeq'] as const
  return (
    crashLines.length + gaps.length + processStarts.length > 0 ||
    missed !== null ||
    status.problem?.code !== last.status.problem?.code ||
    facts.some((fact) => status[fact] !== last.status[fact])
  )
}

export async function* withoutEmptyBatches(
  batches: AsyncIterable<MarkedBatch>,
  given: GivenStatus,
): AsyncGenerator<MarkedBatch> {
  const iterator = batches[Symbol.asyncIterator]()
  let last: MarkedBatch | null = null
  let isDue = false
  let timer: NodeJS.Timeout | undefined
  let held: MarkedBatch | null = null
  let next: Promise<IteratorResult<MarkedBatch>> | null = null
  let wake = (): void => undefined
  const isAwaited = (): boolean =>
    last !== null &&
    given.status !== null &&
    (last.endSeq < given.status.endSeq || last.status.version < given.status.version)
  const stopListening = given.changes.listen(() => wake())
  try {
    for (;;) {
      if (held && (!last || hasNews(held, last) || isAwaited() || isDue)) {
        last = held
        clearTimeout(timer)
        timer = undefined
        isDue = false
        held = null
        yield last
      }
      if (held)
        timer ??= setTimeout(() => {
          isDue = true
          wake()
        }, HELD_MS)
      const pending: Promise<IteratorResult<MarkedBatch>> = next ?? iterator.next()
      next = pending
      const step = await new Promise<IteratorResult<MarkedBatch> | null>((resolve, reject) => {
        wake = () => void (held && resolve(null))
        pending.then(resolve, reject)
      })
      if (!step) continue
      if (step.done) break
      next = null
      held = step.value
    }
    if (held) yield held
  } finally {
    stopListening()
    clearTimeout(timer)
    // A step that is under way ends at the subscription's signal.
    iterator.return?.().catch(() => undefined)
  }
}
