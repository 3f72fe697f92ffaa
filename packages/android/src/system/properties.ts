import { parseUtcOffset } from '../log/time.ts'

/**
 * Reads the output of `getprop`. A property with an empty value is left out, since Android treats it as unset.
 * Of two lines with one name, the first counts.
 */
export function parseProperties(text: string): ReadonlyMap<string, string> {
  const pairs = [...text.matchAll(/^\[([^\]\s]+)\]: \[(.+)\]\r?$/gm)]
  return new Map(pairs.reverse().map(([, name = '', value = '']) => [name, value]))
}

/** Reads the output of `commands.clock`. Older toybox has no `%N`, so the middle of the second stands in. */
export function parseClock(text: string): { time: number; errorMs: number; offsetMinutes: number } | null {
  const [, seconds, fraction, offset = ''] = /^(\d{1,11})(?!\d)\.?(\d*)[^,\n]*,?(.*)/.exec(text.trim()) ?? []
  if (!seconds) return null
  return {
    time: Number(`${seconds}.${fraction || 5}`) * 1000,
    errorMs: fraction ? 0 : 500,
    offsetMinutes: parseUtcOffset(offset),
  }
}
