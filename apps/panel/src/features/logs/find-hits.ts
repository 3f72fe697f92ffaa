// The backend searches the entries that it holds. The panel searches the rest of what it shows: gaps and events, whose
// words are its own, and lines that the buffer has let go.
import type { Row } from '@droiddeck/core'
import { client, type Outputs } from '../../backend/client.ts'
import type { FindDirection } from '../../ui/controls/find-bar.tsx'
import { markerText } from './list/row.tsx'
import type { View } from './use-log-page.ts'

export interface Found {
  count: number
  ordinal: number
  seq: number | null
}

interface FindRequest {
  /** The first row that may be found. */
  from: number
  direction: FindDirection
  frozenAt: number | null
  /** The rows that the list has. */
  shown: readonly Row[]
}

/** An entry's is the whole line of the query language. */
function textOf(row: Row): string {
  if (row.kind !== 'entry') return markerText(row)
  const time = row.time.slice(0, 23).replace('T', ' ')
  return `${time} ${row.pid}-${row.tid} ${row.tag} ${row.package ?? row.process ?? ''} ${row.level}: ${row.message}`
}

/** The nearest of both kinds of hit on one side of `boundary`, and round the end. */
function nearest(
  entries: Outputs['logs']['find'],
  others: number[],
  boundary: number,
  direction: FindDirection,
): Found {
  const count = entries.count + others.length
  const before = entries.before + others.filter((seq) => seq < boundary).length
  const sorted = [...entries.nearest, ...others].sort((a, b) => a - b)
  if (direction === 'next') {
    const seq = sorted.find((hit) => hit >= boundary) ?? sorted[0] ?? null
    return { count, seq, ordinal: before < count ? before + 1 : Math.min(1, count) }
  }
  const seq = sorted.findLast((hit) => hit < boundary) ?? sorted.at(-1) ?? null
  return { count, seq, ordinal: before > 0 ? before : count }
}

/** The search for one text in one view. It reads each gap and event once. */
export class FindHits {
  readonly #view: View
  readonly #text: string
  readonly #markerHits = new Set<number>()
  #lastMarker = 0

  constructor(view: View, text: string) {
    this.#view = view
    this.#text = text
  }

  async step({ from, direction, frozenAt, shown }: FindRequest, signal: AbortSignal): Promise<Found> {
    const boundary = Math.max(0, direction === 'next' ? from : from + 1)
    const [entries] = await Promise.all([
      client.logs.find.query({ view: this.#view, text: this.#text, boundary, frozenAt }, { signal }),
      this.#readMarkers(signal),
    ])
    const markers = [...this.#markerHits].filter((seq) => seq >= entries.firstSeq && seq <= (frozenAt ?? seq))
    const evicted = shown.filter((row) => row.seq < entries.firstSeq && this.#isHit(row)).map(({ seq }) => seq)
    return nearest(entries, [...evicted, ...markers], boundary, direction)
  }

  #isHit(row: Row): boolean {
    const text = textOf(row)
    return this.#view.matchCase ? text.includes(this.#text) : text.toLowerCase().includes(this.#text.toLowerCase())
  }

  async #readMarkers(signal: AbortSignal): Promise<void> {
    for (let hasMore = true; hasMore; ) {
      const answer = await client.logs.markers.query({ view: this.#view, after: this.#lastMarker }, { signal })
      for (const row of answer.rows) if (this.#isHit(row)) this.#markerHits.add(row.seq)
      this.#lastMarker = answer.rows.at(-1)?.seq ?? this.#lastMarker
      hasMore = answer.hasMore
    }
  }
}
