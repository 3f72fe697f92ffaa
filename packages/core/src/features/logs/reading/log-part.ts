import type { StoredBlock } from '../history/stored-block.ts'
import type { LogBlock } from '../ring/block.ts'
import type { Marker } from '../ring/markers.ts'
import type { LoggedProcess } from '../store/rows.ts'

const MAX_LOADED_BLOCKS = 12
/** A reader who scrolls comes back to a block within this time. */
const KEEP_LOADED_MS = 10_000

export interface Details {
  readonly processes: readonly LoggedProcess[]
  readonly markers: ReadonlyMap<number, Marker>
}

export interface Columns {
  readonly times: Float64Array
  readonly loggedAt: Float64Array
  readonly priorities: Uint8Array
  readonly processSlots: Uint16Array
}

interface Sections {
  content: LogBlock
  details: ReturnType<StoredBlock['details']>
  columns: Columns
}

type Loaded = Partial<Sections> & { revision: number }

/** For all logs of a thread together. The one that was read last comes last. */
const loaded = new Map<StoredBlock, Loaded>()
let lastRead: StoredBlock | null = null

function unloadDownTo(count: number): void {
  for (const block of loaded.keys()) {
    if (loaded.size <= count) return
    loaded.delete(block)
  }
}

function loadedOf(block: StoredBlock): Loaded {
  const known = loaded.get(block)
  const current = known?.revision === block.revision ? known : { revision: block.revision }
  if (current === known && block === lastRead) return current
  if (loaded.size === 0) setTimeout(() => unloadDownTo(0), KEEP_LOADED_MS).unref()
  lastRead = block
  loaded.delete(block)
  loaded.set(block, current)
  unloadDownTo(MAX_LOADED_BLOCKS)
  return current
}

/**
 * A block of a log, be it in the ring or on disk, and the same object as it moves from one to the other. Its getters
 * read nothing. `details`, `columns` and `content` read more and more of a stored block, through a small cache.
 */
export class LogPart {
  readonly firstSeq: number
  #hot: LogBlock | null
  #stored: StoredBlock | null
  /** Its revisions as it left the ring. */
  #hotRevision = 0
  #hotGapRevision = 0
  readonly #onLoss: () => void

  constructor(block: { hot: LogBlock } | { stored: StoredBlock }, onLoss: () => void) {
    this.#hot = 'hot' in block ? block.hot : null
    this.#stored = 'stored' in block ? block.stored : null
    this.firstSeq = this.source.firstSeq
    this.#onLoss = onLoss
  }

  get source(): LogBlock | StoredBlock {
    return this.#hot ?? (this.#stored as StoredBlock)
  }

  /** The summary of a block that is only on disk. null for one in the ring, whose rows are at hand. */
  get stored(): StoredBlock | null {
    return this.#stored
  }

  /** Any read may find a stored block damaged or expired. Its rows are then withdrawn gaps, but for the last. */
  get isLost(): boolean {
    return this.#stored?.isLost === true
  }

  get rowCount(): number {
    return this.source.rowCount
  }

  get endSeq(): number {
    return this.source.endSeq
  }

  get entryCount(): number {
    return this.source.entryCount
  }

  get minTime(): number {
    return this.source.minTime
  }

  get maxTime(): number {
    return this.source.maxTime
  }

  /** The first row's stamp. */
  get firstTime(): number {
    return this.#stored ? this.#stored.firstTime : (this.#hot?.time(0) ?? 0)
  }

  get firstLoggedAt(): number {
    return this.#stored ? this.#stored.firstLoggedAt : (this.#hot?.loggedAt[0] ?? 0)
  }

  get lastLoggedAt(): number {
    return this.#stored ? this.#stored.lastLoggedAt : (this.#hot?.loggedAt[this.rowCount - 1] ?? 0)
  }

  get mayHaveGaps(): boolean {
    return this.#stored ? this.#stored.gapCount > 0 : this.entryCount < this.rowCount
  }

  get mayHaveCrashes(): boolean {
    return this.#stored?.crashRows !== 0
  }

  /** Rises when one of its processes is named or its rows are dated, which outdates what some filters made of it. */
  get revision(): number {
    return this.#hotRevision + this.source.revision
  }

  /** Rises when a gap in it may have changed, which outdates what every filter made of it. */
  get gapRevision(): number {
    const own = this.#hot?.gapRevision ?? (this.#stored?.gapCount ? this.#stored.revision : 0)
    return this.#hotGapRevision + own + Number(this.isLost)
  }

  leaveRing(stored: StoredBlock): void {
    // An amendment that came after it left the ring has reached only the stored block, whose revision then counts too.
    this.#hotRevision = this.revision
    this.#hotGapRevision = this.gapRevision
    this.#hot = null
    this.#stored = stored
  }

  details(): Details {
    if (this.#hot) return { processes: this.#hot.processes.values, markers: this.#hot.markers }
    return this.#read('details', (stored) => stored.details())
  }

  /** A marker's stamp and date. */
  markerTimes(row: number): { time: number; loggedAt: number } {
    if (this.#hot) return { time: this.#hot.time(row), loggedAt: this.#hot.loggedAt[row] ?? 0 }
    const times = this.#read('details', (stored) => stored.details()).markerTimes.get(row)
    return times ?? { time: this.minTime, loggedAt: this.firstLoggedAt }
  }

  columns(): Columns {
    const block = this.#hot ?? loadedOf(this.#stored as StoredBlock).content
    if (!block) return this.#read('columns', (stored) => stored.columns())
    const { times, loggedAt, priorities, processes } = block
    return { times, loggedAt, priorities, processSlots: processes.slots }
  }

  content(): LogBlock {
    return this.#hot ?? this.#read('content', (stored) => stored.load())
  }

  #read<Key extends keyof Sections>(key: Key, read: (stored: StoredBlock) => Sections[Key]): Sections[Key] {
    const stored = this.#stored as StoredBlock
    const known = (loadedOf(stored) as Partial<Sections>)[key]
    if (known) return known
    const wasLost = stored.isLost
    const section = read(stored)
    Object.assign(loadedOf(stored), { [key]: section })
    if (stored.isLost && !wasLost) this.#onLoss()
    return section
  }
}
