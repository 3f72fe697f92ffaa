import { DeviceZone } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'

const DAY_MS = 86_400_000
const UNITS: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: DAY_MS }

export interface Clock {
  zone: DeviceZone
  now(): number
}

export interface TimeArguments {
  since?: string | undefined
  until?: string | undefined
}

export interface TimeRange {
  since: number | undefined
  until: number | undefined
}

export function localClock(): Clock {
  return { zone: new DeviceZone(Intl.DateTimeFormat().resolvedOptions().timeZone, 0), now: Date.now }
}

/** A tool's `since` or `until`: a time in this zone unless it has an offset, or an age. undefined if it was not given. */
export function timeArgument(field: string, value: string | undefined, clock: Clock): number | undefined {
  if (value === undefined) return undefined
  const [, count, unit = ''] = /^(\d{1,6})([smhd])$/.exec(value.trim()) ?? []
  const time = count ? clock.now() - Number(count) * (UNITS[unit] ?? 0) : clock.zone.parse(value, clock.now())
  if (time !== null) return time
  throw new DroidDeckError('ARGS_INVALID', messages.badTime({ field, value }))
}

/** At 03:15, "03:10" to "03:20" ends in five minutes, though the latest 03:20 was yesterday's. */
export function timeRange(given: TimeArguments, clock: Clock): TimeRange {
  const since = timeArgument('since', given.since, clock)
  const until = timeArgument('until', given.until, clock)
  if (since === undefined || until === undefined || since <= until) return { since, until }
  const next = clock.zone.nextTimeOfDay(given.until ?? '', since)
  if (next === null) throw new DroidDeckError('ARGS_INVALID', messages.sinceAfterUntil())
  return { since, until: next }
}
