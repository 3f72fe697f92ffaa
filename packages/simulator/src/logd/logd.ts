import { API, bufferId, LOG_BUFFERS, type LogBuffer } from '@droiddeck/android'
import { ChunkedStore } from './chunked-store.ts'
import { type LogEntry, type Loggable, toLogEntry } from './entry.ts'
import { ListStore } from './list-store.ts'
import { Reader, type Release } from './reader.ts'
import { BufferStatistics, type ReadRequest, type Store } from './store.ts'

/** What most phones give each buffer. Those with little memory give 64 KB. */
export const PHONE_LOG_SIZE = 256 * 1024

/** Android's log daemon, as the given release has it. */
export class Logd {
  /** A maker's logd may not answer `logcat -S`, or answer in words of its own. */
  statisticsFault: 'missing' | 'garbled' | null = null
  isRunning = true
  readonly #release: Release
  #statistics: BufferStatistics[]
  #store: Store
  #readers: Reader[] = []

  constructor(release: Release, size = PHONE_LOG_SIZE) {
    this.#release = release
    this.#statistics = LOG_BUFFERS.map(() => new BufferStatistics(size))
    this.#store = this.#newStore()
  }

  get sdk(): number {
    return this.#release.sdk
  }

  /** What the buffers hold, in the order of a dump. */
  get entries(): LogEntry[] {
    return this.#store.entries()
  }

  /** Takes an entry as if from its socket. Only a logd that is not running loses it. */
  add(line: Loggable): void {
    if (!this.isRunning) return
    const entry = toLogEntry(line)
    this.#store.add(entry)
    for (const reader of this.#readers) if (reader.request.buffers.includes(entry.buffer)) reader.wake()
  }

  read(request: ReadRequest): Reader {
    const reader = new Reader(this.#store, this.#release, request)
    this.#readers = [...this.#readers.filter(({ isClosed }) => !isClosed), reader]
    return reader
  }

  /** An app's uid clears only its own entries. Readers are told nothing. Gives the buffers that it failed to clear. */
  async clear(buffers: readonly LogBuffer[] = LOG_BUFFERS, uid: number | null = null): Promise<LogBuffer[]> {
    const isCleared = await Promise.all(buffers.map((buffer) => this.#store.clear(bufferId(buffer), uid)))
    return buffers.filter((_, index) => !isCleared[index])
  }

  /** A buffer that is now too full is pruned at its next entry. */
  setSize(bytes: number, buffers: readonly LogBuffer[] = LOG_BUFFERS): void {
    for (const buffer of buffers) this.statisticsOf(bufferId(buffer)).size = bytes
  }

  statisticsOf(buffer: number): BufferStatistics {
    const statistics = this.#statistics[buffer]
    if (!statistics) throw new RangeError(`There is no log buffer ${buffer}.`)
    return statistics
  }

  consumed(buffer: number): number {
    return this.#store.consumed(buffer)
  }

  /** Sends every reader bytes that are no entry. */
  sendGarbage(bytes: Uint8Array): void {
    for (const reader of this.#readers) reader.inject(Buffer.from(bytes))
  }

  /** Its entries and its totals go with it, and its readers get an EOF. */
  stop(): void {
    this.isRunning = false
    for (const reader of this.#readers.splice(0)) reader.close()
    this.#statistics = this.#statistics.map(({ size }) => new BufferStatistics(size))
    this.#store = this.#newStore()
  }

  restart(): void {
    this.stop()
    this.isRunning = true
  }

  #newStore(): Store {
    const statisticsOf = (buffer: number): BufferStatistics => this.statisticsOf(buffer)
    return this.sdk < API.android12 ? new ListStore(this.sdk, statisticsOf) : new ChunkedStore(statisticsOf)
  }
}
