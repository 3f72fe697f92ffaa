import { setMaxListeners } from 'node:events'
import { rm } from 'node:fs/promises'
import { withDeadline } from '@droiddeck/adb'
import { type Message, sentences, type Text } from '@droiddeck/messages'
import { Changes } from '../async/changes.ts'
import { DroidDeckError } from '../error.ts'
import type { Presence } from '../store/presence.ts'
import type { Caller } from './caller.ts'
import { messages } from './messages.ts'
import { NO_DEADLINE_MS, type Progress, type Work } from './work.ts'

const REPORT_INTERVAL_MS = 100
/** How many times the usual limit a step gets that cannot report progress, as when Android compiles an app. */
const SILENT_STEP_FACTOR = 10

export interface Requester {
  caller: Caller
  onProgress?(progress: Progress): void
}

export interface CallInProgress {
  id: number
  caller: Text
  summary: Text
  serial: string | null
  progress: Progress
}

/** One call, from its start to its end. */
export class RunningCall {
  readonly controller = new AbortController()
  label: Pick<CallInProgress, 'summary' | 'serial'> = { summary: '', serial: null }
  progress: Progress | null = null
  /** The latest that `Work.done` said. */
  soFar: Text | null = null
  timeoutAdvice: Message | null = null
  onDone: ((sentence: Text) => void) | null = null
  readonly context: Requester
  readonly #presence: Presence
  readonly #changes: Changes
  readonly #folders: string[] = []
  #reportedAt = 0

  constructor(context: Requester, presence: Presence, changes: Changes) {
    this.context = context
    this.#presence = presence
    this.#changes = changes
    setMaxListeners(0, this.controller.signal)
  }

  /** Each step has a deadline of its own, so that none eats into another's. */
  async step<Result>(
    tool: Text,
    milliseconds: number,
    step: (work: Work) => Promise<Result>,
    isCancellable = true,
  ): Promise<Result> {
    const deadline = {
      milliseconds,
      message: (waitedMs: number) => sentences(messages.noAnswer({ tool, milliseconds: waitedMs }), this.timeoutAdvice),
      signals: isCancellable ? [this.controller.signal] : [],
    }
    try {
      return await withDeadline(deadline, (signal, restart) =>
        step({
          signal,
          progress: (progress) => {
            restart(progress.done === null ? milliseconds * SILENT_STEP_FACTOR : milliseconds)
            this.#report(progress)
          },
          temporaryFolder: async () => {
            const folder = await this.#presence.temporaryFolder()
            this.#folders.push(folder)
            return folder
          },
          done: (sentence) => {
            this.soFar = sentence
            this.onDone?.(sentence)
          },
          toTheEnd: (inner) => {
            restart(NO_DEADLINE_MS)
            return this.step(tool, milliseconds, inner, false).finally(() => restart(milliseconds))
          },
        }),
      )
    } finally {
      if (this.progress) this.#report(null)
    }
  }

  async removeTemporaryFolders(): Promise<void> {
    // What cannot be removed now goes with the process's own folder.
    await Promise.allSettled(this.#folders.splice(0).map((path) => rm(path, { recursive: true, force: true })))
  }

  #report(progress: Progress | null): void {
    const isNews = progress?.step !== this.progress?.step || performance.now() - this.#reportedAt > REPORT_INTERVAL_MS
    this.progress = progress
    if (!isNews) return
    this.#reportedAt = performance.now()
    this.#changes.notify()
    if (progress) this.context.onProgress?.(progress)
  }
}

/** The calls that are under way, so that a person can watch or cancel one, and closing can wait for all. */
export class RunningCalls {
  readonly changes = new Changes()
  readonly #presence: Presence
  readonly #calls = new Map<number, { call: RunningCall; ended: Promise<unknown> }>()
  #lastId = 0
  #closed: DroidDeckError | null = null

  constructor(presence: Presence) {
    this.#presence = presence
  }

  get inProgress(): CallInProgress[] {
    return [...this.#calls].flatMap(([id, { call }]) =>
      call.progress ? { id, caller: call.context.caller.name, ...call.label, progress: call.progress } : [],
    )
  }

  async during<Result>(
    context: Requester,
    signal: AbortSignal,
    work: (call: RunningCall) => Promise<Result>,
  ): Promise<Result> {
    if (this.#closed) throw this.#closed
    signal.throwIfAborted()
    const id = ++this.#lastId
    const call = new RunningCall(context, this.#presence, this.changes)
    const follow = (): void => call.controller.abort(signal.reason)
    signal.addEventListener('abort', follow)
    const ended = work(call).finally(async () => {
      signal.removeEventListener('abort', follow)
      await call.removeTemporaryFolders()
      this.#calls.delete(id)
    })
    this.#calls.set(id, { call, ended })
    return ended
  }

  cancel(id: number): void {
    this.#calls.get(id)?.call.controller.abort(new DroidDeckError('CANCELLED', messages.cancelledInPanel()))
  }

  /** Cancels one caller's calls and jobs, and waits for them. */
  async release(callerId: string, why: Message): Promise<void> {
    const owned = [...this.#calls.values()].filter(({ call }) => call.context.caller.id === callerId)
    for (const { call } of owned) call.controller.abort(new DroidDeckError('CANCELLED', why))
    await Promise.allSettled(owned.map(({ ended }) => ended))
  }

  /** Cancels the calls, and waits for them to stop what they started on a device. */
  async close(): Promise<void> {
    this.#closed = new DroidDeckError('CANCELLED', messages.stoppedDuringCall())
    const running = [...this.#calls.values()]
    for (const { call } of running) call.controller.abort(this.#closed)
    await Promise.allSettled(running.map(({ ended }) => ended))
  }
}
