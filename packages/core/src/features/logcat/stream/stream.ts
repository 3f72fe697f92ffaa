// `droiddeck logs`: every match of several logs, once and in order, at the pace of whoever reads them.
import type { Message } from '@droiddeck/messages'
import { Changes } from '../../../kernel/async/changes.ts'
import type { Context } from '../../../kernel/calls/context.ts'
import { hostSource } from '../../../kernel/policy/host-files.ts'
import type { Device } from '../../devices/index.ts'
import { type Gap, mergePages } from '../../logs/index.ts'
import { checkCursorFits, formatCursor, type Positions, parseCursor } from '../cursors.ts'
import type { LogcatServices } from '../feature.ts'
import { messages } from '../messages.ts'
import { type Labelled, labelled } from '../result.ts'
import type { LogRequest } from '../scope.ts'
import {
  errorOf,
  type Failure,
  failureOf,
  isOffered,
  namesAll,
  type Selection,
  type Serials,
  selectedDevice,
  selectLogs,
} from '../selection.ts'
import { Feed, type FeedOptions } from './feed.ts'
import { type FeedPart, type FeedRow, feedRows } from './feed-rows.ts'

/** Each line has a cursor, which is long where there are many logs. */
const BATCH_LINES = 1000
/** For a log that has failed while its device stays online. */
const RETRY_MS = 10_000

export interface StreamRequest {
  serials: Serials
  file?: string | undefined
  query?: string | undefined
  since?: string | undefined
  until?: string | undefined
  cursor?: string | undefined
  follows: boolean
}

/** Reading from its `cursor` gives the lines after it, of every log. `loggedAt` is null for a gap that is no row. */
type RowLine = Labelled<FeedRow['row']> & { loggedAt: number | null; cursor: string }

export type StreamedLine =
  | RowLine
  | ({ kind: 'failure'; cursor: string } & Failure)
  | { kind: 'note'; message: Message }
  | { kind: 'end'; cursor: string }

type StreamContext = Context<LogcatServices>

/** A file that lacks its start has not been read in full. */
function cutOfFile({ feed: { log }, row }: FeedRow): Failure[] {
  const [message] = row.kind === 'gap' && row.reason === 'evicted' ? (log.file?.notesFor([row]) ?? []) : []
  return message ? [{ serial: null, code: 'LIMIT_EXCEEDED', message }] : []
}

class Stream {
  readonly #context: StreamContext
  readonly #options: FeedOptions
  readonly #feeds = new Set<Feed>()
  readonly #positions: Positions
  /** For each log's id, the feed that is read. */
  readonly #placed = new Map<string, Feed>()
  readonly #failures: Failure[]

  constructor(context: StreamContext, { logs, failures }: Selection, request: LogRequest, follows: boolean) {
    this.#context = context
    this.#options = { request, follows, isAlone: logs.length + failures.length === 1, changes: new Changes() }
    this.#positions = new Map(request.after)
    this.#failures = [...failures]
    for (const log of logs) this.#feeds.add(new Feed(context, log, this.#options))
  }

  /** For a device that has come online. A stored log that it goes on with keeps its position. */
  add(device: Device): void {
    const known = this.#feeds.values().find(({ log }) => log.device === device)
    if (known && (known.ready || !known.isDone)) return
    if (known) this.#remove(known)
    this.#feeds.add(new Feed(this.#context, selectedDevice(device), this.#options))
  }

  async *lines(waitsForDevices: boolean, signal: AbortSignal): AsyncGenerator<StreamedLine[]> {
    const { changes, request, follows } = this.#options
    await changes.until(() => this.#feeds.values().every(({ hasAnswered }) => hasAnswered), signal)
    this.#checkStart(waitsForDevices)
    for (;;) {
      const seen = changes.version
      const mayEnd = !follows || request.until !== undefined
      const isLast = mayEnd && this.#feeds.values().every(({ isDone }) => isDone)
      yield* this.#round(signal)
      if (isLast || (this.#feeds.size === 0 && !waitsForDevices)) break
      await changes.until(() => changes.version !== seen, signal)
    }
    yield [{ kind: 'end', cursor: formatCursor(this.#positions) }]
  }

  async close(): Promise<void> {
    await Promise.all(this.#feeds.values().map((feed) => feed.stop()))
  }

  #checkStart(waitsForDevices: boolean): void {
    const { after } = this.#options.request
    const feeds = [...this.#feeds]
    const failures = [...this.#failures, ...feeds.flatMap((feed) => feed.failures)]
    const haveAllFailed = feeds.every(({ ready, isDone }) => isDone && !ready)
    if (haveAllFailed && (feeds.length > 0 || !waitsForDevices)) throw errorOf(failures)
    const logIds = feeds.flatMap(({ ready }) => ready?.scope.logId ?? [])
    const areAllKnown = logIds.length > 0 && logIds.length === feeds.length && failures.length === 0
    if (after && areAllKnown) checkCursorFits(after, logIds)
  }

  #remove(feed: Feed): void {
    this.#failures.push(...feed.failures.splice(0))
    this.#feeds.delete(feed)
    void feed.stop()
  }

  /** Every log is placed before any row is given, so that each cursor names them all. */
  #place(): Message[] {
    let olderRows = 0
    const notes: Message[] = []
    for (const feed of this.#feeds) {
      if (!feed.ready) continue
      const { logId } = feed.ready.scope
      const earlier = this.#placed.get(logId)
      if (earlier === feed) continue
      if (earlier) this.#remove(earlier)
      this.#placed.set(logId, feed)
      notes.push(...(feed.log.file?.notesFor([]) ?? []))
      if (feed.ready.scope.notStored) notes.push(feed.ready.scope.notStored)
      if (this.#positions.has(logId)) continue
      this.#positions.set(logId, feed.ready.fromSeq - 1)
      olderRows += feed.ready.olderRows
    }
    return olderRows > 0 ? [...notes, messages.olderRows({ count: olderRows })] : notes
  }

  #lineOf({ feed, logId, row, loggedAt, seq }: FeedRow): RowLine {
    this.#positions.set(logId, seq)
    const position = {
      loggedAt: 'seq' in row && !feed.log.file ? loggedAt : null,
      cursor: formatCursor(this.#positions),
    }
    return Object.assign(labelled(feed.log, row), position)
  }

  #gapLines({ feed, ready }: FeedPart, gaps: readonly Gap[]): RowLine[] {
    const { logId } = ready.scope
    const seq = this.#positions.get(logId) ?? 0
    return gaps.map((gap) => this.#lineOf({ feed, logId, row: { kind: 'gap', ...gap }, loggedAt: 0, seq }))
  }

  #failureLines(failures: readonly Failure[]): StreamedLine[] {
    return failures.map((failure) => ({ kind: 'failure', ...failure, cursor: formatCursor(this.#positions) }))
  }

  /** A log that fails is left where it was, and the others go on. */
  async *#rowsOf(part: FeedPart, signal: AbortSignal): AsyncGenerator<FeedRow[]> {
    try {
      yield* feedRows(this.#context.services.logs.store, part, signal)
    } catch (cause) {
      signal.throwIfAborted()
      this.#failures.push(failureOf(part.feed.log.serial, cause))
      this.#remove(part.feed)
    }
  }

  async *#round(signal: AbortSignal): AsyncGenerator<StreamedLine[]> {
    const notes = this.#place().map((message) => ({ kind: 'note' as const, message }))
    const parts = [...this.#feeds].flatMap((feed) => {
      const { ready } = feed
      if (!ready) return []
      const fromSeq = (this.#positions.get(ready.scope.logId) ?? 0) + 1
      return { feed, ready, fromSeq, endSeq: ready.endSeq, gapsAfter: feed.gapsAfter.splice(0) }
    })
    yield [...notes, ...parts.flatMap((part) => this.#gapLines(part, part.feed.gapsBefore.splice(0)))]

    const unread = parts.filter(({ fromSeq, endSeq }) => fromSeq < endSeq)
    for await (const rows of mergePages(unread.map((part) => this.#rowsOf(part, signal))))
      for (let start = 0; start < rows.length; start += BATCH_LINES)
        yield rows
          .slice(start, start + BATCH_LINES)
          .flatMap((row) => [this.#lineOf(row), ...this.#failureLines(cutOfFile(row))])
    for (const { feed, ready, endSeq } of unread)
      if (this.#feeds.has(feed)) this.#positions.set(ready.scope.logId, endSeq - 1)

    for (const feed of this.#feeds) if (feed.ready && feed.hasFailed) this.#remove(feed)
    const failures = [...this.#failures.splice(0), ...[...this.#feeds].flatMap((feed) => feed.failures.splice(0))]
    yield [...parts.flatMap((part) => this.#gapLines(part, part.gapsAfter)), ...this.#failureLines(failures)]
  }
}

async function* streamFile(
  context: StreamContext,
  path: string,
  request: LogRequest,
  signal: AbortSignal,
): AsyncGenerator<StreamedLine[]> {
  const { file, release } = await context.services.logcat.files.open(await hostSource(context, path), request, signal)
  const stream = new Stream(context, { logs: [{ serial: null, file }], failures: [] }, request, false)
  try {
    yield* stream.lines(false, signal)
  } finally {
    await stream.close()
    release()
  }
}

/** It reads on only when the last lines have been taken. It throws if no log can be read. */
export async function* streamLogs(
  context: StreamContext,
  { serials, file, query, since, until, cursor, follows }: StreamRequest,
  signal: AbortSignal,
): AsyncGenerator<StreamedLine[]> {
  const request = { filters: { query }, since, until, after: cursor ? parseCursor(cursor) : null }
  if (file !== undefined) return yield* streamFile(context, file, request, signal)

  const { devices } = context.services
  const selection = await selectLogs(context, serials, signal)
  const stream = new Stream(context, selection, request, follows)
  const named = [...selection.logs, ...selection.failures].map(({ serial }) => serial)
  const isWanted = (device: Device): boolean =>
    namesAll(serials) ? isOffered(context, device) : named.includes(device.serial)
  const addNewcomers = (): void => {
    for (const device of devices.all) if (follows && device.online && isWanted(device)) stream.add(device)
  }
  const stopListening = devices.changes.listen(addNewcomers)
  const retry = setInterval(addNewcomers, RETRY_MS)
  try {
    addNewcomers()
    yield* stream.lines(follows && namesAll(serials), signal)
  } finally {
    stopListening()
    clearInterval(retry)
    await stream.close()
  }
}
