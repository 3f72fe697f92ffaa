import type { LogBuffer } from '@droiddeck/android'
import { allOf, allTerms, namesPackage, parseQuery, type Query, QueryError } from '@droiddeck/android'
import { messages } from '../messages.ts'
import { LogFilter } from '../search/filter.ts'
import { LogView } from '../search/view.ts'
import { FileLog } from '../sources/file-log.ts'
import type { RingLog } from '../sources/ring-log.ts'
import type { View } from '../store/views.ts'
import { OpenView } from './open-view.ts'

const MAX_VIEWS_PER_LOG = 12
/** A view of a long history takes megabytes. A panel that is shown asks at least every 15 s. */
const MAX_IDLE_MS = 5 * 60_000

interface KeptView {
  view: OpenView
  expiry: NodeJS.Timeout
}

function firstSeqOf(log: RingLog, { after }: View): number {
  return after !== null && log.ring.ownsCursor(after) ? log.ring.seqOf(after) + 1 : 1
}

/** These would match all of a file's lines or none, whatever the lines are. */
function refuseDeviceTerms(query: Query): void {
  for (const { type, span } of allTerms(query)) {
    if (type === 'buffer') throw new QueryError(messages.fileHasNoBuffers(), span)
    if (type === 'mine') throw new QueryError(messages.fileHasNoApp(), span)
  }
}

function forget(views: Map<string, KeptView>, key: string): void {
  clearTimeout(views.get(key)?.expiry)
  views.delete(key)
}

/** The timer must not keep a closed log in memory. */
function expireLater(views: WeakRef<Map<string, KeptView>>, key: string): NodeJS.Timeout {
  return setTimeout(() => views.deref()?.delete(key), MAX_IDLE_MS).unref()
}

/** The views that panels have open, most recently used last. */
export class OpenViews {
  readonly #buffers: readonly LogBuffer[]
  readonly #views = new WeakMap<RingLog, Map<string, KeptView>>()

  constructor(buffers: readonly LogBuffer[]) {
    this.#buffers = buffers
  }

  /** `containing` narrows the view to the lines that Find steps through. */
  open(log: RingLog, description: View, containing?: string): OpenView {
    const views = this.#views.get(log) ?? new Map<string, KeptView>()
    this.#views.set(log, views)
    const key = JSON.stringify([description, containing])
    const view = views.get(key)?.view ?? this.#create(log, description, containing)
    forget(views, key)
    views.set(key, { view, expiry: expireLater(new WeakRef(views), key) })
    for (const oldest of [...views.keys()].slice(0, -MAX_VIEWS_PER_LOG)) forget(views, oldest)
    return view
  }

  #create(log: RingLog, description: View, containing: string | undefined): OpenView {
    const { matchCase, app } = description
    const query = parseQuery(description.query)
    if (log instanceof FileLog) refuseDeviceTerms(query)
    const parts: Query[] = [query]
    if (app !== null && !namesPackage(query)) parts.push({ type: 'mine' })
    if (containing) parts.push({ type: 'text', field: 'line', mode: 'contains', text: containing })
    const filter = new LogFilter(allOf(parts), { matchCase, app, capturedBuffers: this.#buffers })
    return new OpenView(new LogView(log, filter, firstSeqOf(log, description)), log.ring.endSeq)
  }
}
