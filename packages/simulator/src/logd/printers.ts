// How logcat turns entries into writes (logcat/logcat.cpp, liblog/logprint.cpp).
import { API, type DeviceZone, type EntryFields, priorityOf, shortTime, threadtimeHeader } from '@droiddeck/android'
import { fieldsOf, type LogEntry } from './entry.ts'
import type { LogcatOptions, TextFormat } from './logcat-options.ts'
import { eventNames } from './names.ts'

const STDIO_BUFFER_BYTES = 4096

export interface Printer {
  /** Gives the writes that these entries cause. */
  print(entries: LogEntry[]): Buffer[]
  /** Gives what is written as logcat exits. */
  flush(): Buffer[]
  readonly isDone: boolean
}

const DIRECT: Printer = { print: (entries) => entries.map(({ bytes }) => bytes), flush: () => [], isDone: false }

/** Android 13 writes binary entries through stdio and never flushes, so they leave in blocks that cut them anywhere. */
class BlockPrinter implements Printer {
  readonly isDone = false
  #held: Buffer = Buffer.alloc(0)

  print(entries: LogEntry[]): Buffer[] {
    const blocks: Buffer[] = []
    this.#held = Buffer.concat([this.#held, ...entries.map(({ bytes }) => bytes)])
    // stdio writes a full buffer only when there is more to put in it.
    while (this.#held.length > STDIO_BUFFER_BYTES) {
      blocks.push(this.#held.subarray(0, STDIO_BUFFER_BYTES))
      this.#held = this.#held.subarray(STDIO_BUFFER_BYTES)
    }
    return blocks
  }

  flush(): Buffer[] {
    return [this.#held]
  }
}

function linePrefix(format: TextFormat, fields: EntryFields, zone: DeviceZone): string {
  if (format === 'raw') return ''
  const time = zone.formatIso(Math.floor(fields.time))
  if (format === 'threadtime') return threadtimeHeader({ ...fields, time })
  const tag = `${fields.level}/${fields.tag.padEnd(8)}`
  if (format === 'tag') return `${tag}: `
  const brief = `${tag}(${String(fields.pid).padStart(5)}): `
  return format === 'time' ? `${shortTime(time)} ${brief}` : brief
}

class TextPrinter implements Printer {
  readonly #options: LogcatOptions
  readonly #format: TextFormat
  readonly #zone: DeviceZone
  readonly #eventNames: ReadonlyMap<number, string>
  /** The buffers whose first line is still to be announced. */
  readonly #unannounced: Set<string>
  #printed = 0

  constructor(options: LogcatOptions, format: TextFormat, sdk: number, zone: DeviceZone) {
    this.#options = options
    this.#format = format
    this.#zone = zone
    this.#eventNames = eventNames(sdk)
    this.#unannounced = new Set(options.buffers.length > 1 || sdk >= API.android11 ? options.buffers : [])
  }

  get isDone(): boolean {
    return this.#printed >= this.#options.maxCount
  }

  print(entries: LogEntry[]): Buffer[] {
    const { priorities } = this.#options
    const writes: Buffer[] = []
    for (const entry of entries) {
      if (this.isDone) break
      const fields = fieldsOf(entry, this.#eventNames)
      if (priorityOf(fields.level) < (priorities.get(fields.tag) ?? priorities.get('*') ?? 0)) continue
      const divider = this.#unannounced.delete(fields.buffer) ? `--------- beginning of ${fields.buffer}\n` : ''
      const prefix = linePrefix(this.#format, fields, this.#zone)
      const lines = fields.message.replace(/\n$/, '').split('\n')
      writes.push(Buffer.from(divider + lines.map((line) => `${prefix}${line}\n`).join('')))
      this.#printed++
    }
    return writes
  }

  flush(): Buffer[] {
    return []
  }
}

export function printerFor(options: LogcatOptions, sdk: number, zone: DeviceZone): Printer {
  if (options.format !== 'binary') return new TextPrinter(options, options.format, sdk, zone)
  return sdk === API.android13 ? new BlockPrinter() : DIRECT
}
