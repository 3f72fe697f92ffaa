import type { CrashService } from '../crashes/index.ts'
import type { Marker, Profile, TimeRange } from './profile.ts'

/** A crash's own stamp is the more exact time, unless it is this far off, and so from before a clock was set. */
const SAME_CLOCK_MS = 1000

/** Whose crashes to mark, and when. */
export interface CrashScope {
  deviceKey: number
  package: string
  range: TimeRange
  /**
   * How far the profile's times are ahead of this computer's clock. Crashes are found by that clock, since a device's
   * stamps can repeat from boot to boot. null finds them by their stamps.
   */
  aheadMs: number | null
}

/** Crashes are looked up as they are shown, since one may be found long after it happened. */
export function withCrashes(profile: Profile, crashes: CrashService, scope: CrashScope): Profile {
  const { deviceKey, package: name, range, aheadMs } = scope
  const found =
    aheadMs === null
      ? crashes.between(deviceKey, name, range.from, range.to)
      : crashes.occurredBetween(deviceKey, name, range.from - aheadMs, range.to - aheadMs)
  const markers = found.map(({ time: stamp, occurredAt, title, id, issue }): Marker => {
    const byOwnClock = aheadMs === null ? stamp : occurredAt + aheadMs
    const time = Math.abs(stamp - byOwnClock) < SAME_CLOCK_MS ? stamp : byOwnClock
    return { time, kind: 'crash', label: String(title), crash: { id, issue } }
  })
  return { ...profile, markers: [...profile.markers, ...markers].sort((a, b) => a.time - b.time) }
}
