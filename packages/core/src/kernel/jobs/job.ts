import { setMaxListeners } from 'node:events'
import type { Message } from '@droiddeck/messages'
import type { Caller } from '../calls/caller.ts'
import { DroidDeckError, toDroidDeckError } from '../error.ts'
import { messages } from './messages.ts'
import { JobOutput } from './output.ts'

/** A name such as `logcat`, which carries the type of its jobs' results. */
export type JobKind<Result> = string & { readonly result?: Result }

/** Work that goes on after its call has returned. */
export interface Job<Result = string> {
  kind: JobKind<Result>
  /** What a host's own list of jobs calls it. */
  label: string
  /** For work that has an id of its own, such as a recording. */
  id?: string
  /** `signal` cancels it. */
  run(output: JobOutput, signal: AbortSignal): Promise<Result>
  /** Has `run` return early, with a result. A job without it can only be cancelled. */
  finish?(by: Caller): void
}

export type JobEnd<Result> =
  { status: 'completed'; result: Result } | { status: 'killed' | 'failed'; error: DroidDeckError }

export class StartedJob<Result = string> {
  readonly id: string
  readonly kind: string
  readonly owner: Caller
  readonly startedAt = new Date()
  readonly output = new JobOutput()
  /** Never rejects. */
  readonly done: Promise<JobEnd<Result>>
  /** null once it has ended, since its closures may hold much more than its result. */
  #job: Job<Result> | null
  readonly #cancelled = new AbortController()
  #end: JobEnd<Result> | null = null

  constructor(id: string, owner: Caller, job: Job<Result>) {
    this.id = id
    this.kind = job.kind
    this.owner = owner
    this.#job = job
    setMaxListeners(0, this.#cancelled.signal)
    this.done = this.#run(job)
  }

  /** null while it runs. */
  get end(): JobEnd<Result> | null {
    return this.#end
  }

  cancel(why: Message = messages.killed()): void {
    this.#cancelled.abort(new DroidDeckError('CANCELLED', why))
  }

  stop(by: Caller): void {
    if (!this.#job) return
    if (this.#job.finish) this.#job.finish(by)
    else this.cancel(by.id === this.owner.id ? messages.killed() : messages.stoppedByPerson())
  }

  async #run(job: Job<Result>): Promise<JobEnd<Result>> {
    try {
      this.#end = { status: 'completed', result: await job.run(this.output, this.#cancelled.signal) }
    } catch (cause) {
      const error = toDroidDeckError(cause)
      this.#end = { status: error.code === 'CANCELLED' ? 'killed' : 'failed', error }
    }
    this.#job = null
    return this.#end
  }
}

/** For a host with job tools of its own: registers a job there, which calls `start`. Gives the host's id for it. */
export type JobHost = (job: Pick<Job, 'kind' | 'label'> & { start(): StartedJob }) => string

export interface BackgroundResult {
  kind: 'background'
  jobId: string
}
