import { setImmediate } from 'node:timers/promises'
import { type AmendmentList, Amendments } from './amendments.ts'
import type { FrameAt } from './frame.ts'
import { type Edge, listFiles, type Segment, sizeOf } from './log-files.ts'
import type { DeviceFacts, LogName, LogState } from './records.ts'
import { type RecoveredLog, readHead } from './recovery.ts'
import { edgeAfter, edgeBefore, readSegment } from './segment-reading.ts'
import { type BlockOwner, StoredBlock } from './stored-block.ts'

/** Changes whenever a log's rows do. */
export function fingerprintOf(folder: string): string {
  const files = listFiles(folder)
  const sizes = files.termFiles.map(({ path }) => sizeOf(path))
  return JSON.stringify([files.term, files.floor.seq, sizes, readHead(files)?.head.end.seq])
}

/** The stored rows of one log. Its segments' summaries are read when they are first needed, from the newest back. */
export class LogHistory implements BlockOwner {
  readonly id: string
  facts: DeviceFacts
  state: LogState
  readonly amendments = new Amendments()
  readonly #folder: string
  readonly #fingerprint: string | null
  #unread: Segment[]
  #blocks: StoredBlock[] = []
  #floor: Edge
  /** Where `#blocks` begins and ends. */
  #front: Edge
  #end: Edge

  /** A writer keeps its history current, and gives no fingerprint. */
  constructor(folder: string, name: LogName, log: RecoveredLog, fingerprint: string | null) {
    this.id = name.id
    this.facts = name.facts
    this.state = log.state
    this.amendments.add(log.amendments.list())
    this.#folder = folder
    this.#fingerprint = fingerprint
    this.#unread = [...log.segments]
    this.#floor = log.floor
    this.#front = log.sealedEnd
    this.#end = log.sealedEnd
  }

  get firstSeq(): number {
    return this.#floor.seq
  }

  get endSeq(): number {
    return this.#end.seq
  }

  get end(): Edge {
    return this.#end
  }

  /** Entries that are lost to damage count too. */
  get entryCount(): number {
    return this.#end.entries - this.#floor.entries
  }

  /** The entries that have expired or were purged. */
  get evicted(): { count: number; maxTime: number; lastLoggedAt: number } {
    const { seq, entries, time, loggedAt } = this.#floor
    if (seq > 1) return { count: entries, maxTime: time, lastLoggedAt: loggedAt }
    return { count: 0, maxTime: Number.NEGATIVE_INFINITY, lastLoggedAt: Number.NEGATIVE_INFINITY }
  }

  /** All rows from `firstSeq` to `endSeq`, with no hole. After `loadIndex` it reads nothing. */
  get blocks(): readonly StoredBlock[] {
    while (this.#readOlder());
    return this.#blocks
  }

  async loadIndex(): Promise<void> {
    while (this.#readOlder()) await setImmediate()
  }

  lastBlocks(count: number): StoredBlock[] {
    while (this.#blocks.length < count && this.#readOlder());
    return this.#blocks.slice(Math.max(0, this.#blocks.length - count))
  }

  /** The blocks that hold the rows from `seq` on. It reads no older summaries. */
  blocksFrom(seq: number): StoredBlock[] {
    while (this.#front.seq > seq && this.#readOlder());
    return this.#blocks.slice(this.#blocks.findLastIndex(({ endSeq }) => endSeq <= seq) + 1)
  }

  /** Whether nobody else has written, purged or expired anything since it was opened. */
  isCurrent(): boolean {
    return this.#fingerprint === null || this.#fingerprint === fingerprintOf(this.#folder)
  }

  hasExpired(seq: number): boolean {
    return seq < listFiles(this.#folder).floor.seq
  }

  /** Lets go of the blocks that retention has removed, in this process or another. */
  dropExpired(): void {
    const { floor } = listFiles(this.#folder)
    if (floor.seq <= this.#floor.seq || floor.seq > this.#end.seq) return
    this.#floor = floor
    this.#unread = this.#unread.filter(({ limitSeq }) => limitSeq > floor.seq)
    this.amendments.dropBefore(floor.seq)
    if (this.#front.seq >= floor.seq) return
    this.#unread = []
    this.#blocks = this.#blocks.filter(({ firstSeq }) => firstSeq >= floor.seq)
    this.#front = this.#blocks[0] ? edgeBefore(this.#blocks[0]) : this.#end
  }

  addSealed(path: string, frame: FrameAt): void {
    this.add(this.#blockAt(path, frame))
  }

  add(block: StoredBlock): void {
    this.addLost(edgeBefore(block))
    this.#blocks.push(block)
    this.#end = edgeAfter(block)
  }

  /** The rows from its end up to the edge are lost. */
  addLost(edge: Edge): void {
    if (edge.seq <= this.#end.seq) return
    for (const block of StoredBlock.lostBetween(this.#end, edge)) this.#blocks.push(block)
    this.#end = edge
  }

  amend(list: Partial<AmendmentList>): void {
    const { processes = [], gaps = [], dates = [] } = list
    this.amendments.add(list)
    const revise = (firstSeq: number, endSeq: number): StoredBlock | undefined => {
      let index = this.#blocks.findLastIndex((block) => block.firstSeq < endSeq)
      const last = this.#blocks[index]
      for (let block = last; block && block.endSeq > firstSeq; block = this.#blocks[--index]) block.revision++
      return last
    }
    for (const { record, endSeq } of processes) revise(record[0], endSeq)
    for (const { seq } of gaps) revise(seq, seq + 1)
    for (const amendment of dates)
      Object.assign(revise(amendment.firstSeq, amendment.firstSeq + 1) ?? {}, amendment.dates)
  }

  #blockAt(path: string, { header, offset }: FrameAt): StoredBlock {
    const { sections, byteLength: _, ...summary } = header
    const dates = this.amendments.datesOf(summary.firstSeq)?.dates
    return new StoredBlock(Object.assign(summary, dates), { kind: 'file', path, offset, sections, owner: this })
  }

  /** Says whether there was anything left to read. */
  #readOlder(): boolean {
    const segment = this.#unread.at(-1)
    if (!segment) {
      // A segment that was not there to be read may have expired since it was listed.
      if (this.#front.seq > this.#floor.seq) this.dropExpired()
      if (this.#front.seq <= this.#floor.seq) return false
      this.#blocks = [...StoredBlock.lostBetween(this.#floor, this.#front), ...this.#blocks]
      this.#front = this.#floor
      return false
    }
    const { blocks: frames, notes } = readSegment(segment)
    this.#unread.pop()
    for (const list of notes.toReversed()) this.amendments.addEarlier(list)
    const older: StoredBlock[] = []
    for (const frame of frames.toReversed()) {
      const block = this.#blockAt(segment.path, frame)
      if (block.firstSeq < this.#floor.seq || block.endSeq > this.#front.seq) continue
      if (block.endSeq < this.#front.seq)
        for (const lost of StoredBlock.lostBetween(edgeAfter(block), this.#front).reverse()) older.push(lost)
      older.push(block)
      this.#front = edgeBefore(block)
    }
    this.#blocks = older.reverse().concat(this.#blocks)
    return true
  }
}
