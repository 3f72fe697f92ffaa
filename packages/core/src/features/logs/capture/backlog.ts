import { type EntryBatch, LOG_BUFFERS } from '@droiddeck/android'

/** logd's smallest buffer holds 64 KiB (logd/LogSize.h), so one that held less than this cannot have wrapped. */
const WRAP_SUSPICION_BYTES = 32 * 1024

/** How far back the first read reached. The crash buffer may hold days while main holds a minute. */
export class Backlog {
  readonly #bytes = new Float64Array(LOG_BUFFERS.length)
  readonly #firstTimes = new Float64Array(LOG_BUFFERS.length)
  readonly #storedWholeFrom: number | null

  /** A log that goes on from a history keeps what its first read found. */
  constructor(storedWholeFrom: number | null = null) {
    this.#storedWholeFrom = storedWholeFrom
  }

  note({ buffers, starts, times }: EntryBatch, start: number, end: number): void {
    for (let index = start; index < end; index++) {
      const buffer = buffers[index] ?? 0
      const bytes = this.#bytes[buffer] ?? 0
      if (bytes > WRAP_SUSPICION_BYTES) continue
      if (bytes === 0) this.#firstTimes[buffer] = times[index] ?? 0
      this.#bytes[buffer] = bytes + (starts[index + 1] ?? 0) - (starts[index] ?? 0)
    }
  }

  /** For a buffer of which logd says that it has lost nothing. */
  noteWhole(buffer: number): void {
    this.#bytes[buffer] = 0
  }

  /** The time before which the device may have overwritten lines; null if no buffer was full enough for that. */
  get wholeFrom(): number | null {
    const starts = this.#firstTimes.filter((_, buffer) => (this.#bytes[buffer] ?? 0) > WRAP_SUSPICION_BYTES)
    return starts.length > 0 ? Math.max(...starts) : this.#storedWholeFrom
  }
}
