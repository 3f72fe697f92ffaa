import type { DeviceZone } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'

/** A tool's `since` or `until`, in this zone unless it has an offset. undefined if it was not given. */
export function timeArgument(
  field: string,
  value: string | undefined,
  clock: { zone: DeviceZone; now(): number },
): number | undefined {
  const time = value === undefined ? undefined : clock.zone.parse(value, clock.now())
  if (time !== null) return time
  throw new DroidDeckError('ARGS_INVALID', `${field}: expected MM-DD hh:mm:ss.fff or an ISO time, not "${value}".`)
}
