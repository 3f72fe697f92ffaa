// The times that Logcat, the Profiler and the timeline have in common, on the device's clock.

import { createStore } from '../../ui/state/store.ts'
import type { TimeRange } from '../../ui/time-axis/time-axis.ts'

/** A stretch or a moment that was chosen on the timeline, or typed. A new object is a new choice, even of the same time. */
export interface ChosenTime extends TimeRange {
  device: string
  /** The time as it was understood, if it was typed. */
  label?: string
  /** The list's rows in that time, from `line` to before `endKey`, or null for a mark that has its own line. */
  rows: { line: string; firstKey: number | string; endKey: number | string; isLacking: boolean } | null
}

const cursor = createStore<number | null>(null)

export const { use: useSharedCursor, set: setSharedCursor } = cursor
export const { use: useChosenTime, set: setChosenTime } = createStore<ChosenTime | null>(null)

/** The pointer may be over another view by now, which has set its own. */
export function withdrawSharedCursor(own: number): void {
  if (cursor.get() === own) cursor.set(null)
}
