import { numberOf } from '../bench/lines.ts'
import type { SteadyLog } from '../bench/steady-log.ts'
import type { Running } from '../support/droiddeck.ts'

/** Reads one device's log as an agent would, by cursor, and holds what it is given against what was written. */
export class LineAudit {
  /** The number of the first line that is not accounted for. */
  next = 0
  read = 0
  repeated = 0
  readonly #serial: string
  readonly #written: SteadyLog
  readonly #missing: number[] = []
  readonly #gaps: [from: number, to: number][] = []
  #place: { server: Running; cursor: string } | null = null

  constructor(serial: string, written: SteadyLog) {
    this.#serial = serial
    this.#written = written
  }

  async readOn(server: Running): Promise<void> {
    // A cursor ends with its process. The next one is asked for the time since the last line, which it may give again.
    const cursor = this.#place?.server === server ? this.#place.cursor : undefined
    const since = cursor ? undefined : new Date(this.#written.timeOf(this.next)).toISOString()
    const request = { serial: this.#serial, keyword: 'line#', tail: 20_000, cursor, since }
    const { entries, gaps, nextCursor } = await server.api.logs.read.mutate(request)
    // An open gap says nothing of the past, and one without a start could excuse anything.
    for (const { from, to } of gaps) if (from && to) this.#gaps.push([Date.parse(from), Date.parse(to)])
    if (since && entries.length === 0) return
    this.#place = { server, cursor: nextCursor }
    for (const number of entries.map(({ message }) => numberOf(message))) {
      if (number < this.next) this.repeated++
      else this.read++
      for (; this.next < number; this.next++) this.#missing.push(this.next)
      this.next = Math.max(this.next, number + 1)
    }
  }

  /** The lines that never came, by whether a reported gap spans their time. */
  get missing(): { inGaps: number; unreported: number[] } {
    const unreported = this.#missing.filter((number) => {
      const time = this.#written.timeOf(number)
      return !this.#gaps.some(([from, to]) => from <= time && time <= to)
    })
    return { inGaps: this.#missing.length - unreported.length, unreported }
  }
}
