import { DeviceZone } from '@droiddeck/android'
import { Changes } from '../../../kernel/async/changes.ts'
import type { LogHistory } from '../history/log-history.ts'
import { LogRing } from '../ring/ring.ts'
import type { Gap } from '../store/gaps.ts'
import { gapBeforeCaptureOf, gapSinceLastEntry } from './outer-gaps.ts'
import type { RingLog } from './ring-log.ts'

/** The log of a device that is gone, as it was stored. It needs no device, and never grows. */
export class StoredLog implements RingLog {
  readonly history: LogHistory
  readonly ring: LogRing
  readonly zone: DeviceZone
  readonly changes = new Changes()
  readonly state = 'paused'
  readonly problem = null
  readonly notStored = null
  readonly timesLive = 0
  isClosed = false
  /** The device's clock less this computer's, when the last row was logged. */
  readonly #clockOffsetMs: number
  readonly #openGap: Gap

  constructor(history: LogHistory) {
    const { name, offsetMinutes } = history.facts.zone
    this.history = history
    this.ring = new LogRing({ maxEntries: 0, maxBytes: 0 }, { history, writer: null })
    this.zone = new DeviceZone(name, offsetMinutes)
    const [last] = this.ring.entriesBackTo(this.bootFirstSeq).take(1)
    this.#clockOffsetMs = last ? last.time - (this.ring.loggedAt(last.seq) ?? last.time) : 0
    this.#openGap = gapSinceLastEntry(this)
  }

  get clearedSeq(): number {
    return this.history.state.clearedSeq
  }

  get wholeFrom(): number | null {
    return this.history.state.wholeFrom
  }

  get bootFirstSeq(): number {
    return this.history.state.boots.at(-1)?.firstSeq ?? 1
  }

  get sessionFirstSeq(): number {
    return this.bootFirstSeq
  }

  bootIdAt(seq: number): string | null {
    return this.history.state.boots.findLast(({ firstSeq }) => firstSeq <= seq)?.id ?? null
  }

  /** Its clock is taken to have run on. */
  now(): number {
    return Date.now() + this.#clockOffsetMs
  }

  agesFrom(): number {
    return Date.now()
  }

  openGap(): Gap {
    return this.#openGap
  }

  gapBeforeCapture(since: number, firstStamp?: number | null): Gap | null {
    return gapBeforeCaptureOf(this, since, firstStamp)
  }

  close(): void {
    this.isClosed = true
    this.changes.notify()
  }
}
