// Writes devices' logs to disk for as long as it runs.

import { mkdir } from 'node:fs/promises'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { messageLines, threadtimeHeader } from '@droiddeck/android'
import { type DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import { onHostFile } from '../../../kernel/host-files/host-io.ts'
import { isHostName } from '../../../kernel/host-files/host-paths.ts'
import type { Device } from '../../devices/index.ts'
import type { LogService } from '../service.ts'
import { formatDivider, type Row } from '../store/rows.ts'
import type { RowPage } from '../store/searches.ts'
import { DeviceFolder, type EntrySpan, joinSpans, SizeBudget } from './recorded-files.ts'

const FLUSH_MS = 500
/** The last writes come after the recording was stopped. They end within seconds. */
const NEVER_ABORTED = new AbortController().signal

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

/** A page's text, after a gap for the rows before it that the log has let go. */
function pageText({ rows, missed }: RowPage): string {
  return (missed ? `${formatDivider(missed)}\n` : '') + rows.map(rowText).join('')
}

function entriesOf({ rows }: RowPage): EntrySpan | null {
  const entries = rows.filter(({ kind }) => kind === 'entry')
  const [first] = entries
  const last = entries.at(-1)
  return first && last ? { count: entries.length, from: first.time, to: last.time } : null
}

/** Ends a recording whose last write has failed. The gap is small, so it may fit where the lines did not. */
async function writeGapForRest(rest: AsyncIterable<RowPage>, folder: DeviceFolder): Promise<void> {
  await folder.setIncomplete(true)
  let unwritten: EntrySpan | null = null
  for await (const page of rest) {
    if (page.missed) await folder.append(`${formatDivider(page.missed)}\n`, null)
    unwritten = joinSpans(unwritten, entriesOf(page))
  }
  if (unwritten) await folder.appendGapForUnwritten(unwritten)
}

/** One run of `droiddeck record`. */
export class Recorder {
  readonly #logs: LogService
  readonly #folder: string
  readonly #budget: SizeBudget
  readonly #report: (message: string) => void
  readonly #run = new Date().toISOString().replace(/[-:]|\.\d+/g, '')
  readonly #names = new Set<string>()
  readonly #deviceFolders: DeviceFolder[] = []

  constructor(logs: LogService, folder: string, maxBytes: number, report: (message: string) => void) {
    this.#logs = logs
    this.#folder = folder
    this.#budget = new SizeBudget(maxBytes, report)
    this.#report = report
  }

  /** A folder that cannot be made is a mistake in the command, and not something to wait out. */
  async start(): Promise<void> {
    await onHostFile(this.#folder, () => mkdir(this.#folder, { recursive: true, mode: 0o700 }))
  }

  /**
   * Until `stop` aborts. It then writes what the log still has, and throws if it cannot. While writes fail the log
   * keeps the lines, and those that it has to let go meanwhile become a gap.
   */
  async follow(device: Device, stop: AbortSignal): Promise<void> {
    const { serial } = device
    const { store } = this.#logs
    const source = this.#logs.sourceOf(device)
    const folder = new DeviceFolder(join(this.#folder, this.#nameFor(serial)), this.#run, this.#budget)
    this.#deviceFolders.push(folder)
    let seq = 1
    let failure: DroidDeckError | null = null
    const unwritten = (): AsyncIterable<RowPage> => store.rows(source, { where: {}, fromSeq: seq }, NEVER_ABORTED)
    const nextFlush = async (): Promise<void> => {
      await sleep(FLUSH_MS, null, { signal: stop })
      await store.waitUntil(source, 'settled', stop)
    }
    const writeNewRows = async (): Promise<void> => {
      await folder.create()
      for await (const page of unwritten()) {
        const text = pageText(page)
        if (text) await folder.append(text, entriesOf(page))
        seq = page.endSeq
        await this.#budget.deleteOldest()
      }
      await folder.writeGapForDeleted()
      if (failure) await folder.setIncomplete(false)
    }
    this.#report(`Recording ${serial} in ${folder.path}`)
    await this.#logs.holding(device, async () => {
      // Waiting fails only when `stop` aborts, which ends the loop.
      for (; !stop.aborted; await nextFlush().catch(() => null)) {
        if ((await store.status(source)).state === 'loading') continue
        const latest = await writeNewRows().then(() => null, toDroidDeckError)
        // A folder that refuses this too has had its failure reported.
        if (latest) await folder.setIncomplete(true).catch(() => null)
        if (latest && !failure) this.#report(`${serial}: ${latest.message} Its lines are kept, and it is tried again.`)
        if (failure && !latest) this.#report(`${serial}: writing again`)
        failure = latest
      }
      await store.waitUntil(source, 'flushed', NEVER_ABORTED)
      await writeNewRows().catch(async (error: unknown) => {
        // The first failure is the one to report.
        await writeGapForRest(unwritten(), folder).catch(() => null)
        throw error
      })
      const open = (await store.gaps(source, { fromSeq: seq })).find(({ reason }) => reason === 'disconnected')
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
