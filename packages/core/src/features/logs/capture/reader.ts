import { setImmediate as nextTurn } from 'node:timers/promises'
import { quoteCommand } from '@droiddeck/adb'
import { commands, EntryScanner, type LogBuffer, parseEventTags } from '@droiddeck/android'
import type { Changes } from '../../../kernel/changes.ts'
import { DroidDeckError, toDroidDeckError } from '../../../kernel/error.ts'
import { Pacer } from '../../../kernel/pacer.ts'
import { Task } from '../../../kernel/task.ts'
import { commandFailure, type Device, type Transport } from '../../devices/service.ts'
import type { GapMarker } from '../ring/markers.ts'
import type { LogRing } from '../ring/ring.ts'
import { Backlog } from './backlog.ts'
import { dateBacklog, StreamDating } from './dating.ts'
import { Ingest, type Run } from './ingest.ts'
import { LagWatch } from './lag-watch.ts'
import { lastEntryTime, Overlap } from './overlap.ts'
import type { ProcessTable } from './process-table.ts'

const FIRST_RETRY_MS = 100
const LAST_RETRY_MS = 5000
const MAX_STDERR_CHARS = 2000
/** Node reads 8 MB from one socket before it turns to the next, so a flood or a backlog would hold up all else. */
const BYTES_PER_TURN = 512 * 1024

/** `loading` while the device's backlog is read, and `live` from then on. */
export type CaptureState = 'loading' | 'live' | 'interrupted' | 'paused'

export interface ReaderOptions {
  device: Device
  ring: LogRing
  processes: ProcessTable
  buffers: readonly LogBuffer[]
  changes: Changes
}

/**
 * The one `logcat` on a device. It always drains, since logd skips a slow reader forward without telling it.
 * Each attempt first dumps the backlog, which has an end that callers can wait for, and then follows.
 */
export class LogReader {
  state: CaptureState = 'paused'
  problem: DroidDeckError | null = null
  /** The first row after the last clearing of the device's log. */
  clearedSeq = 1
  readonly boots: { id: string | null; firstSeq: number }[] = []
  readonly backlog = new Backlog()
  readonly #options: ReaderOptions
  readonly #ingest: Ingest
  #task: Task | null = null
  #stopping: Promise<void> = Promise.resolve()
  #boot: { id: string | null; firstSeq: number } | null = null
  /** When logcat last sent anything, on this machine's clock. */
  #heardAt = Date.now()
  #wasPaused = false

  constructor(options: ReaderOptions) {
    this.#options = options
    this.#ingest = new Ingest(options.ring, options.processes)
  }

  start(): void {
    if (this.#task) return
    const { device } = this.#options
    this.#enter(device.online ? 'loading' : 'interrupted', device.online ? null : device.unusable())
    const stopping = this.#stopping
    this.#task = new Task((signal) => stopping.then(() => this.#keepReading(signal)))
  }

  pause(): Promise<void> {
    this.#stopping = this.#task?.stop() ?? this.#stopping
    this.#task = null
    this.#wasPaused = this.#boot !== null
    this.#enter('paused', null)
    return this.#stopping
  }

  #enter(state: CaptureState, problem: DroidDeckError | null): void {
    Object.assign(this, { state, problem })
    this.#options.changes.notify()
  }

  async #keepReading(signal: AbortSignal): Promise<never> {
    const { device } = this.#options
    for (let retryMs = FIRST_RETRY_MS; ; retryMs = Math.min(retryMs * 2, LAST_RETRY_MS)) {
      await device.changes.until(() => device.online !== null, signal)
      const transport = device.online
      if (!transport) continue
      const startedAt = performance.now()
      const routeLost = new AbortController()
      const stopListening = device.changes.listen(() => {
        if (device.online !== transport) routeLost.abort(device.unusable())
      })
      try {
        await this.#read(transport, AbortSignal.any([signal, routeLost.signal]))
      } catch (error) {
        signal.throwIfAborted()
        this.#enter('interrupted', toDroidDeckError(error))
      } finally {
        stopListening()
      }
      if (performance.now() - startedAt > LAST_RETRY_MS) retryMs = FIRST_RETRY_MS
      await device.changes.until(() => device.online !== transport, signal, retryMs)
    }
  }

  async #read(transport: Transport, signal: AbortSignal): Promise<never> {
    const { device, ring, processes, buffers } = this.#options
    // A logcat that fails at once is shown as failing, and not as loading between its failures.
    if (!this.problem?.code.startsWith('ADB_EXIT_')) this.#enter('loading', null)
    // On a later attempt, the device may have rebooted or had its clock set since it was last asked.
    const [bootId] = this.#boot
      ? await Promise.all([transport.readBootId(signal), transport.syncClock(signal)])
      : [transport.facts?.bootId ?? null]
    const isNewBoot = !this.#boot || (bootId !== null && this.#boot.id !== null && bootId !== this.#boot.id)
    if (isNewBoot && buffers.includes('events')) {
      this.#ingest.eventTags = parseEventTags((await transport.run(commands.eventTags, signal)).stdout)
    }
    const backlog = this.#boot ? null : this.backlog
    let gap: GapMarker | null = null
    if (this.#boot && (isNewBoot || this.#wasPaused)) {
      const [from, to] = [lastEntryTime(ring, 1), device.now()]
      gap = ring.addGap(from ?? to, { reason: isNewBoot ? 'reboot' : 'paused', from, to, endedAt: Date.now() })
    }
    this.#wasPaused = false
    if (isNewBoot) {
      this.#boot = { id: bootId, firstSeq: ring.endSeq }
      this.boots.push(this.#boot)
      processes.forgetAll()
    }

    const dumpSeq = ring.endSeq
    await this.#run(
      transport,
      'dump',
      { overlap: isNewBoot ? null : await this.#overlap(true, signal), gap, backlog },
      signal,
    ).finally(() => dateBacklog(ring, dumpSeq, transport, Date.now()))
    this.#enter('live', null)
    await this.#run(transport, 'follow', { overlap: await this.#overlap(false, signal) }, signal)
    throw new DroidDeckError('ADB_EXIT_0', 'logcat ended.')
  }

  #overlap(isCatchUp: boolean, signal: AbortSignal): Promise<Overlap> {
    const { device, ring } = this.#options
    const stoppedAt = device.now() - (Date.now() - this.#heardAt)
    const point = {
      bootSeq: this.#boot?.firstSeq ?? 1,
      retainedSeq: this.clearedSeq,
      stoppedAt,
      now: device.now(),
      isCatchUp,
    }
    return Overlap.of(ring, point, new Pacer(signal))
  }

  async #run(transport: Transport, mode: 'dump' | 'follow', run: Run, signal: AbortSignal): Promise<void> {
    const { device, ring, buffers, changes } = this.#options
    const argv = commands.readLog(buffers, mode, run.overlap?.after ?? 0)
    // With exec, adbd's SIGHUP reaches logcat itself when the socket closes.
    const shell = await transport.openShell({ command: `exec ${quoteCommand(argv)}` }, signal)
    const scanner = new EntryScanner(this.#ingest)
    using lag = new LagWatch(ring, () => device.now(), changes)
    const dating = new StreamDating(ring)
    this.#ingest.begin(run)
    let [stderr, bytesInTurn] = ['', 0]
    const exitCode = await shell.drain((stream, data) => {
      transport.heard()
      if (stream === 'stderr') {
        stderr = (stderr + data.toString()).slice(0, MAX_STDERR_CHARS)
        return
      }
      if (mode === 'dump') scanner.push(data)
      else {
        this.#heardAt = Date.now()
        const firstSeq = ring.endSeq
        lag.receive(data.length, () => scanner.push(data))
        dating.date(firstSeq, transport, Date.now())
      }
      changes.notify()
      bytesInTurn += data.length
      if (bytesInTurn < BYTES_PER_TURN) return
      bytesInTurn = 0
      return nextTurn()
    })
    if (exitCode !== 0) throw commandFailure(argv, { stdout: '', stderr, exitCode })
    if (mode === 'follow') return
    this.#heardAt = Date.now()
    this.#ingest.finish(scanner.pendingBytes, device.now())
  }
}
