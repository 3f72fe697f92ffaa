import { commands, type LogBuffer, parseEventTags } from '@droiddeck/android'
import { Task } from '../../../kernel/async/task.ts'
import { type DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import type { CaptureState } from '../store/status.ts'
import { Backlog } from './backlog.ts'
import { BootCapture, type CaptureParts } from './boot-capture.ts'
import type { DeviceLink } from './captured-device.ts'

const FIRST_RETRY_MS = 100
const LAST_RETRY_MS = 5000

/** Keeps a device's log being read, across dropped links and reboots. */
export class LogReader {
  state: CaptureState = 'paused'
  problem: DroidDeckError | null = null
  timesLive = 0
  /** The first row after the last clearing of the device's log. */
  clearedSeq: number
  /** The boots that the log has rows of, the oldest first. */
  boots: { id: string | null; firstSeq: number }[]
  /** The first row of the boot in which this process began to capture. */
  sessionFirstSeq: number
  readonly backlog: Backlog
  readonly #parts: CaptureParts
  #task: Task | null = null
  #stopping: Promise<void> = Promise.resolve()
  #capture: BootCapture | null = null
  #wasPaused: boolean

  constructor(parts: CaptureParts) {
    const stored = parts.ring.history?.state
    this.#parts = parts
    this.clearedSeq = stored?.clearedSeq ?? 1
    // A process that ended before it had read anything leaves nothing to go on from.
    const hasBegun = parts.ring.endSeq > 1 || Boolean(parts.ring.writer?.resume)
    this.boots = stored && hasBegun ? [...stored.boots] : []
    this.sessionFirstSeq = this.boots.at(-1)?.firstSeq ?? 1
    this.backlog = new Backlog(stored?.wholeFrom)
    this.#wasPaused = this.boots.length > 0
  }

  start(): void {
    if (this.#task) return
    const { device } = this.#parts
    this.#enter(device.online ? 'loading' : 'interrupted', device.online ? null : device.unusable())
    const stopping = this.#stopping
    this.#task = new Task((signal) => stopping.then(() => this.#keepReading(signal)))
  }

  pause(): Promise<void> {
    this.#stopping = this.#task?.stop() ?? this.#stopping
    this.#task = null
    this.#wasPaused = this.boots.length > 0
    this.#enter('paused', null)
    return this.#stopping
  }

  async counted(signal: AbortSignal): Promise<void> {
    if (this.state === 'live') await this.#capture?.counted(signal)
  }

  async flush(signal: AbortSignal): Promise<void> {
    if (this.state === 'live') await this.#capture?.flush(signal)
  }

  async confirm(signal: AbortSignal): Promise<void> {
    const link = this.#parts.device.online
    if (this.state === 'live' && link) await this.#capture?.confirm(link, signal)
  }

  noteCleared(seq: number, buffers: readonly LogBuffer[]): void {
    this.clearedSeq = seq
    this.#parts.ring.writer?.setState({ clearedSeq: seq })
    this.#capture?.noteCleared(seq, buffers)
  }

  #enter(state: CaptureState, problem: DroidDeckError | null): void {
    Object.assign(this, { state, problem })
    this.#parts.changes.notify()
  }

  async #keepReading(signal: AbortSignal): Promise<never> {
    const { device } = this.#parts
    for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, LAST_RETRY_MS)) {
      await device.changes.until(() => device.online !== null, signal)
      const link = device.online
      if (!link) continue
      const startedAt = performance.now()
      const routeLost = new AbortController()
      const stopListening = device.changes.listen(() => {
        if (device.online !== link) routeLost.abort(device.unusable())
      })
      try {
        await this.#read(link, AbortSignal.any([signal, routeLost.signal]))
      } catch (error) {
        signal.throwIfAborted()
        this.#enter('interrupted', toDroidDeckError(error))
      } finally {
        stopListening()
      }
      if (performance.now() - startedAt > LAST_RETRY_MS) retryMs = FIRST_RETRY_MS
      await device.changes.until(() => device.online !== link, signal, retryMs)
    }
  }

  async #read(link: DeviceLink, signal: AbortSignal): Promise<never> {
    // A logcat that fails at once is shown as failing, and not as loading between its failures.
    if (!this.problem?.code.startsWith('ADB_EXIT_')) this.#enter('loading', null)
    // The device may have rebooted or had its clock set since it was last asked.
    const [bootId] = await Promise.all([link.readBootId(signal), link.syncClock(signal)])
    const capture = await this.#captureOf(link, bootId, signal)
    await capture.readBacklog(link, this.#wasPaused ? 'paused' : 'interrupted', signal)
    this.#wasPaused = false
    // Following starts first, so that whoever is told of the new state can already wait for held lines.
    const following = capture.follow(link, signal)
    this.timesLive++
    this.#enter('live', null)
    return following
  }

  async #captureOf(link: DeviceLink, id: string | null, signal: AbortSignal): Promise<BootCapture> {
    const last = this.boots.at(-1)
    const isSameBoot = last !== undefined && (id === null || last.id === null || id === last.id)
    if (isSameBoot && this.#capture) return this.#capture
    const eventTags = this.#parts.buffers.includes('events')
      ? parseEventTags((await link.run(commands.eventTags, signal)).stdout)
      : null
    const boot = isSameBoot ? last : this.#beginBoot(id)
    if (!this.#capture) this.sessionFirstSeq = boot.firstSeq
    this.#capture = new BootCapture(this.#parts, { ...boot, eventTags, backlog: last ? null : this.backlog })
    if (isSameBoot) this.#capture.resume(this.clearedSeq)
    return this.#capture
  }

  #beginBoot(id: string | null): LogReader['boots'][number] {
    const { device, ring, processes } = this.#parts
    if (this.boots.length > 0) {
      const from = ring.lastStamp()
      const to = device.now()
      ring.addGap(from ?? to, { reason: 'reboot', from, to, endedAt: Date.now() })
    }
    processes.forgetAll()
    const boot = { id, firstSeq: ring.endSeq }
    const kept = this.boots.filter((_, index) => (this.boots[index + 1] ?? boot).firstSeq > ring.keptFromSeq)
    this.boots = [...kept, boot]
    ring.writer?.setState({ boots: this.boots })
    return boot
  }
}
