// The order of rows across logs. Devices' own clocks disagree, so it goes by this computer's.

export interface MergedPosition {
  loggedAt: number
  /** What the log's cursors start with. */
  logId: string
  seq: number
}

export function inMergedOrder(a: MergedPosition, b: MergedPosition): number {
  return a.loggedAt - b.loggedAt || Number(a.logId > b.logId) - Number(a.logId < b.logId) || a.seq - b.seq
}

/** Merges streams that are each in order. It holds one page of each at a time. */
export async function* mergePages<Item extends MergedPosition>(
  streams: readonly AsyncIterable<readonly Item[]>[],
): AsyncGenerator<Item[]> {
  const readers = new Set(streams.map((stream) => ({ pages: stream[Symbol.asyncIterator](), waiting: [] as Item[] })))
  try {
    while (readers.size > 0) {
      await Promise.all(
        [...readers].map(async (reader) => {
          while (reader.waiting.length === 0 && readers.has(reader)) {
            const { done, value } = await reader.pages.next()
            if (done) readers.delete(reader)
            else reader.waiting = [...value]
          }
        }),
      )
      // No stream can still bring anything before the earliest end of a page.
      const [horizon] = [...readers].flatMap(({ waiting }) => waiting.slice(-1)).sort(inMergedOrder)
      if (!horizon) return
      const due = [...readers].flatMap(({ waiting }) =>
        waiting.splice(0, waiting.findLastIndex((item) => inMergedOrder(item, horizon) <= 0) + 1),
      )
      yield due.sort(inMergedOrder)
    }
  } finally {
    await Promise.allSettled([...readers].map(({ pages }) => pages.return?.()))
  }
}
