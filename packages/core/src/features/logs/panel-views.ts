import { allOf, allTerms, MAX_QUERY_LENGTH, namesPackage, parseQuery, type Query, QueryError } from '@droiddeck/android'
import { z } from 'zod'
import type { Config } from '../../settings/settings.ts'
import type { ShownLog } from './device-log.ts'
import { FileLog } from './file-log.ts'
import { LogFilter } from './search/filter.ts'
import { LogView } from './search/view.ts'

const MAX_VIEWS_PER_LOG = 12

/** All that makes a view. Equal descriptions share one, so a reloaded page or a second window finds it scanned. */
export const viewDescription = z.strictObject({
  device: z.string(),
  query: z.string().max(10 * MAX_QUERY_LENGTH),
  matchCase: z.boolean().default(false),
  app: z.string().min(1).max(500).nullable().default(null),
  /** A cursor: the view was cleared up to this row. One from an earlier ring clears nothing. */
  after: z.string().nullable().default(null),
})
export type ViewDescription = z.output<typeof viewDescription>

export function firstSeqOf(log: ShownLog, { after }: ViewDescription): number {
  return after?.startsWith(`${log.ring.id}:`) ? log.ring.seqOf(after) + 1 : 1
}

/** These would match all of a file's lines or none, whatever the lines are. */
function refuseDeviceTerms(query: Query): void {
  for (const { type, span } of allTerms(query)) {
    if (type === 'buffer') throw new QueryError("An opened file's lines are not kept by buffer.", span)
    if (type === 'mine') throw new QueryError('An opened file has no chosen app. Name the package.', span)
  }
}

/** The views that panels have open, most recently used last. */
export class PanelViews {
  readonly #config: Config
  readonly #views = new WeakMap<ShownLog, Map<string, LogView>>()

  constructor(config: Config) {
    this.#config = config
  }

  /** `containing` narrows the view to the lines that Find steps through. */
  open(log: ShownLog, description: ViewDescription, containing?: string): LogView {
    const views = this.#views.get(log) ?? new Map<string, LogView>()
    this.#views.set(log, views)
    const key = JSON.stringify([description, containing])
    const view = views.get(key) ?? this.#create(log, description, containing)
    views.delete(key)
    views.set(key, view)
    for (const oldest of [...views.keys()].slice(0, -MAX_VIEWS_PER_LOG)) views.delete(oldest)
    return view
  }

  #create(log: ShownLog, description: ViewDescription, containing: string | undefined): LogView {
    const { matchCase, app } = description
    const query = parseQuery(description.query)
    if (log instanceof FileLog) refuseDeviceTerms(query)
    const parts: Query[] = [query]
    if (app !== null && !namesPackage(query)) parts.push({ type: 'mine' })
    if (containing) parts.push({ type: 'text', field: 'line', mode: 'contains', text: containing })
    const filter = new LogFilter(allOf(parts), { matchCase, app, capturedBuffers: this.#config.logBuffers })
    return new LogView(log, filter, firstSeqOf(log, description))
  }
}
