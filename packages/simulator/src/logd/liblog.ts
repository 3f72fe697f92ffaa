// One process's liblog (liblog/logd_writer.cpp). Its socket does not block, so a line that does not fit is dropped.
import { EVENTS, eventPayload, type LogEntry, type Loggable, payloadSize, toLogEntry, withPayload } from './entry.ts'
import type { Logd } from './logd.ts'
import { dropEventTag } from './names.ts'
import { SocketQueue } from './socket.ts'

/** sizeof(android_log_header_t). */
const DATAGRAM_HEADER_BYTES = 11

/** logd reads the socket at the next turn of the event loop, so what is written in one go is a tight loop. */
export class Liblog {
  readonly #logd: Logd
  readonly #socket = new SocketQueue<LogEntry>((entry) => DATAGRAM_HEADER_BYTES + payloadSize(entry))
  #unreported = 0

  constructor(logd: Logd) {
    this.#logd = logd
  }

  /** False if the line was dropped. Drops are reported just before a later line, so the last ones never are. */
  write(line: Loggable): boolean {
    const entry = toLogEntry(line)
    if (this.#unreported > 0 && this.#hasRoom) {
      this.#send(withPayload(entry, eventPayload(dropEventTag(this.#logd.sdk), this.#unreported), EVENTS))
      this.#unreported = 0
    }
    if (!this.#hasRoom) {
      this.#unreported++
      return false
    }
    this.#send(entry)
    return true
  }

  /** Lets logd read the socket now. */
  drain(): void {
    for (const entry of this.#socket.take()) this.#logd.add(entry)
  }

  get #hasRoom(): boolean {
    return this.#logd.isRunning && !this.#socket.isFull
  }

  #send(entry: LogEntry): void {
    if (this.#socket.unread.length === 0) setImmediate(() => this.drain())
    this.#socket.push(entry)
  }
}
