import { appendFileSync } from 'node:fs'
import { encodeEntry } from '@droiddeck/android'
import type { RigDevice } from '../support/rig-device.ts'
import { benchEntry } from './lines.ts'

const WRITE_EVERY_MS = 50

/** Logs numbered lines on devices at a steady rate, until it is disposed of. */
export class SteadyLog {
  /** The number of the next line. */
  next: number
  readonly #first: number
  readonly #start = Date.now()
  readonly #linesPerSecond: number
  readonly #timer: NodeJS.Timeout

  constructor(devices: readonly RigDevice[], linesPerSecond: number, first = 0) {
    this.next = first
    this.#first = first
    this.#linesPerSecond = linesPerSecond
    this.#timer = setInterval(() => {
      const due = first + Math.floor(((Date.now() - this.#start) * linesPerSecond) / 1000)
      const numbers = Array.from({ length: due - this.next }, (_, index) => this.next + index)
      const bytes = Buffer.concat(numbers.map((number) => encodeEntry(benchEntry(number, this.timeOf(number)))))
      for (const { logFile } of devices) appendFileSync(logFile, bytes)
      this.next = due
    }, WRITE_EVERY_MS)
  }

  timeOf(number: number): number {
    return this.#start + Math.floor(((number - this.#first) * 1000) / this.#linesPerSecond)
  }

  [Symbol.dispose](): void {
    clearInterval(this.#timer)
  }
}
