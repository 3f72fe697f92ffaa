// Writes devices' logs to disk for as long as it runs.
import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageLines, threadtimeHeader } from '@droiddeck/android'
import { type DroidDeckError, toDroidDeckError } from '../../kernel/error.ts'
import { onHostFile } from '../../kernel/host-files/host-io.ts'
import { isHostName } from '../../kernel/host-files/host-paths.ts'
import type { DeviceLog } from './device-log.ts'
import { DeviceFolder, type EntrySpan, joinSpans, SizeBudget } from './recorded-files.ts'
import { formatDivider, type Row, readRow } from './ring/rows.ts'

const FLUSH_MS = 500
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

/** The text of some rows from this one on, after a gap for those that the ring has let go. */
function textFrom(log: DeviceLog, fromSeq: number): { text: string; entries: EntrySpan | null; nextSeq: number } {
  const lost = log.evictedGap(fromSeq)
  let text = lost ? `${formatDivider(lost)}\n` : ''
  let entries: EntrySpan | null = null
  let seq = Math.max(fromSeq, log.ring.firstSeq)
  const block = log.ring.blockOf(seq)
  for (; block && seq < block.endSeq && text.length < MEMBER_CHARS; seq++) {
    if (block.isWithdrawn(seq - block.firstSeq)) continue
    const row = readRow(block, seq - block.firstSeq, log.zone)
    text += rowText(row)
    if (row.kind === 'entry') entries = joinSpans(entries, { count: 1, from: row.time, to: row.time })
  }
  return { text, entries, nextSeq: seq }
}

/** Ends a recording whose last write has failed. The gap is small, so it may fit where the lines did not. */
async function writeGapForRest(log: DeviceLog, fromSeq: number, folder: DeviceFolder): Promise<void> {
  await folder.setIncomplete(true)
  let unwritten: EntrySpan | null = null
  for (let seq = fromSeq; seq < log.ring.endSeq; ) {
    const { entries, nextSeq } = textFrom(log, seq)
    unwritten = joinSpans(unwritten, entries)
    seq = nextSeq
  }
  const lost = log.evictedGap(fromSeq)
  if (lost) await folder.append(`${formatDivider(lost)}\n`, null)
  if (unwritten) await folder.appendGapForUnwritten(unwritten)
}

/** It ends early, and quietly, when `stop` aborts. */
async function settledAfter(milliseconds: number, log: DeviceLog, stop: AbortSignal): Promise<void> {
  await sleep(milliseconds, null, { signal: stop })
    .then(() => log.settled(stop))
    .catch(() => null)
}

/** One run of `droiddeck record`. */
export class Recorder {
  readonly #folder: string
  readonly #budget: SizeBudget
  readonly #report: (message: string) => void
  readonly #run = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  readonly #names = new Set<string>()
  readonly #deviceFolders: DeviceFolder[] = []

  constructor(folder: string, maxBytes: number, report: (message: string) => void) {
    this.#folder = folder
    this.#budget = new SizeBudget(maxBytes, report)
    this.#report = report
  }

  /** A folder that cannot be made is a mistake in the command, and not something to wait out. */
  async start(): Promise<void> {
    await onHostFile(this.#folder, () => mkdir(this.#folder, { recursive: true, mode: 0o700 }))
  }

  /**
   * Until `stop` aborts. It then writes what the ring still has, and throws if it cannot. While writes fail the ring
   * keeps the lines, and those that it has to let go meanwhile become a gap.
   */
  async follow(log: DeviceLog, stop: AbortSignal): Promise<void> {
    const { serial } = log.device
    const folder = new DeviceFolder(join(this.#folder, this.#nameFor(serial)), this.#run, this.#budget)
    this.#deviceFolders.push(folder)
    let seq = 1
    let failure: DroidDeckError | null = null
    const writeNewRows = async (): Promise<void> => {
      await folder.create()
      for (const { endSeq } = log.ring; seq < endSeq; ) {
        const { text, entries, nextSeq } = textFrom(log, seq)
        await folder.append(text, entries)
        seq = nextSeq
        await this.#budget.deleteOldest()
      }
      await folder.writeGapForDeleted()
      if (failure) await folder.setIncomplete(false)
    }
    this.#report(`Recording ${serial} in ${folder.path}`)
    await log.holding(async () => {
      for (; !stop.aborted; await settledAfter(FLUSH_MS, log, stop)) {
        if (log.state === 'loading') continue
        const latest = await writeNewRows().then(() => null, toDroidDeckError)
        // A folder that refuses this too has had its failure reported.
        if (latest) await folder.setIncomplete(true).catch(() => null)
        if (latest && !failure) this.#report(`${serial}: ${latest.message} Its lines are kept, and it is tried again.`)
        if (failure && !latest) this.#report(`${serial}: writing again`)
        failure = latest
      }
      // `stop` has aborted by now, so this has a signal of its own. It ends within seconds.
      await log.flushed(new AbortController().signal)
      await writeNewRows().catch(async (error: unknown) => {
        // The first failure is the one to report.
        await writeGapForRest(log, seq, folder).catch(() => null)
        throw error
      })
      const open = log.openGap()
      if (open) await folder.append(`${formatDivider(open)}\n`, null)
    })
  }

  /** For when all devices have been followed to the end, since one's last write may delete another's file. */
  async finish(): Promise<void> {
    for (const folder of this.#deviceFolders) await folder.writeGapForDeleted()
  }

  /** A serial is a device's own text, and two may differ only in what a file name cannot hold. */
  #nameFor(serial: string): string {
    let name = serial.replace(/[^\w-]/g, '_').slice(0, 100)
    while (this.#names.has(name.toLowerCase()) || !isHostName(name)) name += '_'
    this.#names.add(name.toLowerCase())
    return name
  }
}
