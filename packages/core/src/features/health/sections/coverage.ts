// Finds the time since the last patrol of which nothing is known.
import { bufferId, type LogBuffer } from '@droiddeck/android'
import type { Store } from '../../../kernel/store/store.ts'
import { dropboxReach, listWatches } from '../../crashes/index.ts'
import { mayHideCrash } from '../../logs/index.ts'
import type { Sections } from '../report/report.ts'
import type { Check } from './check.ts'
import { messages } from './messages.ts'
import { requireWholeLog } from './shared-reads.ts'

/** The clocks of the device and of this computer are compared no closer than this. */
const TOLERANCE_MS = 1000

type Span = readonly [from: number, to: number]

function without(spans: readonly Span[], taken: readonly Span[]): Span[] {
  return taken.reduce<Span[]>(
    (left, [from, to]) =>
      left
        .flatMap(([start, end]): Span[] => [
          [start, Math.min(end, from)],
          [Math.max(start, to), end],
        ])
        .filter(([a, b]) => b > a),
    [...spans],
  )
}

/** The stretches of the log's gaps in which a crash may have gone unseen. */
async function gapSpans({ logs, source }: Check, fromSeq: number): Promise<Span[]> {
  const { gaps } = await logs.marked(source, { kinds: ['gaps'], fromSeq })
  return gaps
    .filter(({ gap }) => gap.reason !== 'malformed' && mayHideCrash(gap))
    .map(({ beganAt, endedAt }) => [beganAt, endedAt])
}

/** The stretches since the last patrol that the device's log still has. */
async function loggedSpans(check: Check, now: number): Promise<Span[]> {
  const { logs, source, since, last, signal } = check
  const { recentFirstSeq: fromSeq } = await logs.status(source)
  const groups = await logs.summary(source, { by: 'buffer', fromSeq }, signal)
  const reach = new Map(groups.map(({ name, firstLoggedAt }) => [bufferId(name as LogBuffer), firstLoggedAt]))
  check.mark.logTimes = [...reach]
  const buffers = last?.logTimes.map(([buffer]) => buffer) ?? []
  // Crashes and ANRs are in these two, and they wrap far later than main.
  const crashBuffers = buffers.includes(bufferId('system'))
    ? buffers.filter((buffer) => buffer === bufferId('system') || buffer === bufferId('crash'))
    : buffers
  // A buffer that starts after the last patrol has wrapped or been cleared, or the device has rebooted.
  const starts = crashBuffers.map((buffer) => reach.get(buffer) ?? now)
  return without([[Math.max(since, ...starts), now]], await gapSpans(check, fromSeq))
}

/** A stretch is accounted for if a DroidDeck watched it, or the device's log or its dropbox still reaches back over it. */
export async function coverage(given: Check, store: Store): Promise<Sections['coverage']> {
  const { otherWorkspace } = given
  const check = otherWorkspace ? { ...given, last: otherWorkspace, since: otherWorkspace.at } : given
  const { device, deviceKey, since, clockOffsetMs, last, signal } = check
  await requireWholeLog(check)
  const now = Date.now()
  const logged = await loggedSpans(check, now)
  if (!last) return { unaccounted: [] }

  const watched = listWatches(store, { deviceKey, simulated: device.simulated, since }).map(
    ({ from, to }): Span => [Date.parse(from), to === null ? now : Date.parse(to)],
  )
  const isLong = ([from, to]: Span): boolean => to - from > TOLERANCE_MS
  let left = without([[since, now]], [...watched, ...logged]).filter(isLong)
  const reach = left[0] ? await dropboxReach(device, signal) : null
  if (reach !== null) {
    // If the clock has been set since the last patrol, the stamp counts as the later time that it can mean.
    const reachedAt = reach - Math.min(clockOffsetMs, last.clockOffsetMs ?? clockOffsetMs)
    left = without(left, [[reachedAt, Math.max(reachedAt, now)]]).filter(isLong)
  }

  const iso = (time: number): string => device.zone.formatIso(Math.max(0, Math.round(time + clockOffsetMs)))
  const unaccounted = left.map(([from, to]) => ({ from: iso(from), to: iso(to) }))
  for (const [from, to] of left.slice(0, check.tail))
    check.issue(iso(from), messages.unwatched({ from: iso(from), to: iso(to) }), to)
  if (left.length > check.tail) check.issue('more', messages.unwatchedInAll({ count: left.length }), left.at(-1)?.[1])
  return { unaccounted }
}
