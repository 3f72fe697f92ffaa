import { setTimeout as sleep } from 'node:timers/promises'
import {
  type EntryBatch,
  EntryScanner,
  type EntrySink,
  holdsEvents,
  MAX_ENTRY_BYTES,
  type RawEntry,
} from '@droiddeck/android'
import { Changes } from '../../../kernel/async/changes.ts'
import type { EntryFilter } from './entry-filter.ts'
import { fingerprint } from './replay.ts'

/** What stdio holds back at the most. */
const BLOCK_BYTES = 4096
/** A block holds up to 133 of the shortest entries. */
export const TAIL_ENTRIES = 200
/** When the stream has been silent for so long, no block is about to bring the last lines. */
const SILENCE_MS = 30
/** Each fetch starts a process on the device. A lone line is fetched at once, and steady talk twice a second. */
const FETCH_INTERVAL_MS = 500
const ALLOWANCE_MS = 10 * FETCH_INTERVAL_MS
/** For a tail, logd unpacks all of its buffers. With large ones, fetches are spaced so as to take no more of its time. */
const FETCH_SHARE = 0.1

export interface HeldLinesParts {
  /** Takes the following stream. */
  stream: EntryFilter
  /** Follows the log as text, calling `onOutput` for each piece, and ends after some thousand lines. */
  followText(onOutput: () => void, signal: AbortSignal): Promise<void>
  /** The last `TAIL_ENTRIES` entries. */
  readTail(signal: AbortSignal): Promise<Buffer>
  isKnown(entry: RawEntry): boolean
  /** Adds those of these entries that are new to the log. */
  addTail(tail: Buffer): void
}

/**
 * Android 13's `logcat -B` does not flush (logcat/logcat.cpp), so the newest lines wait until 4 KB are full. Its text
 * output does flush, but cuts long tags and cannot be told from a message. So a text follow only says that something was
 * logged, the lines are fetched with `-t`, which flushes as it exits, and their copies in the stream are passed over.
 */
export class HeldLines implements EntrySink {
  readonly #parts: HeldLinesParts
  readonly #changes = new Changes()
  /** By fingerprint, the entries that were fetched and have yet to come in the stream, the oldest first. */
  readonly #fetched = new Map<number, number>()
  /** The fingerprint of the stream's last entry. */
  #lastStreamed: number | null = null
  readonly #streamed = { bytes: 0, at: 0 }
  /** `wanted` rises whenever lines may be held, and `fetched` follows it. */
  readonly #rounds = { wanted: 1, fetched: 0 }
  #waiters = 0
  #isListening = false
  /** When the allowance of fetches is whole again. */
  #restedAt = 0

  constructor(parts: HeldLinesParts) {
    this.#parts = parts
  }

  skipped(byteCount: number): void {
    this.#parts.stream.skipped(byteCount)
  }

  entries(batch: EntryBatch): void {
    const { stream } = this.#parts
    this.#lastStreamed = fingerprint(batch.entry(batch.count - 1))
    this.#streamed.bytes += (batch.starts[batch.count] ?? 0) - (batch.starts[0] ?? 0)
    this.#streamed.at = performance.now()
    let index = 0
    for (; index < batch.count && this.#fetched.size > 0; index++) {
      if (!this.#wasFetched(fingerprint(batch.entry(index)))) stream.entries(batch, index, index + 1)
    }
    stream.entries(batch, index)
    this.#changes.notify()
  }

  /** The work that runs while the log is followed. */
  run(signal: AbortSignal): Promise<never>[] {
    return [this.#keepListening(signal), this.#keepFetching(signal)]
  }

  /** Waits until the lines that are held back now are in the log. */
  async flush(signal: AbortSignal): Promise<void> {
    const rounds = this.#rounds
    if (!this.#isListening) rounds.wanted++
    const round = rounds.wanted
    const pushedOutAt = this.#streamed.bytes + BLOCK_BYTES + MAX_ENTRY_BYTES
    this.#waiters++
    this.#changes.notify()
    try {
      await this.#changes.until(() => rounds.fetched >= round || this.#streamed.bytes >= pushedOutAt, signal)
    } finally {
      this.#waiters--
    }
  }

  async #keepListening(signal: AbortSignal): Promise<never> {
    const noteLine = (): void => {
      this.#rounds.wanted++
      this.#changes.notify()
    }
    for (;;) {
      this.#isListening = true
      await this.#parts.followText(noteLine, signal)
      this.#isListening = false
      // A flood fills its own blocks, and would only come twice.
      do await sleep(SILENCE_MS, null, { signal })
      while (this.#silentInMs() > 0)
      noteLine()
    }
  }

  async #keepFetching(signal: AbortSignal): Promise<never> {
    const rounds = this.#rounds
    for (;;) {
      await this.#changes.until(() => rounds.wanted > rounds.fetched, signal)
      const allowedInMs = this.#restedAt - ALLOWANCE_MS - performance.now()
      const waitMs = Math.max(this.#silentInMs(), allowedInMs)
      if (waitMs > 0 && !(await this.#changes.until(() => this.#waiters > 0, signal, waitMs))) continue
      const round = rounds.wanted
      const startedAt = performance.now()
      if (this.#take(await this.#parts.readTail(signal))) rounds.fetched = round
      const costMs = Math.min(Math.max(FETCH_INTERVAL_MS, (performance.now() - startedAt) / FETCH_SHARE), ALLOWANCE_MS)
      if (allowedInMs <= 0) this.#restedAt = Math.max(this.#restedAt, startedAt) + costMs
      this.#changes.notify()
      await sleep(SILENCE_MS, null, { signal })
    }
  }

  #wasFetched(key: number): boolean {
    const count = this.#fetched.get(key)
    if (count === undefined) return false
    // The stream keeps logd's order, so it has passed or been skipped over all that was fetched before this.
    for (const earlier of this.#fetched.keys()) {
      if (earlier === key) break
      this.#fetched.delete(earlier)
    }
    if (count > 1) this.#fetched.set(key, count - 1)
    else this.#fetched.delete(key)
    return true
  }

  #silentInMs(): number {
    return this.#streamed.at + SILENCE_MS - performance.now()
  }

  /** False if the tail does not join on to the stream, so that its lines would come out of order. */
  #take(tail: Buffer): boolean {
    const keys: number[] = []
    let startsKnown: boolean | undefined
    const collect = (batch: EntryBatch): void => {
      for (let index = 0; index < batch.count; index++) {
        const entry = batch.entry(index)
        keys.push(fingerprint(entry))
        if (!holdsEvents(entry.buffer)) startsKnown ??= this.#parts.isKnown(entry)
      }
    }
    new EntryScanner({ entries: collect, skipped: () => null }).push(tail)
    const joint = keys.lastIndexOf(this.#lastStreamed ?? Number.NaN)
    if (joint < 0 && !startsKnown && keys.length >= TAIL_ENTRIES) return false
    for (const [key, twins] of Map.groupBy(keys.slice(joint + 1), (key) => key)) {
      this.#fetched.set(key, Math.max(twins.length, this.#fetched.get(key) ?? 0))
    }
    this.#parts.addTail(tail)
    return true
  }
}
