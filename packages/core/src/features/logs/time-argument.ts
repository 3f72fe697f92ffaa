import type { DeviceZone } from '@droiddeck/android'
import { DroidDeckError } from '../../kernel/error.ts'
import { messages } from './messages.ts'

/** A tool's `since` or `until`, in this zone unless it has an offset. undefined if it was not given. */
export function timeArgument(
  field: string,
  value: string | undefined,
  clock: { zone: DeviceZone; now(): number },
): number | undefined {
  if (value === undefined) return undefined
  const time = clock.zone.parse(value, clock.now())
  if (time !== null) return time
  throw new DroidDeckError('ARGS_INVALID', messages.badTime({ field, value }))
}
