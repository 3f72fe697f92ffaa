// A ring's gaps as callers see them.

import type { DeviceZone } from '@droiddeck/android'
import type { Gap } from '../store/gaps.ts'
import { gapOf } from '../store/gaps.ts'
import type { GapMarker } from './markers.ts'
import type { LogRing } from './ring.ts'

interface RingInZone {
  ring: LogRing
  zone: DeviceZone
}

export function gapOfMarker(marker: GapMarker, zone: DeviceZone): Gap {
  const { reason, from, to, count, isCountExact, process, buffers } = marker
  return gapOf({
    reason,
    from: from === null ? null : zone.formatIso(from),
    to: zone.formatIso(to),
    count,
    isCountExact,
    pid: process?.pid ?? null,
    process: process?.name ?? null,
    buffers,
  })
}

/** The ring's gaps from a row on, each with its marker. */
export function gapRows({ ring, zone }: RingInZone, fromSeq: number): { gap: Gap; marker: GapMarker }[] {
  return ring.gapsFrom(fromSeq).map((marker) => ({ gap: gapOfMarker(marker, zone), marker }))
}

/** The rows from `seq` on that the ring has let go. */
export function evictedGapOf({ ring, zone }: RingInZone, seq: number): Gap | null {
  if (seq >= ring.firstSeq) return null
  // Where markers stood among the rows that have gone is not kept, so only the whole is counted without them.
  const count = Math.min(ring.firstSeq - seq, ring.evicted.count)
  const to = zone.formatIso(ring.timeAt(ring.firstSeq) ?? ring.evicted.maxTime)
  return gapOf({ reason: 'evicted', from: null, to, count })
}
