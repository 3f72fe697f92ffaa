import type { LogStore, SourceId } from './store/log-store.ts'
import type { View } from './store/views.ts'

/** Each gap and event goes to the browser to be searched there, and a week's would take minutes. */
const SEARCHED_ROWS = 2_000_000

export async function recentMarkers(
  store: LogStore,
  source: SourceId,
  { view, after }: { view: View; after: number },
  signal: AbortSignal,
): ReturnType<LogStore['markers']> {
  const { endSeq } = await store.status(source)
  return store.markers(source, { view, after: Math.max(after, endSeq - 1 - SEARCHED_ROWS) }, signal)
}
