// A reader of logd up to Android 11 (logd/LogTimes.cpp, and flushTo() in logd/LogBuffer.cpp).
import { API } from '@droiddeck/android'
import type { LogEntry } from './entry.ts'
import type { EntryList, Link } from './entry-list.ts'
import type { Cursor, ReadRequest } from './store.ts'

/** In looking back for its place, a reader gives up after this many entries that are stamped earlier. */
const LOOK_BACK_ENTRIES = 300
/** In microseconds. Nothing that is stamped this close to a reader's place is pruned, nor cleared. */
const PRUNE_MARGIN = 3e6

export class ListCursor implements Cursor {
  readonly request: ReadRequest
  readonly disconnect: () => void
  /** How many entries of each buffer it must pass over, for being too slow. */
  readonly toSkip = new Map<number, number>()
  isClosed = false
  readonly #list: EntryList
  readonly #sdk: number
  /** The link after which the pass goes on. */
  #behind: Link | null = null
  /** Of the entry that it sent last. Arrival tells equal stamps apart, as their nanoseconds do on a phone. */
  #sent: { stamp: number; arrival: number }
  #seenStamp: number
  /** Android 8.0 sends nothing that is stamped before the entry which ended its previous pass. */
  #earliest = 0
  #isLeading = true

  constructor(list: EntryList, sdk: number, request: ReadRequest, disconnect: () => void) {
    this.#list = list
    this.#sdk = sdk
    this.request = request
    this.disconnect = disconnect
    this.#sent = { stamp: request.after, arrival: 0 }
    this.#seenStamp = request.after
    if (sdk < API.android8 && request.after > 0) this.#passWhile(({ entry }) => entry.stamp <= request.after)
  }

  /** Whether logd keeps this entry for the reader's sake. */
  needs({ entry, arrival }: Link): boolean {
    if (this.#sdk < API.android8) return arrival > (this.#behind?.arrival ?? 0)
    return entry.stamp >= this.#seenStamp - PRUNE_MARGIN
  }

  /** Whether logd takes the reader for slow, when it is in the way of pruning. */
  get isBehind(): boolean {
    return this.#sdk < API.android8 || this.#seenStamp < (this.#list.last?.entry.stamp ?? 0) - 1e6
  }

  beginPass(): void {
    this.toSkip.clear()
    if (this.#sdk === API.android8) this.#earliest = this.#sent.stamp
    if (this.#sdk >= API.android8) this.#behind = this.#sent.stamp === 0 ? null : this.#findPlaceByStamp()
  }

  keepLast(count: number): number {
    let ahead = 0
    let isLeading = true
    for (let link = this.#list.after(this.#behind); link; link = link.next) {
      isLeading &&= link.entry.standsFor > 0
      if (!isLeading && this.request.buffers.includes(link.entry.buffer)) ahead++
    }
    for (; ahead > count; ahead--) this.next()
    return ahead
  }

  next(): LogEntry | null {
    for (let link = this.#list.after(this.#behind); link; link = link.next) {
      const { entry, arrival } = link
      this.#behind = link
      if (entry.stamp < this.#earliest) continue
      this.#seenStamp = entry.stamp
      const toSkip = this.toSkip.get(entry.buffer) ?? 0
      if (toSkip > 0) {
        this.toSkip.set(entry.buffer, toSkip - 1)
        continue
      }
      // A reader is never sent a `chatty` entry as its first.
      this.#isLeading &&= entry.standsFor > 0
      if (this.#isLeading || !this.request.buffers.includes(entry.buffer)) continue
      this.#sent = { stamp: entry.stamp, arrival }
      return entry
    }
    this.#seenStamp = this.#sent.stamp
    return null
  }

  close(): void {
    this.isClosed = true
  }

  #passWhile(isPassed: (link: Link) => boolean): void {
    for (let link = this.#list.first; link && isPassed(link); link = link.next) this.#behind = link
  }

  /**
   * From Android 8 a reader remembers only a stamp, and looks back from the end for it. From 8.1 it knows the
   * entry with that stamp for its own.
   */
  #findPlaceByStamp(): Link | null {
    const { stamp, arrival } = this.#sent
    const isAndroid80 = this.#sdk === API.android8
    let behind = this.#list.last
    let earlier = 0
    for (let link = this.#list.last; link; link = link.previous) {
      const order = link.entry.stamp - stamp || link.arrival - arrival
      if (order > 0) behind = link.previous
      else if (order === 0 && !isAndroid80) return link
      else if (++earlier === LOOK_BACK_ENTRIES || (isAndroid80 && link.entry.stamp < stamp - PRUNE_MARGIN)) break
    }
    return behind
  }
}
