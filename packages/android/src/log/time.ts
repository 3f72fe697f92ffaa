const MINUTE = 60_000
/** No zone changes its offset except on a quarter of an hour. */
const OFFSET_STEP = 15 * MINUTE

const TIME =
  /^(?:(?<year>\d{4})-)?(?<month>\d\d)-(?<day>\d\d)(?:[T ](?<clock>\d\d:\d\d)(?::(?<second>\d\d)(?:[.,](?<fraction>\d{1,9}))?)?)? ?(?<offset>Z|[+-]\d\d:?\d\d)?$/

const TIME_OF_DAY = /^(?<hour>\d\d?)(?<rest>:\d\d(?::\d\d(?:[.,]\d{1,9})?)? ?(?:Z|[+-]\d\d:?\d\d)?)$/
const DAY = 24 * 60 * MINUTE

/** Minutes east of UTC in text that ends like `+0800`, `-03:30`, `Z` or `GMT`. */
export function parseUtcOffset(text: string): number {
  const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):?(\d\d)(?::\d\d)?$/.exec(text) ?? []
  return (sign === '-' ? -1 : 1) * (Number(hours) * 60 + Number(minutes))
}

function offsetFormat(timeZone: string): Intl.DateTimeFormat | null {
  try {
    return new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' })
  } catch {
    // Swallows the RangeError for a zone that this runtime does not know.
    return null
  }
}

/** A device's time zone. Its name gives the offset on any date; without a usable one, today's offset stands for all. */
export class DeviceZone {
  readonly name: string | null
  /** From UTC. It counts only where the name is not known. */
  readonly offsetMinutes: number
  readonly #format: Intl.DateTimeFormat | null
  readonly #offsets = new Map<number, number>()
  #lastSecond = { second: Number.NaN, text: '' }

  constructor(name: string | null, offsetMinutes: number) {
    this.#format = name && name !== 'UTC' ? offsetFormat(name) : null
    this.offsetMinutes = name === 'UTC' ? 0 : offsetMinutes
    this.name = name
  }

  #offsetAt(time: number): number {
    if (!this.#format) return this.offsetMinutes
    const step = Math.floor(time / OFFSET_STEP)
    const offset = this.#offsets.get(step) ?? parseUtcOffset(this.#format.format(time))
    this.#offsets.set(step, offset)
    return offset
  }

  /** `2026-12-31 23:59:58.123` on the device's wall clock. */
  formatLocal(time: number): string {
    const second = Math.floor(time / 1000)
    if (second !== this.#lastSecond.second) {
      const iso = new Date(second * 1000 + this.#offsetAt(time) * MINUTE).toISOString()
      this.#lastSecond = { second, text: `${iso.slice(0, 10)} ${iso.slice(11, 20)}` }
    }
    return this.#lastSecond.text + String(Math.floor(time - second * 1000)).padStart(3, '0')
  }

  /** `2026-12-31T23:59:58.123+08:00`: the device's wall clock, and unambiguous. */
  formatIso(time: number): string {
    const offset = this.#offsetAt(time)
    const hours = Math.floor(Math.abs(offset) / 60)
    const minutes = Math.abs(offset) % 60
    const suffix = `${offset < 0 ? '-' : '+'}${String(hours).padStart(2, '0')}:${String(minutes).padStart(2, '0')}`
    return this.formatLocal(time).replace(' ', 'T') + suffix
  }

  /** When it is this time of day, on the days around `near`, the earliest first. None for any other text. */
  #timesOfDay(text: string, near: number): number[] {
    const { hour, rest } = TIME_OF_DAY.exec(text.trim())?.groups ?? {}
    if (!hour) return []
    return [-2, -1, 0, 1, 2].flatMap((days) => {
      const date = new Date(near + days * DAY).toISOString().slice(0, 10)
      return this.parse(`${date} ${hour.padStart(2, '0')}${rest}`, near) ?? []
    })
  }

  /** The first time from `from` on at which it is `hh:mm:ss.fff`. null for any other text. */
  nextTimeOfDay(text: string, from: number): number | null {
    return this.#timesOfDay(text, from).find((time) => time >= from) ?? null
  }

  /**
   * Reads `MM-DD hh:mm:ss.fff` or ISO 8601, in this zone unless the text has an offset; null if it is neither.
   * A date without a year is the one nearest to `now`, so 12-31 still means yesterday on New Year's Day.
   * A time without a date is the latest that is not after `now`.
   */
  parse(text: string, now: number): number | null {
    const parts = TIME.exec(text.trim())?.groups
    if (!parts) return this.#timesOfDay(text, now).findLast((time) => time <= now) ?? null
    const { month, day, clock = '00:00', second = '00', fraction = '' } = parts
    const thisYear = new Date(now).getUTCFullYear()
    const times = (parts.year ? [parts.year] : [thisYear - 1, thisYear, thisYear + 1]).flatMap((year) => {
      const iso = `${year}-${month}-${day}T${clock}:${second}.${fraction.padEnd(3, '0').slice(0, 3)}Z`
      const wall = Date.parse(iso)
      // Date.parse turns 02-30 into a day in March.
      if (Number.isNaN(wall) || new Date(wall).toISOString() !== iso) return []
      const offset = parts.offset ? parseUtcOffset(parts.offset) : this.#offsetAt(wall - this.#offsetAt(wall) * MINUTE)
      return [wall - offset * MINUTE]
    })
    return times.sort((a, b) => Math.abs(a - now) - Math.abs(b - now))[0] ?? null
  }
}
