import { formatThreadtime, sharedRow } from '@droiddeck/android'
import type { Row } from '@droiddeck/core'
import { client, type Inputs } from '../../backend/client.ts'
import { markerText } from './list/row.tsx'
import type { LogPage } from './use-log-page.ts'

export type ExportRequest = Inputs['logs']['export']
export type ExportFormat = ExportRequest['format']
type Ranges = NonNullable<ExportRequest['ranges']>

interface Chunk {
  text: string
  /** From 0 to 1. */
  progress: number
}

export function rowText(row: Row, format: ExportFormat): string {
  if (format === 'jsonl') return `${JSON.stringify(row)}\n`
  return row.kind === 'entry' ? formatThreadtime(row) : `--------- ${markerText(row)}\n`
}

function clipped(ranges: Ranges, from: number, to: number): Ranges {
  return ranges
    .map(([first, last]): [number, number] => [Math.max(first, from), Math.min(last, to)])
    .filter(([first, last]) => first <= last)
}

/** Rows as text from the backend, with those that only the page still has in their place. */
export async function* exportChunks(request: ExportRequest, page: LogPage, signal: AbortSignal): AsyncGenerator<Chunk> {
  async function* fromBackend(ranges: Ranges | undefined): AsyncGenerator<Chunk> {
    if (ranges?.length !== 0) yield* await client.logs.export.mutate({ ...request, ranges }, { signal })
  }
  const { ranges, format, isCopy } = request
  const first = page.rows[0]
  const last = page.rows.at(-1)
  if (!ranges || !page.holdsEvicted || !first || !last) return yield* fromBackend(ranges)
  yield* fromBackend(clipped(ranges, 0, first.seq - 1))
  const held = page.rows.filter(({ seq }) => clipped(ranges, seq, seq).length > 0)
  yield { text: held.map((row) => rowText(isCopy ? row : sharedRow(row), format)).join(''), progress: 0 }
  yield* fromBackend(clipped(ranges, last.seq + 1, Number.POSITIVE_INFINITY))
}
