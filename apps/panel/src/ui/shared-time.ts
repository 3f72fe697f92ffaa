// The times that Logcat, the Profiler and the timeline have in common, on the device's clock.
import { useSyncExternalStore } from 'react'
import type { TimeRange } from './charts/time-axis.ts'

/** A stretch or a moment that was chosen on the timeline. A new object is a new wish. */
export interface Focus extends TimeRange {
  device: string
  /** The row at its start. */
  seq: number | null
}

function shared<Value>(): { use(): Value | null; set(next: Value | null): void; withdraw(own: Value): void } {
  let value: Value | null = null
  const listeners = new Set<() => void>()
  const subscribe = (listener: () => void): (() => void) => {
    listeners.add(listener)
    return () => listeners.delete(listener)
  }
  const set = (next: Value | null): void => {
    value = next
    for (const listener of listeners) listener()
  }
  return {
    use: function useShared() {
      return useSyncExternalStore(subscribe, () => value)
    },
    set,
    // The pointer may be over another view by now, which has set its own.
    withdraw: (own) => void (value === own && set(null)),
  }
}

export const { use: useSharedCursor, set: setSharedCursor, withdraw: withdrawSharedCursor } = shared<number>()
export const { use: useFocus, set: setFocus } = shared<Focus>()
