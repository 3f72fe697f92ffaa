import { type Loggable, toLogEntry } from '@droiddeck/simulator'
import type { RigDevice } from '../support/rig-device.ts'
import { benchEntry } from './lines.ts'

const LONGEST_PAUSE_MS = 50
const LINES_PER_WRITE = 50
/** When this process has been kept waiting it catches up in steps, since one large write would outrun any reader. */
const MOST_LINES_PER_WRITE = 250

/** Logs numbered lines on devices at a steady rate, until it is disposed of. logd accepts every one. */
export class SteadyLog {
  /** The number of the next line. */
  next: number
  readonly #first: number
  readonly #start = Date.now()
  readonly #linesPerSecond: number
  readonly #timer: NodeJS.Timeout
  #lastWrite: Promise<unknown> = Promise.resolve()

  constructor(
    devices: readonly RigDevice[],
    linesPerSecond: number,
    first = 0,
    lineOf: (number: number, time: number) => Loggable = benchEntry,
  ) {
    this.next = first
    this.#first = first
    this.#linesPerSecond = linesPerSecond
    const write = (): void => {
      const due = first + Math.floor(((Date.now() - this.#start) * linesPerSecond) / 1000)
      const length = Math.min(due - this.next, MOST_LINES_PER_WRITE)
      if (length <= 0) return
      const numbers = Array.from({ length }, (_, index) => this.next + index)
      const entries = numbers.map((number) => toLogEntry(lineOf(number, this.timeOf(number))))
      this.#lastWrite = Promise.all(devices.map((device) => device.log(...entries)))
      this.next += length
    }
    this.#timer = setInterval(write, Math.min(LONGEST_PAUSE_MS, (1000 * LINES_PER_WRITE) / linesPerSecond))
  }

  timeOf(number: number): number {
    return this.#start + Math.floor(((number - this.#first) * 1000) / this.#linesPerSecond)
  }

  numberAt(time: number): number {
    return this.#first + Math.floor(((time - this.#start) * this.#linesPerSecond) / 1000)
  }

  /** Resolves once logd has all the lines below `next`. */
  async stop(): Promise<void> {
    clearInterval(this.#timer)
    await this.#lastWrite
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer)
  }
}
