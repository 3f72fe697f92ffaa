// When, on this computer's clock, a crash happened of which only dropbox or exit-info tells. Their stamps may be of
// any boot and any setting of the clock. What is certain is that a new record was written since the last read.
import { commands, parseUptimeMs } from '@droiddeck/android'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { CrashReport } from '../history/crash-row.ts'
import { KEPT_CLOCK_MS } from '../history/identity.ts'
import { lastWatchedBefore } from '../history/watches.ts'
import { messages } from '../messages.ts'
import type { CatchUp } from './catch-up.ts'

/** Dropbox cuts its stamps to the second, and the two clocks are compared no closer than that. */
const TOLERANCE_MS = 2000
const CUT_MS = 999
/** Android may add a record long after the crash, as it does a tombstone at the next boot. */
const LATEST_RECORD_MS = 7 * 86_400_000

interface RecordRead {
  deviceKey: number
  source: 'dropbox' | 'exit'
  bootId: string | null
  readAt: number
  /** The device's clock less this computer's. */
  clockOffsetMs: number
}

/** Dropbox lists its entries in the order in which they were added, whatever their stamps. */
export interface ListPosition {
  /** Among the `count` new ones. */
  index: number
  count: number
  /** Among those of its second. */
  inSecond: number
  /** It was added before Android last finished booting. */
  precedesBoot: boolean
}

const ALONE: ListPosition = { index: 0, count: 1, inSecond: 0, precedesBoot: false }

export type Dated = Required<Pick<CrashReport, 'occurredAt' | 'bootId' | 'lastReadAt'>>

async function readBootTime({ run }: CatchUp): Promise<number> {
  const uptimeMs = parseUptimeMs(await run(commands.uptimeAndMemory))
  if (uptimeMs === null) throw new DroidDeckError('APP_FAILED', messages.noUptime())
  return Math.round(Date.now() - uptimeMs)
}

/** One read of one source. */
export class RecordDating {
  readonly #catchUp: CatchUp
  readonly #read: RecordRead
  readonly #last: RecordRead | null
  /** null where every new record is of this boot, or the clock tells the boots apart. */
  readonly #bootedAt: number | null

  private constructor(catchUp: CatchUp, read: RecordRead, last: RecordRead | null, bootedAt: number | null) {
    this.#catchUp = catchUp
    this.#read = read
    this.#last = last
    this.#bootedAt = bootedAt
  }

  /** Call it before the source is read. */
  static async start(catchUp: CatchUp, source: RecordRead['source']): Promise<RecordDating> {
    const { device, deviceKey, logStore, history } = catchUp
    const readAt = Date.now()
    const clockOffsetMs = Math.round(device.now() - readAt)
    const { bootId } = await logStore.status(catchUp.source)
    const read = { deviceKey, source, bootId, readAt, clockOffsetMs }
    const [last = null] = history.store.all<RecordRead>(
      'SELECT * FROM recordReads WHERE deviceKey = :deviceKey AND source = :source',
      { deviceKey, source },
    )
    const needsBootTime = last ? last.bootId !== read.bootId : Math.abs(clockOffsetMs) > KEPT_CLOCK_MS
    const bootedAt = needsBootTime ? Math.max(await readBootTime(catchUp), last?.readAt ?? 0) : null
    return new RecordDating(catchUp, read, last, bootedAt)
  }

  /** Call it once all that the source held is stored. */
  finish(): void {
    this.#catchUp.history.store.run(
      'INSERT OR REPLACE INTO recordReads VALUES (:deviceKey, :source, :bootId, :readAt, :clockOffsetMs)',
      { ...this.#read },
    )
  }

  async date(stamp: number, position: ListPosition = ALONE): Promise<Dated> {
    const lastReadAt = this.#last?.readAt ?? 0
    const inThisBoot = await this.#inThisBoot(stamp, position)
    const estimate = inThisBoot ?? this.#beforeThisBoot(stamp) ?? this.#withoutStamp(position)
    // What was cut from the stamp may have put it before the last read.
    const uncut = Math.max(estimate, Math.min(lastReadAt, estimate + CUT_MS)) + position.inSecond
    const isBootKnown = inThisBoot !== null && this.#last?.bootId === this.#read.bootId
    return { occurredAt: Math.min(uncut, Date.now()), bootId: isBootKnown ? this.#read.bootId : null, lastReadAt }
  }

  async #inThisBoot(stamp: number, { precedesBoot }: ListPosition): Promise<number | null> {
    const from = this.#bootedAt ?? this.#last?.readAt ?? Number.NEGATIVE_INFINITY
    const isPossible = (time: number): boolean => time >= from - TOLERANCE_MS && time <= Date.now() + TOLERANCE_MS
    const { clockOffsetMs } = this.#read
    if (this.#bootedAt === null) {
      const offsets = [clockOffsetMs, this.#last?.clockOffsetMs ?? clockOffsetMs]
      return offsets.map((offset) => stamp - offset).find(isPossible) ?? null
    }
    const time = stamp - clockOffsetMs
    if (!isPossible(time)) return null
    const mayRepeatStamps = Math.abs(clockOffsetMs) > KEPT_CLOCK_MS
    return mayRepeatStamps && (precedesBoot || (await this.#wouldBeLogged(time))) ? null : time
  }

  /** Also for a record of this boot that Android added late. */
  #beforeThisBoot(stamp: number): number | null {
    const { clockOffsetMs } = this.#last ?? this.#read
    const time = stamp - clockOffsetMs
    if (time > (this.#bootedAt ?? Date.now())) return null
    if (!this.#last) return time
    const isSameClock = Math.abs(clockOffsetMs - this.#read.clockOffsetMs) < TOLERANCE_MS
    return time >= this.#last.readAt - (isSameClock ? LATEST_RECORD_MS : TOLERANCE_MS) ? time : null
  }

  /** The earliest that it can have been, so that it regresses no issue that may have been resolved after it. */
  #withoutStamp({ index, count }: ListPosition): number {
    const { history, deviceKey } = this.#catchUp
    if (!this.#last) return (this.#bootedAt ?? this.#read.readAt) - count + index
    const watchedUntil = this.#bootedAt === null ? null : lastWatchedBefore(history.store, deviceKey, this.#bootedAt)
    return Math.max(this.#last.readAt, watchedUntil ?? 0) + index
  }

  /** Whether this boot's log is whole at that time, so that a crash which it lacks is another boot's. */
  async #wouldBeLogged(time: number): Promise<boolean> {
    const { logStore, source, readsCrashBuffers } = this.#catchUp
    if (!readsCrashBuffers) return false
    const { bootFirstSeq } = await logStore.status(source)
    const [first] = await logStore.locate(source, [{ seq: bootFirstSeq }], this.#catchUp.signal)
    const gaps = await logStore.gaps(source, { loggedFrom: time, mayHideCrash: true })
    return (
      (first?.loggedAt ?? Number.POSITIVE_INFINITY) <= time + CUT_MS && gaps.every(({ reason }) => reason === 'reboot')
    )
  }
}
