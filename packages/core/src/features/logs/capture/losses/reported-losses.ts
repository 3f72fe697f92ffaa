import { API, type Chatty, type EntryBatch, isBefore, LOG_BUFFERS, type RawEntry } from '@droiddeck/android'
import type { Changes } from '../../../../kernel/async/changes.ts'
import { detailsOf } from '../../ring/kept-blocks.ts'
import type { GapMarker } from '../../ring/markers.ts'
import { type LogRing, MAX_RING_ENTRIES, type NewGap } from '../../ring/ring.ts'
import type { ProcessTable } from '../process-table.ts'
import { endingAt } from './span.ts'

/** In a flood liblog reports thousands of times a second. A process gets one row in this time. */
const DROP_ROW_MS = 250
/** By this time after a drop event its row has surely been added, and it is within so many rows of the end. */
const DROP_ROW_DUE_MS = 1000
const TAIL_ROWS = 100_000
const SYSTEM_UID = 1000
const KEPT_WRITERS = 1000

export interface ReportedLossesParts {
  ring: LogRing
  processes: ProcessTable
  changes: Changes
  sdk: number | null
  bootSeq: number
  /** The time on the device's clock. */
  now(): number
}

/** logd prunes the noisiest uid's oldest lines, or for the system's uid the noisiest process's (logd/LogBuffer.cpp). */
const prunedAs = (buffer: number, uid: number, pid: number): number =>
  (uid === SYSTEM_UID ? -pid : uid) * LOG_BUFFERS.length + buffer

/** Makes gaps of the losses that the log itself tells of. */
export class ReportedLosses {
  readonly #parts: ReportedLossesParts
  /** By pid, the stamps of its last drop event and of the last that got a row. */
  readonly #lastDrops = new Map<number, { eventStamp: number; rowStamp: number }>()
  /** By pid, the drops that have no row yet. */
  readonly #gathered = new Map<number, NewGap & { count: number }>()
  /** By `prunedAs`, the gaps that last until that writer's next line. */
  readonly #pruned = new Map<number, GapMarker[]>()
  /** By buffer id, the gap of identical lines whose last copy is yet to come. */
  readonly #folded = new Map<number, GapMarker>()
  /** The gaps from this row on are of the backlog that is being read, and nobody has been given them. */
  #unreadSeq = Number.POSITIVE_INFINITY
  #timer: NodeJS.Timeout | undefined

  constructor(parts: ReportedLossesParts) {
    this.#parts = parts
  }

  /** While a backlog is read, the `chatty` entries of one stretch of a process's lines make one gap. */
  set isBacklog(isBacklog: boolean) {
    this.#unreadSeq = isBacklog ? this.#parts.ring.endSeq : Number.POSITIVE_INFINITY
  }

  /** liblog sends the count just before the process's next line. It does not say which buffer the lines were for. */
  noteDropped({ pid, uid, time }: RawEntry, count: number): void {
    const { processes, sdk, now } = this.#parts
    const last = this.#lastDrops.get(pid)
    const earlier = this.#gathered.get(pid)
    // Up to Android 11, logd adds up a run of these events, and sends the sum with the last one's stamp.
    const summedSince = isBefore(API.android12, sdk) ? last?.eventStamp : undefined
    const isSoonAfter = last !== undefined && Math.abs(time - last.eventStamp) < DROP_ROW_MS
    if (earlier && !isSoonAfter) this.#addGathered(pid)
    const gathered = this.#gathered.get(pid) ?? {
      reason: 'dropped',
      from: isSoonAfter ? last.eventStamp : (summedSince ?? this.#lastLineOf(pid, null)?.time ?? null),
      process: processes.writerOf(pid, uid, time),
      count: 0,
    }
    this.#gathered.set(pid, { ...gathered, ...endingAt(time, now()), count: gathered.count + count })

    const isRowDue = last === undefined || Math.abs(time - last.rowStamp) >= DROP_ROW_MS
    if (this.#lastDrops.size >= KEPT_WRITERS) this.#lastDrops.clear()
    this.#lastDrops.set(pid, { eventStamp: time, rowStamp: isRowDue ? time : last.rowStamp })
    if (isRowDue) this.#addGathered(pid)
    else this.#timer ??= setTimeout(() => this.flush(), DROP_ROW_MS)
  }

  /**
   * For a log that goes on from a history, whose last entry has this stamp. Drop events are no rows, so the gaps at its
   * end tell which of the last ones had been given a row.
   */
  storedDrops(lastStamp: number): (event: RawEntry) => boolean {
    const { ring, bootSeq } = this.#parts
    const gaps = ring.gapsFrom(Math.max(bootSeq, ring.endSeq - TAIL_ROWS)).filter(({ reason }) => reason === 'dropped')
    return ({ pid, time }) =>
      time < lastStamp - DROP_ROW_DUE_MS || gaps.some(({ process, to }) => process?.pid === pid && to >= time)
  }

  hasLineOf(pid: number): boolean {
    return this.#lastLineOf(pid, null) !== undefined
  }

  noteChatty({ pid, uid, time, buffer }: RawEntry, { reason, count }: Chatty): void {
    const { ring, processes, now } = this.#parts
    const process = processes.writerOf(pid, uid, time)
    const facts = { reason, count, process, buffers: LOG_BUFFERS.slice(buffer, buffer + 1) }
    const repeated = reason === 'identical' ? this.#lastLineOf(pid, buffer) : undefined
    if (repeated) {
      const repeats = { from: repeated.time, repeatedSeq: repeated.seq, ...endingAt(time, now()) }
      this.#folded.set(buffer, ring.addGap(time, { ...facts, ...repeats }))
      return
    }
    const key = prunedAs(buffer, uid, pid)
    const open = this.#pruned.get(key) ?? []
    const same = open.find((gap) => gap.process === process && gap.seq >= this.#unreadSeq)
    if (same) ring.amendGap(same, { count: (same.count ?? 0) + count })
    else
      this.#pruned.set(key, [
        ...open,
        ring.addGap(time, { ...facts, reason: 'pruned', from: time, ...endingAt(now(), now()) }),
      ])
  }

  /** A writer's line that logd has kept ends what it pruned of that writer. */
  noteEntries(batch: EntryBatch, start: number, end: number): void {
    const { ring, now } = this.#parts
    const { buffers, uids, pids, times } = batch
    for (let index = start; index < end && this.#folded.size > 0; index++) this.#checkFolded(batch, index)
    for (let index = start; index < end && this.#pruned.size > 0; index++) {
      const key = prunedAs(buffers[index] ?? 0, uids[index] ?? 0, pids[index] ?? 0)
      const time = times[index] ?? 0
      for (const gap of this.#pruned.get(key) ?? []) if (time < gap.to) ring.amendGap(gap, endingAt(time, now()))
      this.#pruned.delete(key)
    }
  }

  noteDamage(stamp: number, byteCount: number): void {
    const { ring, now } = this.#parts
    ring.addGap(stamp, { reason: 'malformed', from: null, count: byteCount, ...endingAt(stamp, now()) })
  }

  /** Gives every drop that is known its row. */
  flush(): void {
    clearTimeout(this.#timer)
    this.#timer = undefined
    if (this.#gathered.size === 0) return
    for (const pid of [...this.#gathered.keys()]) this.#addGathered(pid)
    this.#parts.changes.notify()
  }

  /** logd says "identical" of any lines that follow one of the same thread. Of true repeats, the last copy comes next. */
  #checkFolded(batch: EntryBatch, index: number): void {
    const { ring, now } = this.#parts
    const buffer = batch.buffers[index] ?? 0
    const gap = this.#folded.get(buffer)
    if (!gap) return
    this.#folded.delete(buffer)
    const seq = gap.repeatedSeq ?? 0
    const block = ring.loadBlockOf(seq)
    if (block?.message(seq - block.firstSeq) === batch.message(index)) return
    ring.amendGap(gap, { reason: 'pruned', repeatedSeq: null, ...endingAt(now(), now()) })
    const key = prunedAs(buffer, gap.process?.uid ?? 0, gap.process?.pid ?? 0)
    this.#pruned.set(key, [...(this.#pruned.get(key) ?? []), gap])
  }

  #addGathered(pid: number): void {
    const gap = this.#gathered.get(pid)
    if (gap) this.#parts.ring.addGap(gap.to, gap)
    this.#gathered.delete(pid)
  }

  #lastLineOf(pid: number, buffer: number | null): { seq: number; time: number } | undefined {
    const { ring, bootSeq } = this.#parts
    // A process that has never logged would have days of history read through.
    const fromSeq = Math.max(bootSeq, ring.endSeq - MAX_RING_ENTRIES)
    const entries = ring.entriesBackTo(fromSeq, (block) => detailsOf(block).processes.some((one) => one.pid === pid))
    return entries.find((entry) => entry.pid === pid && entry.buffer === (buffer ?? entry.buffer))
  }
}
