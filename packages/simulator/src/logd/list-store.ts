// logd's buffer up to Android 11 (logd/LogBuffer.cpp). It waits for its readers, and prunes the noisiest uid first.
import { setTimeout as sleep } from 'node:timers/promises'
import { API, bufferId } from '@droiddeck/android'
import { MOST_PER_CHATTY_ENTRY, RepeatFolder } from './chatty.ts'
import { type LogEntry, payloadSize } from './entry.ts'
import { EntryList, type Link } from './entry-list.ts'
import { ListCursor } from './list-cursor.ts'
import type { Cursor, ReadRequest, StatisticsOf, Store } from './store.ts'

const FEWEST_PRUNED = 4
const MOST_PRUNED = 256
const CLEAR_ATTEMPTS = 4
/** In microseconds: how far back an entry is sorted, and after how long a `chatty` entry takes no more lines. */
const SORT_WITHIN = 5e6
const CHATTY_OPEN_FOR = 10e6
const CHATTY_CLOSES_FROM_LINES = 10
export const PRUNED_BY_UID = (['main', 'radio', 'events', 'system'] as const).map(bufferId)

export class ListStore implements Store {
  readonly #sdk: number
  readonly #statisticsOf: StatisticsOf
  readonly #list = new EntryList()
  readonly #folder: RepeatFolder | null
  #cursors: ListCursor[] = []
  /** For each buffer, a link up to which it has no entry, which spares a walk past those of the other buffers. */
  readonly #emptyUpTo = new Map<number, Link | null>()

  constructor(sdk: number, statisticsOf: StatisticsOf) {
    this.#sdk = sdk
    this.#statisticsOf = statisticsOf
    const countOnly = (entry: LogEntry): void => statisticsOf(entry.buffer).countInTotal(payloadSize(entry))
    this.#folder = sdk < API.android8 ? null : new RepeatFolder(sdk, (entry) => this.#store(entry), countOnly)
  }

  add(entry: LogEntry): void {
    if (this.#folder) this.#folder.add(entry)
    else this.#store(entry)
  }

  open(request: ReadRequest, disconnect: () => void): Cursor {
    const cursor = new ListCursor(this.#list, this.#sdk, request, disconnect)
    this.#cursors = [...this.#openCursors(), cursor]
    return cursor
  }

  /** It waits a second at a time for a reader that is behind. At last it disconnects the buffer's readers, and fails. */
  async clear(buffer: number, uid: number | null): Promise<boolean> {
    for (let attempt = 1; this.#pruneOldest(buffer, Number.POSITIVE_INFINITY, uid) === 'blocked'; attempt++) {
      if (attempt === CLEAR_ATTEMPTS) {
        for (const cursor of this.#readersOf(buffer)) cursor.disconnect()
        return false
      }
      await sleep(1000)
    }
    return true
  }

  consumed(buffer: number): number {
    return this.#statisticsOf(buffer).now.bytes
  }

  entries(): LogEntry[] {
    const entries: LogEntry[] = []
    for (let link = this.#list.first; link; link = link.next) entries.push(link.entry)
    return entries
  }

  #openCursors(): ListCursor[] {
    return this.#cursors.filter(({ isClosed }) => !isClosed)
  }

  #readersOf(buffer: number): ListCursor[] {
    return this.#openCursors().filter(({ request }) => request.buffers.includes(buffer))
  }

  #store(entry: LogEntry): void {
    const statistics = this.#statisticsOf(entry.buffer)
    const link = this.#list.insertAfter(this.#placeFor(entry), entry)
    if (link.next) this.#emptyUpTo.delete(entry.buffer)
    if (entry.standsFor === 0) statistics.countInTotal(payloadSize(entry))
    statistics.countInNow(entry, payloadSize(entry), 1)

    const { bytes, count } = statistics.now
    if (bytes <= statistics.size) return
    const excess = Math.floor((count * (bytes - 0.9 * statistics.size)) / bytes)
    const rows = Math.min(MOST_PRUNED, Math.max(excess, Math.floor(count / 100), FEWEST_PRUNED))
    this.#pruneOldest(entry.buffer, this.#pruneNoisiest(entry.buffer, rows), null)
  }

  /** While nobody reads, an entry that comes late is sorted into its place. */
  #placeFor({ stamp }: LogEntry): Link | null {
    let previous = this.#list.last
    const lateBy = (previous?.entry.stamp ?? 0) - stamp
    const isTooLate = this.#sdk >= API.android8 && lateBy > SORT_WITHIN
    if (lateBy <= 0 || isTooLate || this.#openCursors().length > 0) return previous
    while (previous && previous.entry.stamp > stamp) previous = previous.previous
    return previous
  }

  *#linksOf(buffer: number): Generator<Link> {
    let link = this.#list.after(this.#emptyUpTo.get(buffer) ?? null)
    while (link && link.entry.buffer !== buffer) link = link.next
    if (link) this.#emptyUpTo.set(buffer, link.previous)
    for (; link; link = link.next) if (link.entry.buffer === buffer) yield link
  }

  /** Null removes the entry. */
  #replace(link: Link, entry: LogEntry | null): void {
    const statistics = this.#statisticsOf(link.entry.buffer)
    statistics.countInNow(link.entry, payloadSize(link.entry), -1)
    if (!entry) {
      this.#list.remove(link)
      return
    }
    statistics.countInNow(entry, payloadSize(entry), 1)
    link.entry = entry
  }

  /** Turns lines of the uid that has the most bytes into `chatty` entries. Gives how many rows are still to go. */
  #pruneNoisiest(buffer: number, rows: number): number {
    const statistics = this.#statisticsOf(buffer)
    const [first, second] = statistics.noisiest
    if (!PRUNED_BY_UID.includes(buffer) || !first || !second) return rows
    const [uid, usage] = first
    const floor = Math.max(second[1].bytes, statistics.size / 8)
    // logd lets the others' lines reach back only about ten times as far as they otherwise would.
    if (usage.bytes <= statistics.size / 8 || usage.bytes <= 10 * usage.pruned) return rows

    const readers = this.#readersOf(buffer)
    const chattyOfThread = new Map<string, Link>()
    let left = rows
    let isLeading = true
    for (const link of this.#linksOf(buffer)) {
      const { entry } = link
      if (left === 0 || usage.bytes < floor || readers.some((reader) => reader.needs(link))) break
      if (entry.standsFor === 0 && entry.uid !== uid) {
        isLeading = false
        for (const [thread, { entry: chatty }] of chattyOfThread) {
          const isOld = chatty.stamp < entry.stamp - CHATTY_OPEN_FOR
          if (isOld && chatty.standsFor >= CHATTY_CLOSES_FROM_LINES) chattyOfThread.delete(thread)
        }
        continue
      }
      if (entry.standsFor === 0) left--
      // What is at the very start of the buffer goes without a trace.
      if (isLeading) this.#replace(link, null)
      else this.#foldInto(chattyOfThread, link)
    }
    return left === rows || left === 0 ? left : this.#pruneNoisiest(buffer, left)
  }

  #foldInto(chattyOfThread: Map<string, Link>, link: Link): void {
    const { uid, pid, tid, standsFor } = link.entry
    const thread = `${uid} ${pid} ${tid}`
    const lines = standsFor || 1
    const chatty = chattyOfThread.get(thread)
    if (chatty && chatty.entry.standsFor + lines <= MOST_PER_CHATTY_ENTRY) {
      this.#replace(chatty, { ...chatty.entry, standsFor: chatty.entry.standsFor + lines })
      this.#replace(link, null)
      return
    }
    this.#replace(link, { ...link.entry, standsFor: lines })
    chattyOfThread.set(thread, link)
  }

  /** A slow reader that is in the way must skip as many rows, or is disconnected if the buffer has doubled. */
  #pruneOldest(buffer: number, rows: number, uid: number | null): 'blocked' | 'done' {
    const { now, size } = this.#statisticsOf(buffer)
    const readers = this.#readersOf(buffer)
    let left = rows
    for (const link of this.#linksOf(buffer)) {
      if (left === 0) break
      if (uid !== null && link.entry.uid !== uid) continue
      const inTheWay = readers.filter((reader) => reader.needs(link))
      if (inTheWay.length === 0) {
        this.#replace(link, null)
        left--
        continue
      }
      const slow = inTheWay.find(({ isBehind }) => isBehind)
      if (!slow) break
      if (now.bytes > 2 * size) slow.disconnect()
      else slow.toSkip.set(buffer, left)
      return 'blocked'
    }
    return 'done'
  }
}
