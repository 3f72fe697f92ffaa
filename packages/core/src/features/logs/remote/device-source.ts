import { unlessAborted } from '../../../kernel/async/task.ts'
import { DroidDeckError } from '../../../kernel/error.ts'
import type { Rpc } from '../../../kernel/rpc/rpc.ts'
import { messages } from '../messages.ts'
import type { SourceId } from '../store/log-store.ts'
import type { CaptureState } from '../store/status.ts'
import { DeviceMirror } from './device-mirror.ts'
import type { LogSite } from './log-site.ts'
import type { LogAnswers, Method } from './methods.ts'
import type { MainApi, SourceState } from './protocol.ts'

/** After a change of writers, calls wait so long for the new one's backlog, and then get a gap. */
const HANDOVER_MS = 2000
/** The log of a device that is gone leaves memory when it has not been read for so long. */
const UNUSED_MS = 60_000

interface SiteFinder {
  findSite(source: DeviceSource, signal: AbortSignal): Promise<LogSite>
}

/** What a site could not write, its successor reads from the device. */
function vacate(site: LogSite): Promise<void> {
  return site.close().catch((error: unknown) => console.error('DroidDeck: a log could not be closed.', error))
}

/** A device's log under one name, wherever it moves. */
export class DeviceSource implements LogAnswers {
  description: SourceState = { device: null, isWanted: false, key: null, facts: null, notStored: null }
  device: DeviceMirror | null = null
  site: LogSite | null = null
  readonly #main: Rpc<MainApi>
  readonly #id: SourceId
  readonly #finder: SiteFinder
  readonly #closing = new AbortController()
  #opening: Promise<LogSite> | null = null
  #vacating: Promise<unknown> = Promise.resolve()
  /** Rises whenever the log may belong somewhere else. */
  #generation = 0
  #reported: CaptureState = 'paused'
  #calls = 0
  #unused: NodeJS.Timeout | undefined

  constructor(main: Rpc<MainApi>, id: SourceId, finder: SiteFinder) {
    this.#main = main
    this.#id = id
    this.#finder = finder
  }

  update(description: SourceState): void {
    const { device, key, facts, isWanted } = description
    const hasMoved = !device !== !this.device || key !== this.description.key
    this.description = description
    if (device) this.device?.update(device)
    this.device = device && (this.device ?? new DeviceMirror(this.#main, this.#id, device))
    if (hasMoved) {
      this.#generation++
      this.site?.leave()
    }
    this.site?.setWanted(isWanted)
    if (facts) this.site?.noteFacts?.(facts)
    this.#openIfWanted()
  }

  async call(method: Method, ...args: unknown[]): Promise<unknown> {
    this.#calls++
    try {
      return await (await this.#ready(args)).call(method, ...args)
    } finally {
      this.#noteEnded()
    }
  }

  async *stream(method: Method, ...args: unknown[]): AsyncGenerator<unknown> {
    this.#calls++
    try {
      yield* (await this.#ready(args)).stream(method, ...args)
    } finally {
      this.#noteEnded()
    }
  }

  async clear(...args: Parameters<LogAnswers['clear']>): Promise<void> {
    await (await this.#ready(args)).clear(...args)
  }

  async close(): Promise<void> {
    clearTimeout(this.#unused)
    this.#closing.abort(new DroidDeckError('DEVICE_NOT_FOUND', messages.closed()))
    await this.#opening?.catch(() => null)
    await Promise.all([this.site && vacate(this.site), this.#vacating])
  }

  #noteEnded(): void {
    this.#calls--
    clearTimeout(this.#unused)
    if (this.device || this.#closing.signal.aborted) return
    this.#unused = setTimeout(() => this.#calls === 0 && !this.device && this.site?.leave(), UNUSED_MS).unref()
  }

  async #ready(args: readonly unknown[]): Promise<LogSite> {
    const signal = args.find((arg) => arg instanceof AbortSignal) ?? this.#closing.signal
    for (;;) {
      const site = this.site ?? (await unlessAborted(this.#open(), signal))
      await site.changes.until(() => site.left.aborted || site.isReady(), signal)
      if (!site.left.aborted) return site
    }
  }

  #openIfWanted(): void {
    // With a device, this fails only at closing.
    if (!this.site && this.device && this.description.isWanted) this.#open().catch(() => null)
  }

  #open(): Promise<LogSite> {
    this.#opening ??= this.#findCurrentSite().finally(() => {
      this.#opening = null
    })
    return this.#opening
  }

  async #findCurrentSite(): Promise<LogSite> {
    const { signal } = this.#closing
    const wasLive = this.#reported === 'live'
    for (;;) {
      await this.#vacating
      signal.throwIfAborted()
      const generation = this.#generation
      const site = await this.#finder.findSite(this, signal)
      site.setWanted(this.description.isWanted)
      const isLoaded = (): boolean => site.state !== 'loading' || site.left.aborted
      if (wasLive) await site.changes.until(isLoaded, signal, HANDOVER_MS).catch(() => null)
      if (generation === this.#generation && !site.left.aborted) return this.#occupy(site)
      site.leave()
      this.#vacating = vacate(site)
    }
  }

  #occupy(site: LogSite): LogSite {
    this.site = site
    site.setWanted(this.description.isWanted)
    const stopListening = site.changes.listen(() => this.#report(site.state))
    this.#report(site.state)
    site.left.addEventListener('abort', () => {
      this.site = null
      stopListening()
      site.changes.notify()
      if (this.#closing.signal.aborted) return
      this.#vacating = vacate(site)
      if (!this.description.isWanted) this.#report('paused')
      // `update` may be what has caused this, and has yet to finish.
      queueMicrotask(() => this.#openIfWanted())
    })
    return site
  }

  #report(state: CaptureState): void {
    if (state !== this.#reported) this.#main.tell('report', this.#id, state)
    this.#reported = state
  }
}
