// A ring's gaps as callers see them.

import type { DeviceZone } from '@droiddeck/android'
import type { Gap } from '../store/gaps.ts'
import { gapOf } from '../store/gaps.ts'
import type { GapMarker } from './markers.ts'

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
