import { randomBytes } from 'node:crypto'
import type { LogBlock } from '../ring/block.ts'
import type { GapMarker } from '../ring/markers.ts'
import type { LoggedProcess } from '../store/rows.ts'
import { type AmendmentList, Amendments, datesAmendmentOf } from './amendments.ts'
import { markerRecordOf, processRecordOf } from './details.ts'
import { encodeJsonFrame, framesIn, plainSection, readAtOf } from './frame.ts'
import { Journal } from './journal.ts'
import type { Edge } from './log-files.ts'
import { LogHistory } from './log-history.ts'
import { machineBoot } from './machine-boot.ts'
import { processId } from './process-ids.ts'
import type { DeviceFacts, Head, LogState, Notes } from './records.ts'
import { recoverLog } from './recovery.ts'
import { encodeRowFrame } from './row-frame.ts'
import { columnsOf, type Packing } from './row-packing.ts'
import { packInBackground } from './sealer.ts'
import { SegmentWriter } from './segment-writer.ts'
import type { Term } from './term.ts'
import { edgeAfterRows, edgeBeforeBlock, type FullRows, UnsealedRows } from './unsealed-rows.ts'

const FLUSH_MS = 400
const UPKEEP_MS = 1000
/** How often it looks for what another process has expired. */
const UPKEEPS_PER_FLOOR = 10
const RETRY_MS = 5000
const COMPACT_MS = 30_000
/** A journal with fewer bytes than this uncompressed is not worth replacing. */
const LOOSE_BYTES = 16 * 1024
/** Only sealed rows expire, so a slow device's are sealed at this age, however few. */
const MAX_OPEN_MS = 86_400_000

export interface WriterOptions {
  facts: DeviceFacts
  segmentBytes: number
  onFenced(): void
  /** Called once it is fenced or closed. */
  onEnded(writer: HistoryWriter): void
  /** Called now and then, and with true when the history has grown by a segment. */
  onUpkeep(hasGrown: boolean): void
}

/** Writes one term of a log. No failure of the disk stops it: rows that it could not store become a gap. */
export class HistoryWriter {
  readonly history: LogHistory
  /** The unsealed rows that the last term left. Go on adding to it, or begin a block at `endSeq`. */
  readonly openBlock: LogBlock | null
  isFenced = false
  readonly #term: Term
  readonly #options: WriterOptions
  readonly #journal: Journal
  readonly #segments: SegmentWriter
  readonly #rows: UnsealedRows
  readonly #began: Pick<Head, 'unsealedSeq' | 'resumedSeq'>
  readonly #upkeep: NodeJS.Timeout
  readonly #packing = new Set<Promise<void>>()
  /** The last failure of each kind of writing, until that succeeds. */
  readonly #problems = new Map<string, { error: Error; at: number }>()
  #resume: Notes['resume'] | null
  /** What the journal lacks. */
  #fresh: { notes: Notes; amendments: Amendments } | null = null
  /** What the segments lack. */
  #unsaved: Amendments
  #isStateUnsaved = true
  #journaledSeq = 0
  /** Where the log ended at the last flush. */
  #flushedSeq = 0
  /** After the last row that was written or told of. Later rows leave no trace, and their numbers are free again. */
  #writtenEnd: Edge
  #hasEarlierTerms = true
  #hasSealedJournaledRows = false
  #replacedLooseBytes = 0
  #compactedAt = Date.now()
  #openedAt: number
  #capturedAt: number
  #capturedSeq: number
  #flushTimer: NodeJS.Timeout | null = null
  #upkeeps = 0
  #isClosed = false

  constructor(term: Term, options: WriterOptions) {
    const log = recoverLog(term.folder, term.number - 1)
    const name = { id: log.name?.id ?? randomBytes(4).toString('hex'), facts: options.facts }
    this.history = new LogHistory(term.folder, name, log, null)
    this.#term = term
    this.#options = options
    this.#journal = new Journal(term.folder, term.number)
    this.#segments = new SegmentWriter(term.folder, term.number, options.segmentBytes)
    this.#resume = log.resume
    this.#unsaved = log.amendments
    this.#capturedAt = log.head?.capturedAt ?? Date.now()
    this.#openedAt = log.head?.openedAt ?? Date.now()
    this.#began = { unsealedSeq: log.sealedEnd.seq, resumedSeq: log.safeSeq }
    this.#capturedSeq = log.safeSeq

    this.#rows = new UnsealedRows(log.sealedEnd)
    for (const unsealed of log.unsealed) this.#rows.goOnAt(edgeBeforeBlock(unsealed), unsealed.block, this.#capturedAt)
    if (this.#rows.endSeq < log.safeSeq || this.#isOpenTooLong) {
      this.#rows.cutEarly(this.#capturedAt)
      // Where numbers are skipped, nobody knows how many entries had them.
      const { entries } = log.safeSeq > log.end.seq ? this.#rows.end : log.end
      this.#rows.goOnAt({ ...log.end, seq: log.safeSeq, entries }, null, this.#capturedAt)
    }
    this.openBlock = this.#rows.openBlock
    this.#writtenEnd = this.#rows.end

    this.#upkeep = setInterval(() => this.#keepUp(), UPKEEP_MS).unref()
    this.#replaceJournal('compressed')
    this.#writeHead()
    this.#attempt('reservation', () => term.reserveAhead(this.endSeq))
    this.#sealNow(Number.POSITIVE_INFINITY)
    const last = log.unsealed.at(-1)
    this.history.addLost(last && this.openBlock ? edgeBeforeBlock(last) : this.#rows.end)
  }

  get term(): number {
    return this.#term.number
  }

  /** The number that the next row gets. */
  get endSeq(): number {
    return this.#rows.endSeq
  }

  /** The history has the rows before this one. */
  get sealedSeq(): number {
    return this.history.endSeq
  }

  /** What `setResume` was last given. null if rows have been lost since. */
  get resume(): unknown {
    return this.#resume?.value ?? null
  }

  /** Where the log ended when it was given. */
  get resumeSeq(): number {
    return this.#resume?.seq ?? 1
  }

  /** Why rows are not being stored now. */
  get problem(): Error | null {
    return this.#problems.values().next().value?.error ?? null
  }

  /** The block that follows all rows so far. The one before it is full, and is sealed in the background. */
  addBlock(block: LogBlock): void {
    if (this.#isOver || block === this.#rows.openBlock) return
    this.#noteCaptured()
    this.#rows.goOnAt({ ...this.#rows.end, seq: block.firstSeq }, block, this.#capturedAt)
    this.#openedAt = Date.now()
    this.#attempt('reservation', () => this.#term.reserveAhead(block.firstSeq))
    this.#packFull()
    this.changed()
  }

  /** Sees to it that new rows are written within half a second. */
  changed(): void {
    if (!this.#isOver) this.#flushTimer ??= setTimeout(() => this.flush(), FLUSH_MS).unref()
  }

  /** Writes all that is new. Call it before anyone is told of a row, and tell nobody if it gives false: the writer is fenced. */
  flush(): boolean {
    clearTimeout(this.#flushTimer ?? undefined)
    this.#flushTimer = null
    if (this.#isOver) return !this.isFenced
    if (this.#fresh || this.#flushedSeq !== this.endSeq) {
      this.#noteCaptured()
      if (this.#journal.canAppend) this.#appendToJournal(this.endSeq)
      else if (this.#mayRetry('journal')) this.#replaceJournal('plain')
      this.#flushedSeq = this.endSeq
      this.#writtenEnd = this.#rows.end
      this.#writeHead()
      this.#attempt('reservation', () => this.#term.reserve(this.endSeq))
    }
    return !this.checkFence()
  }

  /** Says whether another has taken over, and calls `onFenced` the first time. */
  checkFence(): boolean {
    if (this.#isOver || !this.#term.isOver) return this.isFenced
    this.isFenced = true
    this.#stop()
    // The caller may be in the middle of adding rows.
    queueMicrotask(() => this.#options.onFenced())
    return true
  }

  /** After it the history has the rows of this full block, or a gap in their place. */
  release(block: LogBlock): void {
    this.#sealNow(block.endSeq)
  }

  /** Waits until the full blocks are sealed, or have failed to be. */
  async drained(): Promise<void> {
    while (this.#packing.size > 0) await Promise.all(this.#packing)
  }

  /** Its name, package or uid has changed. */
  noteProcess(process: LoggedProcess): void {
    const id = processId(process)
    if (id === undefined) return
    const processes = [{ record: processRecordOf(process, () => id), endSeq: this.sealedSeq }]
    this.#amend({ processes }, id < this.sealedSeq)
  }

  noteGap(gap: GapMarker): void {
    if (gap.seq >= Math.max(this.#journaledSeq, this.sealedSeq)) return
    this.#amend({ gaps: [markerRecordOf(gap, gap.seq)] }, gap.seq < this.sealedSeq)
  }

  /** These rows have been dated anew. Those that are not sealed have the new dates in their block. */
  noteDates({ firstSeq, rowCount, loggedAt }: Pick<LogBlock, 'firstSeq' | 'rowCount' | 'loggedAt'>): void {
    const endSeq = firstSeq + rowCount
    for (const block of this.history.blocksFrom(firstSeq)) {
      if (block.firstSeq >= endSeq) break
      const stamps = block.columns()
      const from = Math.max(firstSeq, block.firstSeq)
      const given = loggedAt.subarray(from - firstSeq, Math.min(endSeq, block.endSeq) - firstSeq)
      if (block.isLost || given.every((at, index) => at === stamps.loggedAt[from - block.firstSeq + index])) continue
      stamps.loggedAt.set(given, from - block.firstSeq)
      this.#amend({ dates: [datesAmendmentOf(block.firstSeq, stamps)] }, true)
    }
    for (const [index, rows] of this.#rows.full.entries()) {
      const isTouched = rows.block.firstSeq < endSeq && rows.block.endSeq > firstSeq
      if (isTouched) this.#rows.full[index] = { ...rows, isPacking: false, packed: null }
    }
    this.#packFull()
    if (Math.max(firstSeq, this.sealedSeq) >= Math.min(endSeq, this.#journaledSeq)) return
    // The next flush replaces a journal that is closed.
    this.#journal.close()
    this.#note({})
  }

  setState(state: Partial<LogState>): void {
    this.history.state = { ...this.history.state, ...state }
    this.#isStateUnsaved = true
    this.#note({ state: this.history.state })
  }

  /** `value` is stored as JSON, for the next term's capture. */
  setResume(value: unknown): void {
    this.#resume = { value, seq: this.endSeq }
    this.#note({ resume: this.#resume })
  }

  setFacts(facts: DeviceFacts): void {
    if (JSON.stringify(facts) === JSON.stringify(this.history.facts)) return
    this.history.facts = facts
    this.#note({})
  }

  /** The open block stays open for the next term, since many small blocks would take far more space. */
  async close(): Promise<void> {
    await this.drained()
    this.closeNow()
  }

  closeNow(): void {
    if (this.#isOver || this.checkFence()) return
    this.#noteCaptured()
    this.#sealNow(Number.POSITIVE_INFINITY)
    if (this.#isOver) return
    if (this.#fresh || this.#looseBytes > 0 || this.#journaledSeq !== this.endSeq || !this.#journal.canAppend)
      this.#replaceJournal('compressed')
    this.#isClosed = true
    this.#writeHead()
    this.#stop()
  }

  get #isOver(): boolean {
    return this.isFenced || this.#isClosed
  }

  get #isOpenTooLong(): boolean {
    return this.#rows.hasOpenRows && Date.now() - this.#openedAt > MAX_OPEN_MS
  }

  get #looseBytes(): number {
    return this.#replacedLooseBytes + this.#journal.appendedBytes
  }

  #stop(): void {
    clearInterval(this.#upkeep)
    clearTimeout(this.#flushTimer ?? undefined)
    this.#journal.close()
    this.#term.close()
    this.#options.onEnded(this)
  }

  #attempt(kind: string, write: () => void): boolean {
    try {
      write()
      this.#problems.delete(kind)
      return true
    } catch (error) {
      if (!(error instanceof Error && 'syscall' in error)) throw error
      this.#problems.set(kind, { error, at: Date.now() })
      return false
    }
  }

  #mayRetry(kind: string): boolean {
    return Math.abs(Date.now() - (this.#problems.get(kind)?.at ?? 0)) >= RETRY_MS
  }

  #noteCaptured(): void {
    if (this.endSeq === this.#capturedSeq) return
    if (this.#capturedSeq <= this.sealedSeq) this.#openedAt = Date.now()
    this.#capturedAt = Date.now()
    this.#capturedSeq = this.endSeq
  }

  #note(notes: Notes): Amendments {
    this.#fresh ??= { notes: {}, amendments: new Amendments() }
    Object.assign(this.#fresh.notes, notes)
    this.changed()
    return this.#fresh.amendments
  }

  #amend(list: Partial<AmendmentList>, isSealed: boolean): void {
    this.#note({}).add(list)
    if (!isSealed) return
    this.#unsaved.add(list)
    this.history.amend(list)
  }

  #head(): Head {
    const { id, facts, end: sealedEnd } = this.history
    return {
      id,
      facts,
      ...this.#began,
      end: sealedEnd.seq > this.#writtenEnd.seq ? sealedEnd : this.#writtenEnd,
      openedAt: this.#openedAt,
      capturedAt: this.#capturedAt,
      writtenAt: Date.now(),
      machineBoot: this.#isClosed ? null : machineBoot(),
    }
  }

  #writeHead(): void {
    this.#attempt('head', () => this.#term.writeHead(this.#head()))
  }

  #appendToJournal(endSeq: number): void {
    const from = Math.max(this.#journaledSeq, this.sealedSeq)
    const fresh = this.#fresh
    this.#fresh = null
    this.#attempt('journal', () => {
      if (fresh) this.#journal.append(encodeJsonFrame({ ...fresh.notes, ...fresh.amendments.list() }, plainSection))
      for (const rows of from < endSeq ? this.#rows.from(from, this.#capturedAt) : []) {
        this.#journal.append(encodeRowFrame(rows, 'plain').bytes)
        this.#journaledSeq = rows.block.firstSeq + rows.to
      }
    })
  }

  #replaceJournal(packing: Packing): void {
    this.#writtenEnd = this.#rows.end
    const { state } = this.history
    const notes: Notes = { head: this.#head(), state, resume: this.#resume ?? undefined, ...this.#unsaved.list() }
    const frames = this.#rows.from(0, this.#capturedAt).map((rows) => encodeRowFrame(rows, packing).bytes)
    this.#fresh = null
    if (!this.#attempt('journal', () => this.#journal.replace([encodeJsonFrame(notes), ...frames]))) return
    this.#journaledSeq = this.endSeq
    this.#hasSealedJournaledRows = false
    this.#replacedLooseBytes = packing === 'plain' ? frames.reduce((total, { length }) => total + length, 0) : 0
    if (packing !== 'plain') this.#compactedAt = Date.now()
    this.#writeHead()
    // The earlier terms' reservations go with them.
    const isReserved = this.#attempt('reservation', () => this.#term.reserveAhead(this.endSeq))
    if (this.#hasEarlierTerms && isReserved && !this.#problems.has('head'))
      this.#hasEarlierTerms = !this.#attempt('cleaning', () => this.#term.removeEarlierTerms())
  }

  #packFull(): void {
    for (const rows of this.#rows.full) {
      if (rows.isPacking) continue
      rows.isPacking = true
      const packing = packInBackground(columnsOf(rows)).then((packed) => {
        this.#packing.delete(packing)
        rows.packed = packed
        this.#sealPacked()
      })
      this.#packing.add(packing)
    }
  }

  /** Rows that the disk has no room for wait, until the ring lets them go. */
  #sealPacked(): void {
    const { full } = this.#rows
    while (full[0]?.packed && this.#mayRetry('segment') && this.#seal(full[0])) full.shift()
  }

  #sealNow(endSeq: number): void {
    const { full } = this.#rows
    for (let rows = full[0]; rows && rows.block.firstSeq < endSeq; rows = full[0]) {
      if (!this.#seal(rows)) this.history.addLost(edgeAfterRows(rows))
      full.shift()
    }
  }

  #seal(rows: FullRows): boolean {
    if (this.#isOver || this.checkFence()) return false
    const { bytes, summary } = encodeRowFrame(rows, 'sealed', rows.packed ?? undefined)
    const { firstSeq, capturedAt } = summary
    const { id, facts, state } = this.history
    // The journal must not be left with older notes than the segments have.
    if (this.#fresh && this.#journal.canAppend) this.#appendToJournal(0)
    const beginsSegment = this.#segments.beginsSegment(capturedAt)
    const hasNotes = beginsSegment || this.#isStateUnsaved || !this.#unsaved.isEmpty
    const notes: Notes[] = hasNotes ? [{ name: { id, facts }, state, ...this.#unsaved.list() }] : []
    const isSealed = this.#attempt('segment', () => {
      const frames = [...notes.map((value) => encodeJsonFrame(value)), bytes]
      const { path, offset } = this.#segments.append(frames, firstSeq, capturedAt)
      for (const { header } of framesIn(readAtOf(bytes), bytes.length)) this.history.addSealed(path, { header, offset })
    })
    if (!isSealed) return false
    this.#unsaved = new Amendments()
    this.#isStateUnsaved = false
    this.#hasSealedJournaledRows ||= this.#journaledSeq > firstSeq
    this.#writeHead()
    if (beginsSegment) this.#options.onUpkeep(true)
    return true
  }

  #keepUp(): void {
    if (this.checkFence()) return
    if (this.#isOpenTooLong) {
      this.flush()
      this.#rows.cutEarly(this.#capturedAt)
      this.#packFull()
    }
    this.#sealPacked()
    if (this.#isOver) return
    const isCompactDue = this.#looseBytes > LOOSE_BYTES && Math.abs(Date.now() - this.#compactedAt) > COMPACT_MS
    const isReplaceDue = this.#hasSealedJournaledRows || !this.#journal.canAppend
    if ((isCompactDue || isReplaceDue) && this.#mayRetry('journal')) {
      this.#noteCaptured()
      this.#replaceJournal(isCompactDue && this.#rows.full.length === 0 ? 'compressed' : 'plain')
    }
    if (++this.#upkeeps % UPKEEPS_PER_FLOOR === 0) this.#attempt('listing', () => this.history.dropExpired())
    this.#options.onUpkeep(false)
  }
}
