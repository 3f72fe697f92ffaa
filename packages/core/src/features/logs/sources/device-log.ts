import { commands, type DeviceZone, type LogBuffer } from '@droiddeck/android'
import { type Message, sentences } from '@droiddeck/messages'
import { Changes } from '../../../kernel/async/changes.ts'
import type { DroidDeckError } from '../../../kernel/error.ts'
import type { Config } from '../../../settings/settings.ts'
import { type CapturedDevice, runChecked } from '../capture/captured-device.ts'
import { ProcessLookup } from '../capture/process-lookup.ts'
import { ProcessTable } from '../capture/process-table.ts'
import { LogReader } from '../capture/reader.ts'
import type { HistoryWriter } from '../history/history-writer.ts'
import type { LogHistory } from '../history/log-history.ts'
import { messages } from '../messages.ts'
import { LogRing, MAX_RING_ENTRIES } from '../ring/ring.ts'
import type { Gap } from '../store/gaps.ts'
import type { CaptureState } from '../store/status.ts'
import { gapBeforeCaptureOf, gapSinceLastEntry } from './outer-gaps.ts'
import type { RingLog } from './ring-log.ts'

/** Under `capture: on-demand`, how long reading goes on after the last reader. */
const DEMAND_LINGER_MS = 30_000
/** A logcat that ended by itself is back within this time. */
const RESTART_GRACE_MS = 1500

export type CaptureSettings = Pick<Config, 'logBufferMb' | 'logBuffers' | 'capture'>

export interface DeviceLogOptions {
  /** Makes room for one more block under a limit on all rings together. */
  makeRoom(): void
  /** Without one, the log is in memory only. With one, it goes on from what is stored, and closing it closes this. */
  writer?: HistoryWriter | null
  /** Why there is no writer, though the settings ask for a history. */
  notStored?: Message | null
}

/** One device's log: its ring, and what fills it. */
export class DeviceLog implements RingLog {
  readonly device: CapturedDevice
  readonly ring: LogRing
  readonly changes = new Changes()
  readonly opened: RingLog['opened']
  isClosed = false
  readonly #config: CaptureSettings
  readonly #reader: LogReader
  readonly #lookup: ProcessLookup
  readonly #notStored: Message | null
  #holders = 0
  #linger: NodeJS.Timeout | undefined

  constructor(device: CapturedDevice, config: CaptureSettings, { makeRoom, writer, notStored }: DeviceLogOptions) {
    this.device = device
    this.#config = config
    this.#notStored = notStored ?? null
    const limits = { maxEntries: MAX_RING_ENTRIES, maxBytes: config.logBufferMb * 1024 * 1024, makeRoom }
    this.ring = new LogRing(limits, writer ? { history: writer.history, writer } : null)
    const { ring, changes } = this
    this.opened = { at: Date.now(), endSeq: ring.endSeq }
    const processes = new ProcessTable(ring)
    this.#reader = new LogReader({ device, ring, processes, changes, buffers: config.logBuffers })
    this.#lookup = new ProcessLookup(device, processes, changes, () => this.state === 'live')
  }

  get state(): CaptureState {
    return this.#reader.state
  }

  get problem(): DroidDeckError | null {
    if (this.state !== 'interrupted') return null
    return this.device.online ? this.#reader.problem : this.device.unusable()
  }

  get history(): LogHistory | null {
    return this.ring.history
  }

  get notStored(): Message | null {
    const problem = this.ring.writer?.problem
    return problem ? messages.notWritten({ reason: problem.message }) : this.#notStored
  }

  get sessionFirstSeq(): number {
    return this.#reader.sessionFirstSeq
  }

  get zone(): DeviceZone {
    return this.device.zone
  }

  get timesLive(): number {
    return this.#reader.timesLive
  }

  get bootFirstSeq(): number {
    return this.#reader.boots.at(-1)?.firstSeq ?? 1
  }

  get isHeld(): boolean {
    return this.#holders > 0
  }

  get clearedSeq(): number {
    return this.#reader.clearedSeq
  }

  now(): number {
    return this.device.now()
  }

  agesFrom(): number {
    return Date.now()
  }

  bootIdAt(seq: number): string | null {
    return this.#reader.boots.findLast(({ firstSeq }) => firstSeq <= seq)?.id ?? null
  }

  /** Writes all rows so far. Call it before anyone is told of them. False if another process has taken the log over. */
  commit(): boolean {
    return this.ring.writer?.flush() ?? true
  }

  startCapture(): void {
    this.#reader.start()
  }

  /** Starts capture. Under `on-demand`, it runs until a little after the last such work has ended. */
  async holding<Result>(work: () => Promise<Result>): Promise<Result> {
    this.#holders++
    clearTimeout(this.#linger)
    this.startCapture()
    try {
      return await work()
    } finally {
      if (--this.#holders === 0 && this.#config.capture === 'on-demand') {
        this.#linger = setTimeout(() => void this.#reader.pause(), DEMAND_LINGER_MS).unref()
      }
    }
  }

  /**
   * Waits until the ring has what the device has, and its processes are named, so that no search misses for being early.
   * Call it while holding the log. While capture is interrupted it settles for what the ring holds, and throws if that is nothing.
   */
  async caughtUp(signal: AbortSignal): Promise<void> {
    if (this.device.online) await this.changes.until(() => this.state !== 'interrupted', signal, RESTART_GRACE_MS)
    await this.changes.until(() => this.state !== 'loading', signal)
    await this.flushed(signal)
    if (this.problem && this.ring.lastStamp() === null) throw this.problem
    if (this.state === 'live') await this.#lookup.settle(signal)
  }

  /** For a reader that passes each row on once. Waits until a backlog is dated, and a feared loss has its count. */
  async settled(signal: AbortSignal): Promise<void> {
    do {
      await this.changes.until(() => this.state !== 'loading', signal)
      await this.#reader.counted(signal)
    } while (this.state === 'loading')
  }

  /** Waits for lines that logcat holds back, and for the count of any that may be lost. */
  flushed(signal: AbortSignal): Promise<void> {
    return this.#reader.flush(signal)
  }

  /** For an answer of "none". After it, the ring has all that was logged until now, or a gap. */
  confirmed(signal: AbortSignal): Promise<void> {
    return this.#reader.confirm(signal)
  }

  openGap(): Gap | null {
    if (this.state === 'live') return null
    const gap = gapSinceLastEntry(this)
    return this.problem ? { ...gap, message: sentences(gap.message, this.problem.wording) } : gap
  }

  get wholeFrom(): number | null {
    return this.#reader.backlog.wholeFrom
  }

  gapBeforeCapture(since: number, firstStamp?: number | null): Gap | null {
    return gapBeforeCaptureOf(this, since, firstStamp)
  }

  /** Clears the device's own buffers. The ring keeps what it has read. */
  async clearDevice(buffers: readonly LogBuffer[], signal: AbortSignal): Promise<void> {
    // What is logged from here on may outlive the clearing, so it is on the later side of the mark.
    const seq = this.ring.endSeq
    await runChecked(this.device, commands.clearLog(buffers), signal)
    this.#reader.noteCleared(seq, buffers)
    this.ring.addMarker(this.now(), { kind: 'cleared' }, Date.now())
    this.changes.notify()
  }

  async close(): Promise<void> {
    clearTimeout(this.#linger)
    await Promise.all([this.#reader.pause(), this.#lookup.close()])
    await this.ring.writer?.close()
    this.isClosed = true
    this.changes.notify()
  }
}
