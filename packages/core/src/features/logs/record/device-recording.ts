// Copies one device's log from the store into its folder.
import { setTimeout as sleep } from 'node:timers/promises'
import { messageLines, threadtimeHeader } from '@droiddeck/android'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { LogStore, SourceId } from '../store/log-store.ts'
import { formatDivider, type Row } from '../store/rows.ts'
import type { RowPage } from '../store/searches.ts'
import { logIdOf } from '../store/status.ts'
import { backlogStart, type Holdings } from './backlog-start.ts'
import { type DeviceFolder, type EntrySpan, joinSpans, type SizeBudget } from './recorded-files.ts'

const FLUSH_MS = 500
const STARTED_ANEW = 'The log was started anew. Lines may be missing, or there twice.'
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

function entriesOf(rows: readonly Row[]): EntrySpan | null {
  const entries = rows.filter(({ kind }) => kind === 'entry')
  const [first] = entries
  const last = entries.at(-1)
  return first && last ? { count: entries.length, from: first.time, to: last.time } : null
}

interface RecordingParts {
  store: LogStore
  source: SourceId
  folder: DeviceFolder
  budget: SizeBudget
  /** From before capture began. */
  holdings: Holdings
  readHoldings(): Promise<Holdings>
  report(message: string): void
}

/** It keeps only a position. While writes are slow or fail the log keeps the lines, and those that it lets go become a gap. */
export class DeviceRecording {
  readonly #parts: RecordingParts
  #holdings: Holdings
  /** The next row to write. null until the start is known. */
  #seq: number | null = null
  /** The older part of the backlog, until it is written. */
  #earlier: Row[] = []
  #isKnownComplete = false

  constructor(parts: RecordingParts) {
    this.#parts = parts
    this.#holdings = parts.holdings
  }

  /** Call it while the log is held. When `stop` aborts it writes what the log still has, and throws if it cannot. */
  async run(stop: AbortSignal): Promise<void> {
    const { store, source, folder, report } = this.#parts
    const nextFlush = async (): Promise<void> => {
      await sleep(FLUSH_MS, null, { signal: stop })
      await store.waitUntil(source, 'settled', stop)
    }
    const writeUnlessLoading = async (): Promise<void> => {
      if ((await store.status(source)).state !== 'loading') await this.#writeNewRows()
    }
    let failure: DroidDeckError | null = null
    // Waiting fails only when `stop` aborts, which ends the loop.
    for (; !stop.aborted; await nextFlush().catch(() => null)) {
      const latest = await writeUnlessLoading().then(() => null, toDroidDeckError)
      // A folder that refuses this too has had its failure reported.
      if (latest) await this.#markIncomplete().catch(() => null)
      if (latest && !failure) report(`${latest.message} Its lines are kept, and it is tried again.`)
      if (failure && !latest) report('writing again')
      failure = latest
    }
    await store.waitUntil(source, 'flushed', NEVER_ABORTED)
    await this.#writeNewRows().catch(async (error: unknown) => {
      // The first failure is the one to report.
      await this.#writeGapForRest().catch(() => null)
      throw error
    })
    const open = (await store.gaps(source, { fromSeq: this.#seq })).find(({ reason }) => reason === 'disconnected')
    if (open) await folder.append(`${formatDivider(open)}\n`)
  }

  async #unwritten(): Promise<AsyncIterable<RowPage>> {
    const { store, source } = this.#parts
    if (logIdOf(await store.status(source)) !== this.#holdings.logId) await this.#startAnew()
    this.#seq ??= (await this.#afterEarlierRun()) ?? (await this.#atBacklog())
    return store.rows(source, { where: {}, fromSeq: this.#seq }, NEVER_ABORTED)
  }

  /** Row numbers mean nothing in another log, as when one that was in memory has died with its thread. */
  async #startAnew(): Promise<void> {
    const { folder, readHoldings } = this.#parts
    const holdings = await readHoldings()
    if (this.#seq !== null) await folder.append(`${formatDivider({ from: null, to: null, message: STARTED_ANEW })}\n`)
    this.#holdings = holdings
    this.#seq = null
    this.#earlier = []
  }

  async #afterEarlierRun(): Promise<number | null> {
    const { store, source, folder, report } = this.#parts
    const end = await folder.earlierEnd()
    if (!end) return null
    const last = await store.seqOf(source, { cursor: end.cursor }).catch((error: unknown) => {
      // The folder was written from another log, as one of another data folder.
      if (error instanceof DroidDeckError && ['CURSOR_EXPIRED', 'ARGS_INVALID'].includes(error.code)) return null
      throw error
    })
    if (last === null) return null
    folder.follow(end.run)
    report(`going on from where the run ${end.run} ended`)
    return last + 1
  }

  async #atBacklog(): Promise<number> {
    const { store, source } = this.#parts
    const { seq, earlier } = await backlogStart(store, source, this.#holdings, NEVER_ABORTED)
    this.#earlier = earlier
    return seq
  }

  async #writeNewRows(): Promise<void> {
    const { folder, budget } = this.#parts
    await folder.create()
    for await (const page of await this.#unwritten()) {
      const rows = [...this.#earlier, ...page.rows]
      const text = pageText({ ...page, rows })
      if (text) await folder.append(text, entriesOf(rows), `${this.#holdings.logId}:${page.endSeq - 1}`)
      this.#earlier = []
      this.#seq = page.endSeq
      await budget.deleteOldest()
    }
    await folder.writeGapForDeleted()
    if (!this.#isKnownComplete) await folder.markComplete()
    this.#isKnownComplete = true
  }

  #markIncomplete(): Promise<void> {
    this.#isKnownComplete = false
    return this.#parts.folder.markIncomplete()
  }

  /** Ends a recording whose last write has failed. The gap is small, so it may fit where the lines did not. */
  async #writeGapForRest(): Promise<void> {
    const { folder } = this.#parts
    await this.#markIncomplete()
    const pages = await this.#unwritten()
    let unwritten = entriesOf(this.#earlier)
    for await (const { rows, missed } of pages) {
      if (missed) await folder.append(`${formatDivider(missed)}\n`)
      unwritten = joinSpans(unwritten, entriesOf(rows))
    }
    if (unwritten) await folder.appendGapForUnwritten(unwritten)
  }
}
