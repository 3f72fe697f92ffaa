// The sections that tell what has happened: crashes, warnings, and the time of which nothing is known.
import { clip, counted } from '../../kernel/text-form.ts'
import { dropboxReach, headline, listWatches, scanCrashes } from '../crashes/service.ts'
import { gapsSince, reachOf, warningsByTag } from '../logs/service.ts'
import type { Check } from './check.ts'
import type { Sections } from './report.ts'

/** The clocks of the device and of this computer are compared no closer than this. */
const TOLERANCE_MS = 1000
const STACK_LINES = 40

type Span = readonly [from: number, to: number]

/** The ring keeps what it has read of a log that has since failed, which must not pass for the whole. */
async function wholeLog({ log, signal }: Check): Promise<void> {
  await log.caughtUp(signal)
  if (log.problem) throw log.problem
}

export async function crash(check: Check): Promise<Sections['crash']> {
  const { services, device, deviceKey, log, since, last, signal, issue } = check
  const watcher = services.crashes.watcherOf(device)
  await wholeLog(check)
  await watcher.caughtUp(signal)
  await wholeLog(check)
  const scope = { deviceKey, since, afterId: last?.crashId ?? null }
  const { lastId, ...scan } = await scanCrashes(services.crashes.history, log, scope, signal)
  for (const failure of watcher.failures) issue(failure.split(':')[0] ?? '', `Crashes may be missing. ${failure}`)
  if (watcher.failures.length === 0) check.mark.crashId = lastId
  for (const one of scan.crashes)
    issue(one.issue ?? '', `${counted(one.count, 'crash', 'crashes')} of ${headline(one)}`)
  const unlisted = scan.count - scan.crashes.reduce((sum, { count }) => sum + count, 0)
  if (unlisted > 0) issue('more', `${counted(unlisted, 'more crash', 'more crashes')}, which adb_crash_history lists.`)
  // Android ends cached apps for memory all day long.
  const [kill] = scan.exits.filter(({ process }) => process.split(':')[0] === check.package)
  if (kill) issue('low-memory', `${kill.process} was killed for low memory at ${kill.time}.`)
  const cut = (stack: string[]): string[] =>
    stack.length <= STACK_LINES ? stack : [...stack.slice(0, STACK_LINES), `… ${stack.length - STACK_LINES} more lines`]
  return {
    ...scan,
    crashes: scan.crashes.map((one) => ({ ...one, stack: cut(one.stack).map((line) => clip(line, 500)) })),
  }
}

export async function logcat(check: Check): Promise<Sections['logcat']> {
  const { log, since, last, tail, signal } = check
  await wholeLog(check)
  const tags = await warningsByTag(log, last ? since : Number.NEGATIVE_INFINITY, signal)
  const evicted = since <= log.ring.evicted.maxTime ? log.evictedGap(1) : null
  return {
    total: tags.reduce((sum, { count }) => sum + count, 0),
    byTag: tags.slice(0, tail),
    gaps: [...(evicted ? [evicted] : []), ...gapsSince(log, since, null).slice(-tail)],
  }
}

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

/** A stretch is accounted for if a DroidDeck watched it, or the device's log or its dropbox still reaches back over it. */
export async function coverage(check: Check): Promise<Sections['coverage']> {
  const { services, device, deviceKey, log, since, last, signal } = check
  await wholeLog(check)
  const [now, reach] = [device.now(), reachOf(log)]
  check.mark.logTime = reach?.to ?? null
  if (!last) return { unaccounted: [] }

  const onDevice = (iso: string | null): number => (iso === null ? now : Date.parse(iso) + now - Date.now())
  const watched = listWatches(services.store, { deviceKey, simulated: device.simulated, since: last.at }).map(
    ({ from, to }): Span => [onDevice(from), onDevice(to)],
  )
  // A log that has lost the entry which was its latest at the last patrol has wrapped, or has been cleared.
  const isContinuous = last.logTime === null || (reach !== null && reach.from <= last.logTime)
  const lost = gapsSince(log, since, null)
    .filter(({ reason }) => reason !== 'malformed')
    .map(({ from, to }): Span => [from ? Date.parse(from) : since, to ? Date.parse(to) : now])
  const logged = without([[isContinuous ? since : (reach?.from ?? now), now]], lost)
  const isLong = ([from, to]: Span): boolean => to - from > TOLERANCE_MS
  let left = without([[since, now]], [...watched, ...logged]).filter(isLong)
  if (left[0]) left = without(left, [[(await dropboxReach(device, signal)) ?? now, now]]).filter(isLong)

  const iso = (time: number): string => device.zone.formatIso(Math.round(time))
  const unaccounted = left.map(([from, to]) => ({ from: iso(from), to: iso(to) }))
  for (const { from, to } of unaccounted.slice(0, check.tail))
    check.issue(
      from,
      `Nobody watched from ${from} to ${to}, and neither the device's log nor its dropbox reaches back that far.`,
    )
  return { unaccounted }
}
