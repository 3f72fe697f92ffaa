// The sections that tell what has happened: crashes, warnings, and the time of which nothing is known.

import { setTimeout as sleep } from 'node:timers/promises'
import { bufferId } from '@droiddeck/android'
import { clip, counted } from '../../kernel/text-form.ts'
import { headline, killsInUse, listWatches, scanCrashes, surveyDropbox } from '../crashes/service.ts'
import { gapsSince, reachOf, warningsByTag } from '../logs/service.ts'
import { type Check, sharedRead } from './check.ts'
import type { Sections } from './report.ts'

/** The clocks of the device and of this computer are compared no closer than this. */
const TOLERANCE_MS = 1000
const ARRIVAL_MS = 150
const STACK_LINES = 40

type Span = readonly [from: number, to: number]

/** The ring keeps what it has read of a log that has since failed, which must not pass for the whole. */
async function wholeLog({ log, signal }: Check): Promise<void> {
  await log.caughtUp(signal)
  if (log.problem) throw log.problem
}

/** Lines that were logged just before the check are still on their way. */
const arrival = sharedRead(({ signal }) => sleep(ARRIVAL_MS, null, { signal }))

const dropbox = sharedRead(({ device, signal }) => surveyDropbox(device, signal))

export async function crash(check: Check): Promise<Sections['crash']> {
  const { services, device, deviceKey, log, since, last, signal, issue } = check
  const watcher = services.crashes.watcherOf(device)
  await arrival(check)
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
  if (unlisted > 0)
    issue(
      'more',
      `${counted(unlisted, 'more crash', 'more crashes')}, which the crash history lists (adb_crash_history).`,
    )
  const killed = killsInUse(services.crashes.history, { ...scope, afterId: last?.killId ?? null }, check.package)
  const [kill] = killed.kills
  check.mark.killId = killed.lastId
  if (kill) issue('low-memory', `${kill.process} was killed for low memory while in use, last at ${kill.time}.`)
  const [lost, ...alsoLost] = (await dropbox(check).catch(() => null))?.lost.filter(({ time }) => time >= since) ?? []
  if (lost)
    issue(
      'lost',
      `Dropbox has lost the contents of ${counted(alsoLost.length + 1, 'crash', 'crashes')}, the first a ${lost.tag}.`,
    )
  const cut = (stack: string[]): string[] =>
    stack.length <= STACK_LINES ? stack : [...stack.slice(0, STACK_LINES), `… ${stack.length - STACK_LINES} more lines`]
  return {
    ...scan,
    crashes: scan.crashes.map((one) => ({ ...one, stack: cut(one.stack).map((line) => clip(line, 500)) })),
  }
}

export async function logcat(check: Check): Promise<Sections['logcat']> {
  const { log, since, last, tail, signal } = check
  await arrival(check)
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
  const [now, reach] = [device.now(), await reachOf(log, signal)]
  check.mark.logTimes = [...reach].map(([buffer, { to }]) => [buffer, to])
  if (!last) return { unaccounted: [] }

  const onDevice = (iso: string | null): number => (iso === null ? now : Date.parse(iso) + now - Date.now())
  const watched = listWatches(services.store, { deviceKey, simulated: device.simulated, since: last.at }).map(
    ({ from, to }): Span => [onDevice(from), onDevice(to)],
  )
  // Crashes and ANRs are in these two, and they wrap far later than main.
  const telling = last.logTimes.filter(([buffer]) => buffer === bufferId('system') || buffer === bufferId('crash'))
  const hadSystem = telling.some(([buffer]) => buffer === bufferId('system'))
  // A buffer that has lost the entry which was its latest at the last patrol has wrapped, or has been cleared.
  const starts = (hadSystem ? telling : last.logTimes).map(([buffer, latest]) => {
    const from = reach.get(buffer)?.from ?? now
    return from <= latest ? since : from
  })
  const lost = gapsSince(log, since, null)
    .filter(({ reason }) => reason !== 'malformed')
    .map(({ from, to }): Span => [from ? Date.parse(from) : since, to ? Date.parse(to) : now])
  const logged = without([[Math.max(since, ...starts), now]], lost)
  const isLong = ([from, to]: Span): boolean => to - from > TOLERANCE_MS
  let left = without([[since, now]], [...watched, ...logged]).filter(isLong)
  if (left[0]) left = without(left, [[(await dropbox(check)).reach ?? now, now]]).filter(isLong)

  const iso = (time: number): string => device.zone.formatIso(Math.round(time))
  const unaccounted = left.map(([from, to]) => ({ from: iso(from), to: iso(to) }))
  for (const { from, to } of unaccounted.slice(0, check.tail))
    check.issue(
      from,
      `Nobody watched from ${from} to ${to}, and neither the device's log nor its dropbox reaches back that far.`,
    )
  return { unaccounted }
}
