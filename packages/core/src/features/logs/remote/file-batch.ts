// An opened file's lines on their way to the log thread. JSON of arrays costs a fraction of a clone of objects.
import type { Level, LogListener, SavedEntry } from '@droiddeck/android'

const MAX_BATCH_CHARS = 256 * 1024
/** What a line's JSON has beside its message. */
const LINE_CHARS = 80

type Maybe = number | null
type EntryLine = [Maybe, stamp: string | null, pid: Maybe, tid: Maybe, uid: Maybe, Level, string, string, string | null]

export class FileBatch implements LogListener {
  readonly #send: (lines: string) => void
  #lines: (EntryLine | string)[] = []
  #chars = 0

  constructor(send: (lines: string) => void) {
    this.#send = send
  }

  entry({ stamp, pid, tid, uid, level, tag, message, process }: SavedEntry, time: number | null): void {
    this.#lines.push([time, stamp, pid, tid, uid, level, tag, message, process])
    this.#chars += LINE_CHARS + message.length
    if (this.#chars > MAX_BATCH_CHARS) this.send()
  }

  gap(line: string): void {
    this.#lines.push(line)
    this.#chars += line.length
    if (this.#chars > MAX_BATCH_CHARS) this.send()
  }

  send(): void {
    if (this.#lines.length === 0) return
    this.#send(JSON.stringify(this.#lines))
    this.#lines = []
    this.#chars = 0
  }
}

export function replayBatch(lines: string, listener: LogListener): void {
  for (const line of JSON.parse(lines) as (EntryLine | string)[]) {
    if (typeof line === 'string') listener.gap(line)
    else {
      const [time, stamp, pid, tid, uid, level, tag, message, process] = line
      listener.entry({ stamp, pid, tid, uid, level, tag, message, process, continues: null }, time)
    }
  }
}
