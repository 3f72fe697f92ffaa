import { formatThreadtime, sharedRow } from '@droiddeck/android'
import { markerText } from './list/row.tsx'
import { keyBeside } from './list/row-key.ts'
import { clipped, type KeyRange } from './list/selection.ts'
import { callsFor, type ExportChunk, type ExportFormat, type ExportRequest, type ListRow } from './log-calls.ts'
import type { LogPage } from './use-log-page.ts'

export function rowText(
  { key: _key, logId: _logId, loggedAt: _loggedAt, ...row }: ListRow,
  format: ExportFormat,
): string {
  if (format === 'jsonl') return `${JSON.stringify(row)}\n`
  return row.kind === 'entry' ? formatThreadtime(row) : `--------- ${markerText(row)}\n`
}

/** Rows as text from the backend, with those that only the page still has in their place. */
export async function* exportChunks(
  request: ExportRequest,
  page: LogPage,
  signal: AbortSignal,
): AsyncGenerator<ExportChunk> {
  async function* fromBackend(ranges: readonly KeyRange[] | undefined): AsyncGenerator<ExportChunk> {
    if (ranges?.length !== 0) yield* await callsFor(request.view.device).export({ ...request, ranges }, signal)
  }
  const { pause, format, isCopy } = request
  const ranges = request.ranges ?? (pause && [[0, pause.lastKey] satisfies KeyRange])
  const first = page.rows[0]
  const last = page.rows.at(-1)
  if (!ranges || !page.holdsEvicted || !first || !last) return yield* fromBackend(request.ranges)
  yield* fromBackend(clipped(ranges, null, keyBeside(first.key, -1)))
  const held = page.rows.filter(({ key }) => clipped(ranges, key, key).length > 0)
  yield { text: held.map((row) => rowText(isCopy ? row : sharedRow(row), format)).join(''), progress: 0 }
  yield* fromBackend(clipped(ranges, keyBeside(last.key, 1), null))
}
