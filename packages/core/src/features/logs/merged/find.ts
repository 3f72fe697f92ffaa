// Find, and the completions of a query, over all logs.
import type { KnownValues } from '@droiddeck/android'
import { recentMarkers } from '../recent-markers.ts'
import type { View } from '../store/views.ts'
import { keyOf, seqIn, startIn } from './keys.ts'
import { type Merge, type MergedLog, type MergedRow, mergedRow, viewOf } from './merged-logs.ts'

const MAX_VALUES = 2000

interface MergedFindRequest {
  view: View
  text: string
  /** A key. */
  boundary: string
  frozenAt: string | null
}

export interface MergedHits {
  count: number
  before: number
  /** Keys, among which are the two beside the boundary, the first and the last. */
  nearest: string[]
}

async function hitsIn({ store, signal }: Merge, log: MergedLog, request: MergedFindRequest): Promise<MergedHits> {
  const { source, logId } = log
  const start = startIn(logId, request.boundary)
  const boundary = 'seq' in start ? start.seq : await store.seqOf(source, { loggedFrom: start.loggedAt })
  const frozenAt = request.frozenAt === null ? null : seqIn(request.frozenAt, logId)
  const view = viewOf(log, request.view)
  const { count, before, nearest } = await store.find(source, { view, text: request.text, boundary, frozenAt }, signal)
  const targets = nearest.map((seq) => ({ seq }))
  const rows = await store.locate(source, targets, signal)
  return { count, before, nearest: rows.flatMap((row) => (row ? keyOf({ ...row, logId }) : [])) }
}

export async function mergedHits(merge: Merge, request: MergedFindRequest): Promise<MergedHits> {
  const all = await Promise.all(merge.logs.map((log) => hitsIn(merge, log, request)))
  return {
    count: all.reduce((total, { count }) => total + count, 0),
    before: all.reduce((total, { before }) => total + before, 0),
    nearest: all.flatMap(({ nearest }) => nearest),
  }
}

/** `after` has the cursor of the last one that was read of each log. */
export async function mergedMarkers(
  { store, logs, signal }: Merge,
  { view, after }: { view: View; after: string },
): Promise<{ rows: MergedRow[]; hasMore: boolean }> {
  const all = await Promise.all(
    logs.map(async (log) => {
      const request = { view: viewOf(log, view), after: seqIn(after, log.logId) }
      const { rows, hasMore } = await recentMarkers(store, log.source, request, signal)
      return { rows: rows.map((row) => mergedRow(log, row)), hasMore }
    }),
  )
  return { rows: all.flatMap(({ rows }) => rows), hasMore: all.some(({ hasMore }) => hasMore) }
}

export async function mergedVocabulary({ store, logs, signal }: Merge): Promise<KnownValues> {
  const all = await Promise.all(logs.map(({ source }) => store.vocabulary(source, signal)))
  // Each list has the most frequent first.
  const byRank = (key: keyof KnownValues): string[] => {
    const ranked = all.flatMap((values) => [...(values[key] ?? []).entries()]).sort(([a], [b]) => a - b)
    return [...new Set(ranked.map(([, value]) => value))].slice(0, MAX_VALUES)
  }
  return { tag: byRank('tag'), package: byRank('package'), process: byRank('process'), buffer: byRank('buffer') }
}
