// Asks several logs for one page. Each match in a block of its own costs reading that block, so a log is first asked
// for about its share of the page, and for a whole one only if it turns out to have more of it.
import type { SearchResult } from '../logs/index.ts'
import { inOrder } from './merge.ts'
import { type Answer, type Answers, type Reading, readEach } from './read-each.ts'
import { holding, type LogContext, type Selection } from './selection.ts'

const MIN_SHARE = 20

type Page = Pick<Reading<SearchResult>, 'request' | 'confirmsNone'> & { limit: number }

export async function searchEach(
  context: LogContext,
  selection: Selection,
  { request, confirmsNone, limit }: Page,
  signal: AbortSignal,
): Promise<Answers<SearchResult>> {
  const { logs } = context.services
  const take = request.after ? 'oldest' : 'newest'
  const share = Math.min(limit, Math.max(MIN_SHARE, Math.ceil((2 * limit) / selection.logs.length)))
  const ask: Reading<SearchResult>['ask'] = (store, { source, where }, fromSeq) =>
    store.search(source, { where, fromSeq, limit: share, take }, signal)
  const first = await readEach(context, selection, { request, confirmsNone, ask }, signal)
  if (share === limit) return first

  const entries = first.answers.flatMap(({ found }) => found.entries).sort(inOrder)
  const beforePageEnd = new Set((take === 'oldest' ? entries : entries.reverse()).slice(0, limit - 1))
  const askAgainIfShort = async (answer: Answer<SearchResult>): Promise<Answer<SearchResult>> => {
    const { log, scope, fromSeq, found } = answer
    const edge = found.entries.at(take === 'oldest' ? -1 : 0)
    if (!found.truncated || !edge || !beforePageEnd.has(edge)) return answer
    const searching = holding(logs, log, (source) =>
      logs.store.search(source, { where: scope.where, fromSeq, limit, take }, signal),
    )
    // If the log fails now, the merged page ends at its edge, and is truncated there.
    return { ...answer, found: await searching.catch(() => found) }
  }
  const answers = await Promise.all(first.answers.map(askAgainIfShort))
  signal.throwIfAborted()
  return { ...first, answers }
}
