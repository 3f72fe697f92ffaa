// The `chatty` entries of Android 7 to 11, and the folding of repeated lines that began with 8 (logd/LogBuffer.cpp).
import { holdsEvents, priorityOf } from '@droiddeck/android'
import { eventPayload, intEventValue, type LogEntry, payloadOf, withPayload } from './entry.ts'
import { CHATTY_EVENT, dropEventTag, uidName } from './names.ts'

/** The count is an unsigned short. */
export const MOST_PER_CHATTY_ENTRY = 65_535
/** In microseconds. */
const REPEAT_WITHIN = 60e6

/** What a reader is sent for a `chatty` entry (logd/LogBufferElement.cpp). */
export function spellOutChatty(entry: LogEntry, word: 'expire' | 'identical', process: string | null): LogEntry {
  const { uid, standsFor } = entry
  const writer = [`uid=${uid}(${uidName(uid)})`, ...(process ? [process] : [])].join(' ')
  const text = `${writer} ${word} ${standsFor} line${standsFor > 1 ? 's' : ''}`
  if (holdsEvents(entry.buffer)) return withPayload(entry, eventPayload(CHATTY_EVENT, text))
  return withPayload(entry, Buffer.concat([Uint8Array.of(priorityOf('I')), Buffer.from(`chatty\0${text}\0`)]))
}

interface Run {
  last: LogEntry
  /** Whether `last` has yet to be stored and counted. */
  isHeld: boolean
  chatty: LogEntry | null
}

/**
 * Of a run of equal lines in one buffer, the first is stored at once. The last is held back, and missing from `Total`,
 * until another line comes to that buffer. Those between are counted in `Total`, and become one `chatty` entry.
 */
export class RepeatFolder {
  readonly #runs = new Map<number, Run>()
  readonly #dropTag: number
  readonly #store: (entry: LogEntry) => void
  readonly #countOnly: (entry: LogEntry) => void

  constructor(sdk: number, store: (entry: LogEntry) => void, countOnly: (entry: LogEntry) => void) {
    this.#dropTag = dropEventTag(sdk)
    this.#store = store
    this.#countOnly = countOnly
  }

  add(entry: LogEntry): void {
    const run = this.#runs.get(entry.buffer)
    const likeness = run ? this.#compare(run.last, entry) : 'different'
    if (!run || likeness === 'different') {
      if (run?.chatty) this.#store(run.chatty)
      if (run?.isHeld) this.#store(run.last)
      this.#runs.set(entry.buffer, { last: entry, isHeld: false, chatty: null })
      this.#store(entry)
      return
    }
    const previous = run.last
    run.last = entry
    if (!run.isHeld) {
      run.isHeld = true
      return
    }
    this.#countOnly(previous)
    if (likeness === 'drop events' && !run.chatty) {
      const sum = (intEventValue(previous, this.#dropTag) ?? 0) + (intEventValue(entry, this.#dropTag) ?? 0)
      run.last = withPayload(entry, eventPayload(this.#dropTag, sum))
      return
    }
    const folded = run.chatty?.standsFor ?? 0
    if (run.chatty && folded === MOST_PER_CHATTY_ENTRY) this.#store(run.chatty)
    run.chatty = { ...previous, standsFor: (folded % MOST_PER_CHATTY_ENTRY) + 1 }
  }

  /** Two drop events with the same count are equal lines like any others, and folding them loses their counts. */
  #compare(last: LogEntry, entry: LogEntry): 'different' | 'equal' | 'drop events' {
    const isSameThread = last.uid === entry.uid && last.pid === entry.pid && last.tid === entry.tid
    if (!isSameThread || entry.stamp > last.stamp + REPEAT_WITHIN) return 'different'
    if (last.bytes.length === entry.bytes.length && payloadOf(last).equals(payloadOf(entry))) return 'equal'
    return [last, entry].every((one) => intEventValue(one, this.#dropTag) !== null) ? 'drop events' : 'different'
  }
}
