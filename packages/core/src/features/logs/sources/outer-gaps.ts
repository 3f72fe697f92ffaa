// The gaps of a device's log that are no rows, since they lie before its first or after its last.

import { type Gap, gapOf } from '../store/gaps.ts'
import type { RingLog } from './ring-log.ts'

export function gapSinceLastEntry({ ring, zone }: Pick<RingLog, 'ring' | 'zone'>): Gap {
  const lastTime = ring.lastStamp()
  return gapOf({ reason: 'disconnected', from: lastTime === null ? null : zone.formatIso(lastTime), to: null })
}

export function gapBeforeCaptureOf(
  { wholeFrom, zone }: Pick<RingLog, 'wholeFrom' | 'zone'>,
  since: number,
  firstStamp: number | null = null,
): Gap | null {
  const start = wholeFrom ?? firstStamp
  if (start === null || since >= start) return null
  return gapOf({ reason: 'before-capture', from: zone.formatIso(Math.max(0, since)), to: zone.formatIso(start) })
}
