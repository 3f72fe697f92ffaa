import { bufferId, LOG_BUFFERS, type LogBuffer, type RawEntry } from '@droiddeck/android'

/** More than a full events buffer of the usual size holds. */
const KEPT_DROP_EVENTS = 100_000

/** What has been read of each of logd's buffers in this boot, by buffer id. */
export class Received {
  /** Lines, each once. A `chatty` entry counts as the lines that it stands for. */
  readonly counts = new Float64Array(LOG_BUFFERS.length)
  /** The stamp of the last one. NaN before the first, and after the log was cleared. */
  readonly lastStamps = new Float64Array(LOG_BUFFERS.length).fill(Number.NaN)
  /** The latest stamp of any. */
  newestStamp = -1
  /** By `fingerprint`, how many of liblog's drop events. They are in no ring, where a replay could find them. */
  readonly dropEvents = new Map<number, number>()

  has(buffer: LogBuffer): boolean {
    return this.counts[bufferId(buffer)] !== 0
  }

  add({ buffer, time }: RawEntry, lines: number): void {
    this.counts[buffer] = (this.counts[buffer] ?? 0) + lines
    this.lastStamps[buffer] = time
    this.newestStamp = Math.max(this.newestStamp, time)
  }

  addDropEvent(key: number): void {
    const { dropEvents } = this
    dropEvents.set(key, (dropEvents.get(key) ?? 0) + 1)
    if (dropEvents.size > KEPT_DROP_EVENTS) dropEvents.delete(dropEvents.keys().next().value ?? key)
  }
}
