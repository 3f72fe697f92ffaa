// A file's log has a full time for each row, which is its wall clock read as UTC. The file itself may tell less.
import { DeviceZone, parseUtcOffset, type StampForm, stampInForm } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import { type TimeArguments, type TimeRange, timeRange } from '../../logs/index.ts'
import { messages } from '../messages.ts'

const HAS_OFFSET = /:\d\d([.,]\d+)? ?(Z|[+-]\d\d:?\d\d)$/
const YEAR = /^\d{4}-/
const HAS_DATE = /^\d+-\d\d/

export class FileTimes {
  readonly #form: StampForm
  readonly #lastStamp: number

  constructor(form: StampForm, lastStamp: number) {
    this.#form = form
    this.#lastStamp = lastStamp
  }

  get hasTimeOfDay(): boolean {
    return this.#form.kind !== 'none' && this.#form.kind !== 'uptime'
  }

  /** No more than the file says. */
  written(iso: string): string | null {
    return stampInForm(iso, this.#form)
  }

  /** `03:10` and `5m` count back from the file's end. */
  range({ since, until }: TimeArguments): TimeRange {
    const offsetMinutes = parseUtcOffset(this.#form.offset ?? '')
    const offsetMs = offsetMinutes * 60_000
    const clock = { zone: new DeviceZone(null, offsetMinutes), now: () => this.#lastStamp - offsetMs }
    const range = timeRange({ since: this.#fitted('since', since), until: this.#fitted('until', until) }, clock)
    const onWallClock = (time: number | undefined): number | undefined => (time === undefined ? time : time + offsetMs)
    return { since: onWallClock(range.since), until: onWallClock(range.until) }
  }

  #fitted(field: string, given: string | undefined): string | undefined {
    if (given === undefined) return undefined
    const { kind, offset } = this.#form
    const text = given.trim()
    if (!this.hasTimeOfDay) throw new DroidDeckError('ARGS_INVALID', messages.fileHasNoTimes({ field }))
    if (kind === 'clock' && HAS_DATE.test(text))
      throw new DroidDeckError('ARGS_INVALID', messages.fileHasNoDates({ field }))
    if (kind !== 'epoch' && offset === null && HAS_OFFSET.test(text))
      throw new DroidDeckError('ARGS_INVALID', messages.fileHasNoZone({ field }))
    // The log's year is a guess where the file has none.
    return kind === 'date' ? text.replace(YEAR, '') : text
  }
}
