// Writes devices' logs to disk for as long as it runs.
import { appendFile, mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { promisify } from 'node:util'
import { gzip } from 'node:zlib'
import { messageLines, threadtimeHeader } from '@droiddeck/android'
import { onHostFile } from '../../kernel/host-io.ts'
import { isHostName } from '../../kernel/host-paths.ts'
import type { DeviceLog } from './device-log.ts'
import { formatDivider, type Row, readRow } from './ring/rows.ts'

const FLUSH_MS = 500
const MAX_FILE_BYTES = 32 * 1024 * 1024
const MEMBER_CHARS = 512 * 1024

/** As `logcat -v threadtime,year,zone` prints it. */
function rowText(row: Row): string {
  if (row.kind !== 'entry') return `${formatDivider(row)}\n`
  const header = threadtimeHeader(row).replace(
    /^\S+ \S+/,
    (time) => `${row.time.slice(0, 5)}${time} ${row.time.slice(23).replace(':', '')}`,
  )
  return messageLines(row.message)
    .map((line) => `${header}${line}\n`)
    .join('')
}

interface Part {
  path: string
  bytes: number
}

/** One run's files. Each write is a whole gzip member, so a file can be read at any moment, and after a kill. */
export class Recorder {
  readonly #folder: string
  readonly #maxBytes: number
  readonly #report: (message: string) => void
  readonly #run = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  /** The finished ones, the oldest first. No other run's file is ever deleted. */
  readonly #finished: Part[] = []
  readonly #names = new Set<string>()
  #bytes = 0

  constructor(folder: string, maxBytes: number, report: (message: string) => void) {
    this.#folder = folder
    this.#maxBytes = maxBytes
    this.#report = report
  }

  /** Until `stop` aborts. It then writes what the ring still has. */
  async follow(log: DeviceLog, stop: AbortSignal): Promise<void> {
    const folder = join(this.#folder, this.#nameFor(log.device.serial))
    await onHostFile(folder, () => mkdir(folder, { recursive: true, mode: 0o700 }))
    this.#report(`Recording ${log.device.serial} in ${folder}`)
    const write = this.#writer(folder)
    await log.holding(async () => {
      for (let seq = 1, isLast = false; !isLast; ) {
        await sleep(FLUSH_MS, null, { signal: stop })
          .then(() => log.settled(stop))
          .catch(() => null)
        isLast = stop.aborted
        // `stop` has aborted by now, so this has a signal of its own. It ends within seconds.
        if (isLast) await log.flushed(new AbortController().signal)
        const end = log.ring.endSeq
        while (seq < end) {
          const { text, nextSeq } = this.#textFrom(log, seq)
          seq = nextSeq
          await write(text)
        }
      }
      const open = log.openGap()
      if (open) await write(`${formatDivider(open)}\n`)
    })
  }

  #textFrom(log: DeviceLog, fromSeq: number): { text: string; nextSeq: number } {
    const lost = log.evictedGap(fromSeq)
    let [text, seq] = [lost ? `${formatDivider(lost)}\n` : '', Math.max(fromSeq, log.ring.firstSeq)]
    const block = log.ring.blocks.findLast(({ firstSeq }) => firstSeq <= seq)
    for (; block && seq < block.endSeq && text.length < MEMBER_CHARS; seq++) {
      const row = seq - block.firstSeq
      if (!block.isWithdrawn(row)) text += rowText(readRow(block, row, log.zone))
    }
    return { text, nextSeq: seq }
  }

  /** A serial is a device's own text, and two may differ only in what a file name cannot hold. */
  #nameFor(serial: string): string {
    let name = serial.replace(/[^\w-]/g, '_').slice(0, 100)
    while (this.#names.has(name.toLowerCase()) || !isHostName(name)) name += '_'
    this.#names.add(name.toLowerCase())
    return name
  }

  #writer(folder: string): (text: string) => Promise<void> {
    let [part, count]: [Part | null, number] = [null, 0]
    return async (text) => {
      const member = await promisify(gzip)(text)
      part ??= { path: join(folder, `${this.#run}-${String(++count).padStart(5, '0')}.log.gz`), bytes: 0 }
      const { path } = part
      await onHostFile(path, () => appendFile(path, member, { mode: 0o600 }))
      part.bytes += member.length
      this.#bytes += member.length
      if (part.bytes >= Math.min(MAX_FILE_BYTES, this.#maxBytes / (8 * this.#names.size))) {
        this.#finished.push(part)
        part = null
      }
      while (this.#bytes > this.#maxBytes) {
        const oldest = this.#finished.shift()
        if (!oldest) break
        this.#bytes -= oldest.bytes
        await onHostFile(oldest.path, () => rm(oldest.path, { force: true }))
        this.#report(`Deleted ${oldest.path} to stay within --max-size`)
      }
    }
  }
}
