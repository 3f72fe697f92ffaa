// The sections that tell what has happened: crashes, warnings, and the time of which nothing is known.

import { bufferId } from '@droiddeck/android'
import { clip, counted } from '../../kernel/text-form.ts'
import { dropboxReach, headline, killsInUse, listWatches, lostInDropbox, scanCrashes } from '../crashes/index.ts'
import { gapRows, gapsSince, mayHideCrash, reachOf, warningsByTag } from '../logs/index.ts'
import { type Check, sharedRead } from './check.ts'
import { readCrashBuffer } from './crash-buffer.ts'
import { unlistedCrashes } from './findings.ts'
import type { Sections } from './report.ts'

/** The clocks of the device and of this computer are compared no closer than this. */
const TOLERANCE_MS = 1000
const STACK_LINES = 40

type Span = readonly [from: number, to: number]

/** Lines that were logged just before the check are still on their way. */
const arrival = sharedRead(({ log, signal }) => log.confirmed(signal))

/** The ring keeps what it has read of a log that has since failed, which must not pass for the whole. */
async function wholeLog(check: Check): Promise<void> {
  const { log, signal } = check
  await log.caughtUp(signal)
  await arrival(check)
  if (log.problem) throw log.problem
}

export async function crash(check: Check): Promise<Sections['crash']> {
  const { services, device, deviceKey, log, since, last, signal, issue } = check
  const watcher = services.crashes.watcherOf(device)
  await wholeLog(check)
  await watcher.caughtUp(signal)
  await wholeLog(check)
  const scope = { deviceKey, since, afterId: last?.crashId ?? null }
  const fromSeq = last ? log.ring.seqLoggedFrom(since) : 1
  const { bootMarkerCount } = await readCrashBuffer(log, { fromSeq, chainCount: 0 }, signal)
  const scan = await scanCrashes(services.crashes.history, log, scope, signal)
  for (const failure of watcher.failures) issue(failure.split(':')[0] ?? '', `Crashes may be missing. ${failure}`)
  if (watcher.failures.length === 0) check.mark.crashId = scan.lastId
  for (const one of scan.crashes)
    issue(one.issue ?? '', `${counted(one.count, 'crash', 'crashes')} of ${headline(one)}`, one.occurredAt)
  const unlisted = unlistedCrashes(scan)
  if (unlisted > 0)
    issue(
      'more',
      `${counted(unlisted, 'more crash', 'more crashes')}, which the crash history lists (adb_crash_history).`,
      scan.crashes.at(-1)?.occurredAt,
    )
  const killed = killsInUse(services.crashes.history, { ...scope, afterId: last?.killId ?? null }, check.package)
  const [kill] = killed.kills
  check.mark.killId = killed.lastId
  if (kill)
    issue(
      'low-memory',
      `${kill.process} was killed for low memory while in use, last at ${kill.time}.`,
      kill.occurredAt,
    )
  const lost = lostInDropbox(services.crashes.history, { ...scope, afterId: last?.dropboxId ?? null })
  check.mark.dropboxId = lost.lastId
  if (lost.tags[0])
    issue(
      'lost',
      `Dropbox has lost the contents of ${counted(lost.tags.length, 'crash', 'crashes')}, the first a ${lost.tags[0]}.`,
      lost.lastAt,
    )
  const cut = (stack: string[]): string[] =>
    stack.length <= STACK_LINES ? stack : [...stack.slice(0, STACK_LINES), `… ${stack.length - STACK_LINES} more lines`]
  return {
    ...scan,
    bootMarkers: bootMarkerCount,
    crashes: scan.crashes.map((one) => ({ ...one, stack: cut(one.stack).map((line) => clip(line, 500)) })),
  }
}

export async function logcat(check: Check): Promise<Sections['logcat']> {
  const { log, since, last, tail, signal } = check
  await wholeLog(check)
  const tags = await warningsByTag(log, last ? log.ring.seqLoggedFrom(since) : 1, signal)
  const evicted = since <= log.ring.evicted.lastLoggedAt ? log.evictedGap(1) : null
  const gaps = gapsSince(log, since, null)
  return {
    total: tags.reduce((sum, { count }) => sum + count, 0),
    byTag: tags.slice(0, tail),
    tagTotal: tags.length,
    gaps: [...(evicted ? [evicted] : []), ...gaps.slice(-tail)],
    gapTotal: gaps.length + (evicted ? 1 : 0),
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

/** The stretches of the ring's gaps in which a crash may have gone unseen. */
function gapSpans({ log }: Check): Span[] {
  return gapRows(log, 1)
    .filter(({ gap }) => gap.reason !== 'malformed' && mayHideCrash(gap))
    .map(({ marker: { seq, from, to, endedAt } }) => {
      const before = log.ring.loggedAt(seq - 1) ?? 0
      // A gap that is found late stands after the lines that followed it.
      const isTimed = from !== null && log.bootIdAt(seq) === log.bootIdAt(seq + 1)
      return [isTimed ? Math.min(before, endedAt - (to - from)) : before, endedAt]
    })
}

/** The stretches since the last patrol that the device's log still has. */
async function loggedSpans(check: Check, now: number): Promise<Span[]> {
  const { log, since, last, signal } = check
  const reach = await reachOf(log, signal)
  check.mark.logTimes = [...reach]
  const buffers = last?.logTimes.map(([buffer]) => buffer) ?? []
  // Crashes and ANRs are in these two, and they wrap far later than main.
  const telling = buffers.includes(bufferId('system'))
    ? buffers.filter((buffer) => buffer === bufferId('system') || buffer === bufferId('crash'))
    : buffers
  // A buffer that starts after the last patrol has wrapped or been cleared, or the device has rebooted.
  const starts = telling.map((buffer) => reach.get(buffer) ?? now)
  return without([[Math.max(since, ...starts), now]], gapSpans(check))
}

/** A stretch is accounted for if a DroidDeck watched it, or the device's log or its dropbox still reaches back over it. */
export async function coverage(own: Check): Promise<Sections['coverage']> {
  const check = own.elsewhere ? { ...own, last: own.elsewhere, since: own.elsewhere.at } : own
  const { services, device, deviceKey, since, clockOffsetMs, last, signal } = check
  await wholeLog(check)
  const now = Date.now()
  const logged = await loggedSpans(check, now)
  if (!last) return { unaccounted: [] }

  const watched = listWatches(services.store, { deviceKey, simulated: device.simulated, since }).map(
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
    check.issue(
      iso(from),
      `Nobody watched from ${iso(from)} to ${iso(to)}, and neither the device's log nor its dropbox reaches back that far.`,
      to,
    )
  if (left.length > check.tail)
    check.issue('more', `In all, ${left.length} stretches are not accounted for.`, left.at(-1)?.[1])
  return { unaccounted }
}
