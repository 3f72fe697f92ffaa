import { parseUtcOffset } from '@droiddeck/android'
import type { Context } from '../../kernel/calls/context.ts'
import type { Device } from '../devices/index.ts'
import type { SourceId } from '../logs/index.ts'
import type { TimeRange } from '../profiler/index.ts'
import { storedEvents } from './events.ts'
import type { TimelineServices } from './feature.ts'
import { bucketOf, densityOf, sampled, type TimelineEvent, type TimelineView } from './view.ts'

const MAX_LIVES = 500
/** The sampler finds an install that the ledger has too, this long after it began at most. */
const SAME_INSTALL_MS = 120_000

interface TimelineRequest {
  device: Device
  source: SourceId
  app: string | null
  range: TimeRange
  buckets: number
}

export async function liveTimeline(
  { services, caller }: Pick<Context<TimelineServices>, 'services' | 'caller'>,
  { device, source, app, range, buckets }: TimelineRequest,
  signal: AbortSignal,
): Promise<TimelineView> {
  const now = device.now()
  const deviceKey = services.devices.historyKey(device)
  const skewMs = now - Date.now()
  const { events, isCut } =
    deviceKey === null
      ? { events: [], isCut: false }
      : await storedEvents(services, { deviceKey, app, range, skewMs, source, reader: caller }, signal)
  const profile = app === null ? null : services.profiler.recent(device, app, range)
  const installs = (profile?.markers ?? [])
    .filter(({ kind }) => kind === 'installed')
    .filter(({ time }) => !events.some((one) => one.kind === 'install' && Math.abs(time - one.time) < SAME_INSTALL_MS))
    .map(({ time, label }): TimelineEvent => ({ key: `installed ${time}`, kind: 'install', time, label, by: null }))
  const frida = new Array<number>(buckets).fill(0)
  for (const { time, count } of services.frida.handles.eventCounts.of(
    [device.serial, ...device.endpoints.values()],
    app,
  )) {
    const at = bucketOf(range, buckets, time + skewMs)
    if (at >= 0 && at < buckets) frida[at] = (frida[at] ?? 0) + count
  }
  const { store } = services.logs
  const { counts, gaps } = await store.histogram(source, { ...range, skewMs, buckets, app }, signal)
  const apps = app === null ? [...services.apps.on(device)] : [app]
  const lives = await store.lives(source, { ...range, apps, now, skewMs })
  return {
    ...range,
    ...sampled(profile, range, buckets),
    frida,
    isCut,
    offsetMinutes: parseUtcOffset(device.zone.formatIso(range.to)),
    density: densityOf(counts),
    gaps,
    lives: lives.slice(-MAX_LIVES),
    events: [...events, ...installs].sort((a, b) => a.time - b.time),
  }
}
