// The backend searches the entries that it holds. The panel searches the rest of what it shows: gaps and events, whose
// words are its own, and lines that the buffer has let go.
import type { FindDirection } from '../../ui/controls/find-bar.tsx'
import { markerText } from './list/row.tsx'
import { inKeyOrder, keyBeside, type RowKey } from './list/row-key.ts'
import { callsFor, type Hits, type ListRow, type View, type ViewEnd } from './log-calls.ts'

export interface Found {
  count: number
  ordinal: number
  key: RowKey | null
}

interface FindRequest {
  /** The first row that may be found. */
  from: RowKey
  direction: FindDirection
  pause: ViewEnd | null
  /** The rows that the list has. */
  shown: readonly ListRow[]
}

/** An entry's is the whole line of the query language. */
function textOf(row: ListRow): string {
  if (row.kind !== 'entry') return markerText(row)
  const time = row.time.slice(0, 23).replace('T', ' ')
  return `${time} ${row.pid}-${row.tid} ${row.tag} ${row.package ?? row.process ?? ''} ${row.level}: ${row.message}`
}

/** The nearest of both kinds of hit on one side of `boundary`, and round the end. */
function nearest(entries: Hits, others: RowKey[], boundary: RowKey, direction: FindDirection): Found {
  const count = entries.count + others.length
  const before = entries.before + others.filter((key) => key < boundary).length
  const sorted = [...entries.nearest, ...others].sort(inKeyOrder)
  if (direction === 'next') {
    const key = sorted.find((hit) => hit >= boundary) ?? sorted[0] ?? null
    return { count, key, ordinal: before < count ? before + 1 : Math.min(1, count) }
  }
  const key = sorted.findLast((hit) => hit < boundary) ?? sorted.at(-1) ?? null
  return { count, key, ordinal: before > 0 ? before : count }
}

/** The search for one text in one view. It reads each gap and event once. */
export class FindHits {
  readonly #view: View
  readonly #text: string
  readonly #markerHits = new Set<RowKey>()
  readonly #lastMarkers = new Map<string, number>()

  constructor(view: View, text: string) {
    this.#view = view
    this.#text = text
  }

  async step({ from, direction, pause, shown }: FindRequest, signal: AbortSignal): Promise<Found> {
    const boundary = direction === 'next' ? from : keyBeside(from, 1)
    const [entries] = await Promise.all([
      callsFor(this.#view.device).find({ view: this.#view, text: this.#text, boundary, pause }, signal),
      this.#readMarkers(signal),
    ])
    // The backend gives only recent gaps and events, and the reader may be among older ones.
    for (const row of shown) if (row.kind !== 'entry' && this.#isHit(row)) this.#markerHits.add(row.key)
    const markers = [...this.#markerHits].filter((key) => key >= entries.firstKey && key <= (pause?.lastKey ?? key))
    const evicted = shown.filter((row) => row.key < entries.firstKey && this.#isHit(row)).map(({ key }) => key)
    return nearest(entries, [...evicted, ...markers], boundary, direction)
  }

  #isHit(row: ListRow): boolean {
    const text = textOf(row)
    return this.#view.matchCase ? text.includes(this.#text) : text.toLowerCase().includes(this.#text.toLowerCase())
  }

  async #readMarkers(signal: AbortSignal): Promise<void> {
    for (let hasMore = true; hasMore; ) {
      const answer = await callsFor(this.#view.device).markers(this.#view, this.#lastMarkers, signal)
      for (const row of answer.rows) {
        if (this.#isHit(row)) this.#markerHits.add(row.key)
        this.#lastMarkers.set(row.logId, row.seq)
      }
      hasMore = answer.hasMore
    }
  }
}
