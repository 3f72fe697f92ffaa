import type { Device } from '../../devices/index.ts'

/** Less than this may be the error of reading the device's clock over a slow link. */
const MIN_STEP_MS = 1000
/** While it catches up with a small correction, it runs at least this fast. */
const SLOWEST_RATE = 0.9

/** The device's clock read `from`, and was set to `to`. */
export interface ClockStep {
  from: number
  to: number
}

/** The device's clock for stamping samples. It never runs backwards, except in a step that it announces. */
export class SampleClock {
  readonly #device: Device
  readonly #onStep: (step: ClockStep) => void
  /** null until the device has told its time. */
  #last: { time: number; at: number; offsetMs: number } | null = null
  #steppedMs = 0

  constructor(device: Device, onStep: (step: ClockStep) => void) {
    this.#device = device
    this.#onStep = onStep
  }

  /** All steps so far, added up. */
  get steppedMs(): number {
    return this.#steppedMs
  }

  now(): number {
    const last = this.#last
    const at = performance.now()
    const deviceTime = Math.round(this.#device.now())
    // A step shows in the distance between the two clocks, which stays the same while this computer sleeps.
    const offsetMs = deviceTime - Date.now()
    if (this.#device.facts) this.#last = { time: deviceTime, at, offsetMs }
    if (!last) return deviceTime

    const earliest = last.time + SLOWEST_RATE * (at - last.at)
    if (Math.abs(offsetMs - last.offsetMs) < MIN_STEP_MS) {
      this.#last = { time: Math.max(deviceTime, earliest), at, offsetMs }
      return Math.round(this.#last.time)
    }
    const step = { from: Math.round(Math.max(Date.now() + last.offsetMs, earliest)), to: deviceTime }
    this.#steppedMs += step.to - step.from
    this.#onStep(step)
    return deviceTime
  }
}
