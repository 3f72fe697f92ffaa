import type { ScriptEvent } from '@droiddeck/frida'
import { DroidDeckError } from '../../../kernel/error.ts'
import { messages } from '../messages.ts'

export interface EventPage {
  events: ScriptEvent[]
  /** The number of the last event that was read or dropped. */
  nextCursor: number
  /** The events after the cursor that are no longer held. They all lie before the first of `events`. */
  droppedCount: number
  /** Those that are held after `nextCursor`. */
  remaining: number
}

/** A script's latest events, without a gap among them. */
export class EventRing {
  readonly #capacity: number
  #events: ScriptEvent[] = []

  constructor(capacity: number) {
    this.#capacity = capacity
  }

  /** How many the script has had. */
  get total(): number {
    return this.#events.at(-1)?.seq ?? 0
  }

  /** A worker drops events only from a batch that fills the ring by itself, so no gap comes to lie inside. */
  add(batch: readonly ScriptEvent[]): void {
    this.#events = this.#events.concat(batch).slice(-this.#capacity)
  }

  read(cursor: number, limit: number): EventPage {
    if (cursor > this.total) throw new DroidDeckError('CURSOR_EXPIRED', messages.cursorPastEnd({ total: this.total }))
    const lastGone = this.total - this.#events.length
    const start = Math.max(cursor, lastGone)
    const events = this.#events.slice(start - lastGone, start - lastGone + limit)
    const nextCursor = start + events.length
    return { events, nextCursor, droppedCount: start - cursor, remaining: this.total - nextCursor }
  }
}
