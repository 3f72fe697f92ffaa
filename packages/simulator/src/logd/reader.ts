// logd's thread for one logcat, and the socket between the two (logd/LogReaderThread.cpp, LogTimes.cpp before it).
import { API } from '@droiddeck/android'
import { spellOutChatty } from './chatty.ts'
import type { LogEntry } from './entry.ts'
import { SocketQueue } from './socket.ts'
import type { Cursor, ReadRequest, Store } from './store.ts'

/** LOGD_SNDTIMEO. */
const SEND_TIMEOUT_MS = 32_000

export interface Release {
  sdk: number
  /** The name that a `chatty` entry gives a process which still runs. */
  processName?: (pid: number) => string | null
}

export class Reader {
  readonly request: ReadRequest
  readonly #release: Release
  readonly #cursor: Cursor
  readonly #socket = new SocketQueue<LogEntry>(({ bytes }) => bytes.length)
  /** For each buffer, the thread whose entry it sent last. */
  readonly #lastTids = new Map<number, number>()
  #state: 'asleep' | 'waking' | 'sending' | 'closed' = 'waking'
  #tail: number
  /** A dump of a tail ends with the entries that it counted. */
  #toSend = Number.POSITIVE_INFINITY
  #sendTimeout: NodeJS.Timeout | undefined
  #notify: (() => void) | null = null

  constructor(store: Store, release: Release, request: ReadRequest) {
    this.request = request
    this.#release = release
    this.#tail = request.tail
    this.#cursor = store.open(request, () => this.close())
    this.#beginPass()
  }

  get isClosed(): boolean {
    return this.#state === 'closed'
  }

  /** Entries that are logged in one go reach it in one wake-up. */
  wake(): void {
    if (this.#state !== 'asleep') return
    this.#state = 'waking'
    queueMicrotask(() => this.#beginPass())
  }

  /** Waits for entries, which keep their room in the socket until `consume`. None come only once logd has hung up. */
  async peek(): Promise<LogEntry[]> {
    while (this.#socket.unread.length === 0 && !this.isClosed) {
      await new Promise<void>((resolve) => {
        this.#notify = resolve
      })
    }
    return [...this.#socket.unread]
  }

  consume(count: number): void {
    this.#socket.take(count)
    if (this.#state === 'sending') this.#send()
  }

  /** Puts bytes among the entries, as a faulty link would. */
  inject(bytes: Buffer): void {
    this.#socket.push({ bytes, buffer: 0, pid: 0, tid: 0, uid: 0, stamp: 0, standsFor: 0 })
    this.#notify?.()
  }

  close(): void {
    this.#state = 'closed'
    clearTimeout(this.#sendTimeout)
    this.#cursor.close()
    this.#notify?.()
  }

  #beginPass(): void {
    if (this.isClosed) return
    this.#state = 'sending'
    this.#cursor.beginPass()
    // A follow keeps its tail until it has sent something. So on an empty log, the tail cuts the first burst.
    if (this.#tail > 0) {
      const count = this.#cursor.keepLast(this.#tail)
      if (!this.request.follows) this.#toSend = count
    }
    this.#send()
  }

  #send(): void {
    clearTimeout(this.#sendTimeout)
    this.#notify?.()
    while (!this.#socket.isFull) {
      const entry = this.#toSend > 0 ? this.#cursor.next() : null
      if (!entry) {
        if (this.request.follows) this.#state = 'asleep'
        else this.close()
        return
      }
      this.#tail = 0
      this.#toSend--
      this.#socket.push(this.#spellOut(entry))
    }
    this.#sendTimeout = setTimeout(() => this.close(), SEND_TIMEOUT_MS).unref()
  }

  /** logd does not record why lines went. It says "identical" if this reader's previous entry was by the same thread. */
  #spellOut(entry: LogEntry): LogEntry {
    const { sdk, processName } = this.#release
    if (sdk >= API.android12) return entry
    const isSameThread = sdk >= API.android8 && this.#lastTids.get(entry.buffer) === entry.tid
    this.#lastTids.set(entry.buffer, entry.standsFor > 0 && !isSameThread ? 0 : entry.tid)
    if (entry.standsFor === 0) return entry
    return spellOutChatty(entry, isSameThread ? 'identical' : 'expire', processName?.(entry.pid) ?? null)
  }
}
