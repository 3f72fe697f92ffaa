import { API, bufferId, isBefore, type LogBuffer, type LogStatistics } from '@droiddeck/android'
import type { Changes } from '../../../../kernel/async/changes.ts'
import { isOnDisk, type KeptBlock } from '../../ring/kept-blocks.ts'
import type { LogRing } from '../../ring/ring.ts'
import { MAX_DISORDER_MS } from '../dating.ts'
import type { Received } from '../received.ts'
import { type Balance, BufferAccount, type Loss, type Reading } from './buffer-account.ts'
import { type Arrival, LagWatch } from './lag-watch.ts'
import { LossGaps, type SuspectedReason } from './loss-gaps.ts'
import { type Span, spanOver } from './span.ts'
import { SILENCE_MS, StreamProgress } from './stream-progress.ts'
import { Suspects } from './suspects.ts'

const IDLE_INTERVAL_MS = 10_000
const MIN_INTERVAL_MS = 1000
/** What a stall has held up comes in one go, and is counted once it is in. */
const LAG_OVER_MS = 100
/** How long an answer waits for a count. After that it has a gap without one. */
const PATIENCE_MS = 2000

export interface AuditorParts {
  ring: LogRing
  received: Received
  changes: Changes
  buffers: readonly LogBuffer[]
  sdk: number | null
  bootSeq: number
  /** The time on the device's clock. */
  now(): number
  /** Called when `books` may have changed by a count. */
  onAudited(): void
}

/** What a later process needs to go on counting. */
export interface Books {
  balances: Partial<Record<LogBuffer, Balance>>
  /** The start of the earliest stretch that still awaits a count. */
  suspectedFrom: number | null
}

/** logd's totals around a boot's first backlog. null where they could not be read. */
export interface FirstStatistics {
  before: LogStatistics | null
  taken: Span
  /** Only up to Android 11, where `chatty` entries are among those held, so that only the backlog tells what can be had. */
  after: LogStatistics | null
}

/** What an audit needs of the link that the log comes by. */
export interface AuditLink {
  /** null if it is missing or unreadable. */
  readStatistics(signal: AbortSignal): Promise<LogStatistics | null>
  syncClock(signal: AbortSignal): Promise<unknown>
  /** Fetches the lines that `logcat` holds back. */
  flush(signal: AbortSignal): Promise<void>
  clockErrorMs(): number
}

/**
 * Measures what one boot's capture has lost, by setting logd's count of the lines that it accepted (`logcat -S`) against
 * those that were read. Outages and lags say where to look and when to count. They are gaps only if lines are missing.
 */
export class Auditor {
  readonly #parts: AuditorParts
  readonly #gaps: LossGaps
  readonly #lagWatch = new LagWatch()
  readonly #accounts: Map<LogBuffer, BufferAccount>
  readonly #suspects: Suspects
  readonly #stream = new StreamProgress()
  #lastAudit = { startedAt: performance.now(), endedAt: performance.now(), foundLoss: false }

  constructor(parts: AuditorParts) {
    this.#parts = parts
    this.#gaps = new LossGaps(parts)
    this.#suspects = new Suspects(this.#gaps)
    this.#accounts = new Map(parts.buffers.map((buffer) => [buffer, new BufferAccount()]))
  }

  /** Call it once the boot's first backlog is in. */
  openAccounts({ before, after, taken }: FirstStatistics): void {
    const { received } = this.#parts
    for (const [buffer, account] of this.#accounts) {
      const first = before?.get(buffer)
      if (!first) continue
      const read = received.counts[bufferId(buffer)] ?? 0
      const { accepted, held } = first
      const acceptedSince = after?.get(buffer)?.accepted
      // Lines that were accepted while the backlog was read may or may not be in it.
      const byBacklog = acceptedSince === undefined ? null : { least: accepted - read, most: acceptedSince - read }
      const gone = byBacklog ?? (held === null ? null : { least: accepted - held, most: accepted - held })
      if (gone) account.open({ ...first, received: { least: read, most: read }, taken }, gone)
    }
    if (before) this.#noteCapacity(before)
  }

  /** A backlog starts with what logd prunes next, so it may have lost lines if the log has flowed since this stamp. */
  suspectFirstBacklog(startStamp: number): void {
    const { ring, bootSeq, now } = this.#parts
    if ((ring.lastStamp(bootSeq) ?? 0) <= startStamp) return
    const span = { from: ring.timeAt(bootSeq) ?? startStamp, to: now() }
    this.#suspects.add({ ...span, wasOutage: false, entriesBehind: 0, isLikely: false, isAwaited: false })
  }

  get hasSuspect(): boolean {
    return this.#suspects.current !== null
  }

  get books(): Books {
    const balances = [...this.#accounts].flatMap(([buffer, { balance }]) => (balance ? [[buffer, balance]] : []))
    return { balances: Object.fromEntries(balances), suspectedFrom: spanOver(...this.#suspects.all)?.from ?? null }
  }

  /** Goes on with an earlier process's accounts, in place of `openAccounts`. That process read up to `stamp`. */
  reopenAccounts({ balances }: Books, stamp: number): void {
    for (const [buffer, account] of this.#accounts) {
      const balance = balances[buffer]
      if (!balance) continue
      const read = this.#parts.received.counts[bufferId(buffer)] ?? 0
      const rest = { held: null, received: { least: read, most: read }, taken: { from: stamp, to: stamp } }
      account.open({ accepted: balance.accepted, ...rest }, balance.gone)
    }
  }

  /** For a time in which nobody read. With `show`, it has a gap from now on, whose row gets that stamp. */
  suspectOutage(span: Span, show: { reason: SuspectedReason; stamp: number } | null): void {
    if (this.#suspects.current?.wasOutage === false) this.#suspects.setAside()
    const entriesBehind = show ? Number.POSITIVE_INFINITY : 0
    const suspect = this.#suspects.add({
      ...span,
      wasOutage: true,
      entriesBehind,
      isLikely: show !== null,
      isAwaited: true,
    })
    if (show) suspect.marker ??= this.#gaps.addSuspected(suspect, show.reason, show.stamp)
  }

  /** Makes the present suspect a gap if it cannot be counted. */
  fearLoss(): void {
    const suspect = this.#suspects.current
    if (suspect) suspect.isLikely = true
  }

  get lastArrivalAt(): number {
    return this.#stream.lastArrivalAt
  }

  /** Each piece of the following stream. null if it had no new entry. */
  noteArrival(arrival: Arrival | null): void {
    this.#stream.noteArrival(arrival?.lastStamp ?? null)
    const lag = arrival && this.#lagWatch.note(arrival)
    if (!lag) return
    const { from, to, entries, isStall } = lag
    this.#suspects.add({ from, to, wasOutage: false, entriesBehind: entries, isLikely: isStall, isAwaited: isStall })
  }

  /** For an answer, which waits for the count of even an unlikely loss, and not for a lag to be over. */
  hurry(): void {
    const suspect = this.#suspects.current
    if (!suspect) return
    suspect.isAwaited = true
    if (!suspect.wasOutage) suspect.countBy = Math.min(suspect.countBy, performance.now() + LAG_OVER_MS)
  }

  /** Waits until what is feared lost has been counted, or else has a gap. */
  async settled(signal: AbortSignal): Promise<void> {
    const suspects = this.#suspects
    const suspect = suspects.current
    if (!suspect?.isAwaited) return
    if (await suspects.changes.until(() => suspects.current !== suspect, signal, PATIENCE_MS)) return
    this.fearLoss()
    suspects.show()
  }

  /** Runs while the log is followed. */
  async keepAuditing(link: AuditLink, signal: AbortSignal): Promise<never> {
    const suspects = this.#suspects
    this.#stream.noteStart()
    try {
      for (;;) {
        const waitMs = this.#dueAt() - performance.now()
        const suspect = suspects.current
        // An arrival moves the time, and is too frequent to be announced.
        const recheckMs = suspect || this.#wantsQuietReading ? LAG_OVER_MS : IDLE_INTERVAL_MS
        if (waitMs <= 0) await this.#audit(link, signal)
        else await suspects.changes.until(() => suspects.current !== suspect, signal, Math.min(waitMs, recheckMs))
      }
    } finally {
      suspects.show()
    }
  }

  get #wantsQuietReading(): boolean {
    return this.#lastAudit.foundLoss || this.#accounts.values().some(({ isUnsettled }) => isUnsettled)
  }

  #dueAt(): number {
    const { startedAt, endedAt } = this.#lastAudit
    const suspect = this.#suspects.current
    const { lastArrivalAt, replayEndsAt } = this.#stream
    if (suspect) {
      const lastLag = suspect.wasOutage ? Math.max(suspect.lastSeenAt, replayEndsAt) : suspect.lastSeenAt
      const over = Math.min(lastLag + LAG_OVER_MS, suspect.countBy)
      return suspect.isAwaited ? over : Math.max(over, endedAt + MIN_INTERVAL_MS)
    }
    const idle = endedAt + IDLE_INTERVAL_MS
    if (!this.#wantsQuietReading || lastArrivalAt < startedAt) return idle
    return Math.min(idle, Math.max(endedAt + MIN_INTERVAL_MS / 2, lastArrivalAt + SILENCE_MS))
  }

  async #audit(link: AuditLink, signal: AbortSignal): Promise<void> {
    const { ring, received, now, bootSeq } = this.#parts
    // Lines also look late when the device's clock has been set back.
    if (this.#suspects.current?.wasOutage === false) await link.syncClock(signal)
    await link.flush(signal)
    const startedAt = performance.now()
    const before = { seq: ring.endSeq, counts: received.counts.slice(), stamp: now() - link.clockErrorMs() }
    const from = Math.min(ring.lastStamp(bootSeq) ?? before.stamp, before.stamp)
    const statistics = await link.readStatistics(signal)
    const answeredAt = performance.now()
    // The stamp is worked out anew each time, since the device's clock may be found to have been set.
    const answerStamp = (): number => now() - (performance.now() - answeredAt) + link.clockErrorMs() + 1
    let foundLoss = false
    if (statistics) {
      if (!(await this.#stream.passes(answerStamp, signal))) await link.flush(signal)
      const to = answerStamp()
      const later = this.#countLaterThan(to, before.seq)
      const readings = [...this.#accounts.keys()].flatMap((buffer) => {
        const id = bufferId(buffer)
        const bounds = { least: before.counts[id] ?? 0, most: (received.counts[id] ?? 0) - (later[id] ?? 0) }
        const ofBuffer = statistics.get(buffer)
        return ofBuffer ? [[buffer, { ...ofBuffer, received: bounds, taken: { from, to } }] as const] : []
      })
      foundLoss = this.#review(new Map(readings), startedAt)
      this.#noteCapacity(statistics)
      this.#suspects.clear(startedAt, before.stamp)
    } else this.#suspects.setAside()
    this.#lagWatch.forgetBefore(before.stamp)
    this.#lastAudit = { startedAt, endedAt: performance.now(), foundLoss }
    this.#parts.onAudited()
  }

  /** By buffer id, the entries from this row on that are stamped later. */
  #countLaterThan(stamp: number, fromSeq: number): number[] {
    const counts: number[] = []
    for (const { buffer, time } of this.#parts.ring.entriesBackTo(fromSeq, ({ maxTime }) => maxTime > stamp)) {
      if (time > stamp) counts[buffer] = (counts[buffer] ?? 0) + 1
    }
    return counts
  }

  /** Says whether it found a loss. */
  #review(readings: ReadonlyMap<LogBuffer, Reading>, auditStartedAt: number): boolean {
    const suspects = this.#suspects.all
    const span = spanOver(...suspects)
    const suspicion = span && {
      ...span,
      wasOutage: suspects.some(({ wasOutage }) => wasOutage),
      entriesBehind: Math.max(...suspects.map(({ entriesBehind }) => entriesBehind)),
    }
    // A stream that is still behind may be skipped past lines that logd held when it was asked.
    const hadCaughtUp = suspects.every(({ lastSeenAt }) => lastSeenAt <= auditStartedAt)
    const losses = new Map<LogBuffer, Loss>()
    let isKnown = readings.size === this.#accounts.size
    for (const [buffer, reading] of readings) {
      const finding = this.#accounts.get(buffer)?.review(reading, suspicion)
      if (finding === 'unknown') isKnown = false
      if (typeof finding !== 'object') continue
      if (hadCaughtUp) finding.span = this.#narrowed(finding.span, buffer, reading)
      losses.set(buffer, finding)
    }
    if (!isKnown) this.#suspects.show()
    this.#gaps.settle(isKnown ? suspects.flatMap(({ marker }) => marker ?? []) : [], losses)
    return losses.size > 0
  }

  /** From Android 12 a buffer loses lines only at its old end, so a loss ends before the oldest line that it still holds. */
  #narrowed(span: Span, buffer: LogBuffer, { held }: Reading): Span {
    const { ring, sdk, bootSeq } = this.#parts
    if (!held || isBefore(API.android12, sdk)) return span
    const id = bufferId(buffer)
    const hasBuffer = (block: KeptBlock): boolean => !isOnDisk(block) || (block.bufferMask & (1 << id)) !== 0
    let left = held
    for (const { buffer: ofEntry, time } of ring.entriesBackTo(bootSeq, hasBuffer)) {
      if (time < span.from - MAX_DISORDER_MS) break
      if (ofEntry !== id || --left > 0) continue
      // If that line is older than the loss, an app has cleared its own lines from the middle.
      return time > span.from ? { ...span, to: Math.min(span.to, time) } : span
    }
    return span
  }

  #noteCapacity(statistics: LogStatistics): void {
    const [busiest] = [...statistics.values()].sort((a, b) => b.accepted - a.accepted)
    this.#lagWatch.capacity = busiest?.held ?? 0
  }
}
