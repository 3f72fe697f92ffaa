import { syncBuiltinESMExports } from 'node:module'
import timers from 'node:timers/promises'
import { onTestFinished, vi } from 'vitest'

const STEP_MS = 5
/** Code may take a `performance.now()` of 0 for "never". */
const UPTIME_MS = 60_000

/** `setTimeout` of node:timers/promises, which Vitest's fake timers leave alone. */
function fakeSleep(ms, value, { signal } = {}) {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted()
    const finish = () => {
      clearTimeout(timer)
      signal?.removeEventListener('abort', finish)
      if (signal?.aborted) reject(signal.reason)
      else resolve(value)
    }
    const timer = setTimeout(finish, ms)
    signal?.addEventListener('abort', finish)
  })
}

/**
 * Runs the clocks and timers of core and of the simulator about five times as fast, until the test ends. They move one
 * step at each turn of the event loop at most, so a busy machine slows them down along with the work.
 */
export function fastTime() {
  const ticker = setInterval(() => vi.advanceTimersByTime(STEP_MS), 1)
  const realSleep = timers.setTimeout
  vi.useFakeTimers({ now: Date.now() - UPTIME_MS, toFake: ['Date', 'performance', 'setTimeout', 'clearTimeout'] })
  vi.advanceTimersByTime(UPTIME_MS)
  timers.setTimeout = fakeSleep
  syncBuiltinESMExports()
  onTestFinished(() => {
    clearInterval(ticker)
    vi.useRealTimers()
    timers.setTimeout = realSleep
    syncBuiltinESMExports()
  })
}
