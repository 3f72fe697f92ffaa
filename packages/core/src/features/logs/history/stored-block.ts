import { BLOCK_ROWS, LogBlock } from '../ring/block.ts'
import type { GapMarker } from '../ring/markers.ts'
import type { Amendments } from './amendments.ts'
import { BlockFile, type BlockLocation } from './block-file.ts'
import type { Details } from './details.ts'
import { type FrameSummary, PRIORITY_COUNT, unlessUnreadable } from './frame.ts'
import type { Edge } from './log-files.ts'
import type { Shape, Stamps } from './row-unpacking.ts'
import { edgeAfter, edgeBefore } from './segment-reading.ts'

export type BlockColumns = Stamps & Pick<Shape, 'priorities' | 'processSlots'>

/** What the blocks in a log's segments share. */
export interface BlockOwner {
  readonly amendments: Amendments
  hasExpired(seq: number): boolean
}

type Content =
  | { kind: 'file'; path: string; offset: number; sections: number[]; owner: BlockOwner }
  | { kind: 'memory'; block: LogBlock }
  | { kind: 'lost'; gap: GapMarker }

const NO_LEVELS = new Array<number>(PRIORITY_COUNT).fill(0)

function gapBetween(before: Edge, after: Edge, reason: 'damaged' | 'evicted'): GapMarker {
  const count = after.entries > before.entries ? after.entries - before.entries : null
  const to = after.time || before.time
  return {
    kind: 'gap',
    seq: after.seq - 1,
    reason,
    from: before.time === 0 ? null : Math.min(before.time, to),
    to,
    endedAt: Math.max(before.loggedAt, after.loggedAt),
    count,
    isCountExact: count !== null,
    process: null,
    buffers: null,
    repeatedSeq: null,
    isWithdrawn: false,
  }
}

function lostSummary(firstSeq: number, endSeq: number, entriesBefore: number, gap: GapMarker, loggedAt: number) {
  const time = gap.from ?? gap.to
  return {
    firstSeq,
    rowCount: endSeq - firstSeq,
    entryCount: 0,
    minTime: time,
    maxTime: gap.to,
    firstTime: time,
    lastTime: time,
    firstLoggedAt: loggedAt,
    lastLoggedAt: loggedAt,
    minSkew: time - loggedAt,
    maxSkew: time - loggedAt,
    levelCounts: NO_LEVELS,
    bufferMask: 0,
    crashRows: 0,
    gapCount: gap.seq < endSeq ? 1 : 0,
    processEventCount: 0,
    entriesBefore,
    capturedAt: 0,
  } satisfies FrameSummary
}

/**
 * A summary of stored rows, from which they can be loaded. Rows that are lost keep their numbers, so that readers meet
 * no hole: they load as withdrawn gaps, apart from the last, which is a gap with the count.
 */
export class StoredBlock implements FrameSummary {
  firstSeq = 0
  rowCount = 0
  entryCount = 0
  minTime = 0
  maxTime = 0
  firstTime = 0
  lastTime = 0
  firstLoggedAt = 0
  lastLoggedAt = 0
  minSkew = 0
  maxSkew = 0
  levelCounts = NO_LEVELS
  bufferMask = 0
  crashRows = 0
  gapCount = 0
  processEventCount = 0
  entriesBefore = 0
  capturedAt = 0
  /** Rises with each amendment that may touch it, and when it turns out to be damaged. */
  revision = 0
  #content: Content

  constructor(summary: FrameSummary, content: Content) {
    Object.assign(this, summary)
    this.#content = content
  }

  /** Stands in for the rows between two edges. */
  static lostBetween(before: Edge, after: Edge): StoredBlock[] {
    const gap = gapBetween(before, after, 'damaged')
    const blocks: StoredBlock[] = []
    for (let seq = before.seq; seq < after.seq; seq += BLOCK_ROWS) {
      const endSeq = Math.min(seq + BLOCK_ROWS, after.seq)
      const summary = lostSummary(seq, endSeq, before.entries, gap, before.loggedAt || after.loggedAt)
      blocks.push(new StoredBlock(summary, { kind: 'lost', gap }))
    }
    return blocks
  }

  get endSeq(): number {
    return this.firstSeq + this.rowCount
  }

  get markerCount(): number {
    return this.rowCount - this.entryCount
  }

  get isLost(): boolean {
    return this.#content.kind === 'lost'
  }

  /** For another thread. null for rows that are in no segment, which only `load` gives. */
  get location(): BlockLocation | null {
    if (this.#content.kind !== 'file') return null
    const { path, offset, sections, owner } = this.#content
    const { firstSeq, rowCount } = this
    const amendments = owner.amendments.ofBlock(firstSeq, this.endSeq, this.gapCount > 0)
    return { path, offset, sections, firstSeq, rowCount, amendments }
  }

  details(): Details {
    return this.#fromFile((file) => file.details()) ?? this.#detailsInMemory()
  }

  columns(): BlockColumns {
    const fromFile = this.#fromFile((file) => ({ ...file.stamps(), ...file.shape() }))
    if (fromFile) return fromFile
    const { times, loggedAt, priorities, processes, rowCount } = this.load()
    return {
      times: times.subarray(0, rowCount),
      loggedAt: loggedAt.subarray(0, rowCount),
      priorities: priorities.subarray(0, rowCount),
      processSlots: processes.slots.subarray(0, rowCount),
    }
  }

  load(): LogBlock {
    const fromFile = this.#fromFile((file) => file.toLogBlock())
    if (fromFile) return fromFile
    if (this.#content.kind === 'memory') return this.#content.block
    const { gap } = this.#content as Extract<Content, { kind: 'lost' }>
    const withdrawn = { ...gap, isWithdrawn: true }
    const block = new LogBlock(this.firstSeq)
    for (let seq = this.firstSeq; seq < this.endSeq; seq++)
      block.addMarker(this.firstTime, this.firstLoggedAt, seq === gap.seq ? gap : withdrawn)
    return block
  }

  #detailsInMemory(): Details {
    const block = this.load()
    const markerTimes: Details['markerTimes'] = new Map()
    for (const row of block.markers.keys())
      markerTimes.set(row, { time: block.time(row), loggedAt: block.loggedAt[row] ?? 0 })
    return { processes: block.processes.values, markers: block.markers, markerTimes }
  }

  #fromFile<Result>(read: (file: BlockFile) => Result): Result | null {
    const content = this.#content
    if (content.kind !== 'file') return null
    const result = unlessUnreadable(() => read(new BlockFile(this.location as BlockLocation)))
    if (result !== null) return result
    const reason = content.owner.hasExpired(this.firstSeq) ? 'evicted' : 'damaged'
    const before = { ...edgeBefore(this), time: this.minTime }
    const gap = gapBetween(before, { ...edgeAfter(this), time: this.maxTime }, reason)
    Object.assign(this, lostSummary(this.firstSeq, this.endSeq, this.entriesBefore, gap, this.firstLoggedAt))
    this.#content = { kind: 'lost', gap }
    this.revision++
    return null
  }
}
