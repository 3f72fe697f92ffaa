import type { LogEntry } from './entry.ts'

export interface Link {
  entry: LogEntry
  /** Its place in the order of arrival. */
  readonly arrival: number
  /** A link that was removed keeps its neighbours, so that whoever stood on it finds the way on. */
  previous: Link | null
  next: Link | null
  isRemoved: boolean
}

/** The one list in which logd kept the entries of all buffers up to Android 11. */
export class EntryList {
  first: Link | null = null
  last: Link | null = null
  #arrivals = 0

  /** Null puts it first. */
  insertAfter(previous: Link | null, entry: LogEntry): Link {
    const next = previous ? previous.next : this.first
    const link: Link = { entry, arrival: ++this.#arrivals, previous, next, isRemoved: false }
    this.#join(previous, link)
    this.#join(link, next)
    return link
  }

  remove(link: Link): void {
    this.#join(link.previous, link.next)
    link.isRemoved = true
  }

  /** The link that is in the list after this one, which may itself have been removed. Null gives the first. */
  after(link: Link | null): Link | null {
    let before = link
    while (before?.isRemoved) before = before.previous
    return before ? before.next : this.first
  }

  #join(left: Link | null, right: Link | null): void {
    if (left) left.next = right
    else this.first = right
    if (right) right.previous = left
    else this.last = left
  }
}
