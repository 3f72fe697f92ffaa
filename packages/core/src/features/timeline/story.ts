import { parseUtcOffset, priorityOf } from '@droiddeck/android'
import type { Context } from '../../kernel/calls/context.ts'
import type { Ledger } from '../../kernel/ledger/ledger.ts'
import type { Operation } from '../../kernel/ledger/operation.ts'
import { type Life, PRIORITIES, type Row, stretchOf } from '../logs/index.ts'
import type { TimeRange } from '../profiler/index.ts'
import { AFTER_MS, BEFORE_MS } from '../stories/index.ts'
import { storedEvents } from './events.ts'
import type { TimelineServices } from './feature.ts'
import { bucketOf, densityOf, sampled, type TimelineEvent, type TimelineView } from './view.ts'

const BUCKETS = 124

function livesIn(rows: readonly Row[], app: string | null, range: TimeRange): Life[] {
  const lives = new Map<number, Life>()
  for (const row of rows) {
    if (row.kind === 'gap' || row.pid === null || app === null || row.package !== app) continue
    const from = row.kind === 'process-started' ? Date.parse(row.time) : range.from
    const life = lives.get(row.pid) ?? { pid: row.pid, name: row.process, from, to: range.to, reason: null }
    lives.set(row.pid, row.kind === 'process-ended' ? { ...life, to: Date.parse(row.time), reason: row.reason } : life)
  }
  return [...lives.values()]
}

/** The device's clock less this computer's, when the first of these operations began. */
function skewOf(ledger: Ledger, deviceKey: number, operations: readonly Operation[]): number | null {
  for (const { id, time } of operations.toReversed()) {
    const calledAt = Date.parse(time)
    const row = ledger.between({ deviceKey, from: calledAt, to: calledAt, limit: 10 }).find((one) => one.id === id)
    if (row?.startedAt && row.deviceTime !== null) return row.deviceTime - Date.parse(row.startedAt)
  }
  return null
}

/** Draws what was stored with a crash, which outlasts the log. `source` is a device's id or an opened file's. */
export async function storyTimeline(
  { services, caller }: Pick<Context<TimelineServices>, 'services' | 'caller'>,
  source: string,
  id: number,
  signal: AbortSignal,
): Promise<TimelineView | null> {
  const file = services.saved.find(source)
  const { history } = file ?? services.crashes
  const crash = history.row(id)
  const story = (file ?? services).stories.read(id)
  if (!crash || !story) return null
  const { deviceKey, time, package: app, process } = crash
  const range = { from: time - BEFORE_MS, to: time + AFTER_MS }
  const counts = new Uint32Array(BUCKETS * PRIORITIES)
  for (const row of story.rows) {
    if (row.kind !== 'entry') continue
    const at = bucketOf(range, BUCKETS, Date.parse(row.time)) * PRIORITIES + priorityOf(row.level)
    counts[at] = (counts[at] ?? 0) + 1
  }
  const skewMs = time - crash.occurredAt
  // A crash that 0.3.0 stored has only its stamp. Its story's operations tell how the two clocks stood then.
  const isOlder = !file && deviceKey !== null && crash.bootId === null
  const ledgerSkewMs = (isOlder ? skewOf(services.ledger, deviceKey, story.operations) : null) ?? skewMs
  const alone: TimelineEvent = { key: 'crash', kind: 'crash', time, label: '', by: process }
  return {
    ...range,
    ...sampled(story.profile ?? null, range, BUCKETS),
    frida: [],
    ...(file || deviceKey === null
      ? { events: [alone], isCut: false }
      : await storedEvents(
          services,
          { deviceKey, app, range, skewMs, ledgerSkewMs, source: null, reader: caller },
          signal,
        )),
    offsetMinutes: parseUtcOffset(story.rows[0]?.time ?? ''),
    density: densityOf(counts),
    gaps: [...story.gaps, ...story.rows.filter((row) => row.kind === 'gap')].map((gap) => stretchOf(gap, range)),
    lives: livesIn(story.rows, app, range),
  }
}
