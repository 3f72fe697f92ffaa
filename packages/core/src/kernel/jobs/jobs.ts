import { randomBytes } from 'node:crypto'
import type { Message, Text } from '@droiddeck/messages'
import { Changes } from '../async/changes.ts'
import { unlessAborted } from '../async/task.ts'
import type { Caller } from '../calls/caller.ts'
import { DroidDeckError } from '../error.ts'
import { type Job, type JobEnd, type JobKind, StartedJob } from './job.ts'
import { messages } from './messages.ts'

const MAX_RUNNING = { ofOneCaller: 128, inAll: 1024 }
const MAX_ENDED = 256

/** What a person is told of a job. */
export interface JobHeading {
  summary: Text
  serial: string | null
}

export interface JobSummary extends JobHeading {
  id: string
  caller: Text
  startedAt: string
}

/** The jobs of this process. Each belongs to its caller: another agent cannot tell that it exists, and a person can stop it. */
export class Jobs {
  readonly changes = new Changes()
  readonly #outlivesCalls: boolean
  readonly #running = new Map<string, { job: StartedJob<unknown>; heading: JobHeading }>()
  /** The oldest first. */
  readonly #ended = new Map<string, StartedJob<unknown>>()
  #isClosed = false

  /** `outlivesCalls` is false in a process that makes one call and exits. */
  constructor(outlivesCalls: boolean) {
    this.#outlivesCalls = outlivesCalls
  }

  get running(): JobSummary[] {
    return [...this.#running.values()].map(({ job: { id, owner, startedAt }, heading }) => ({
      ...heading,
      id,
      caller: owner.name,
      startedAt: startedAt.toISOString(),
    }))
  }

  /** Throws what `start` would, for a tool that has something to do first. */
  checkCanStart(owner: Caller): void {
    if (this.#isClosed) throw new DroidDeckError('CANCELLED', messages.closed())
    if (!this.#outlivesCalls) throw new DroidDeckError('JOBS_UNAVAILABLE', messages.nothingOutlivesTheCall())
    const own = this.#runningOf(owner.id).length
    if (own >= MAX_RUNNING.ofOneCaller) throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooMany({ count: own }))
    if (this.#running.size >= MAX_RUNNING.inAll)
      throw new DroidDeckError('LIMIT_EXCEEDED', messages.tooMany({ count: this.#running.size }))
  }

  start<Result>(owner: Caller, job: Job<Result>, heading: JobHeading): StartedJob<Result> {
    this.checkCanStart(owner)
    const id = job.id ?? `${job.kind}-${randomBytes(5).toString('hex')}`
    const started = new StartedJob(id, owner, job)
    this.#running.set(id, { job: started, heading })
    this.changes.notify()
    void started.done.then(() => this.#retire(started))
    return started
  }

  /** One that runs, or has ended lately, with its output and its end. null if `reader` has none such. */
  read<Result = unknown>(reader: Caller, id: string, kind?: JobKind<Result>): StartedJob<Result> | null {
    const job = this.#running.get(id)?.job ?? this.#ended.get(id)
    if (!job || (kind !== undefined && job.kind !== kind)) return null
    return reader.kind === 'person' || reader.id === job.owner.id ? (job as StartedJob<Result>) : null
  }

  /** Ends a job if it still runs, and gives its end, which is the same each time. `signal` ends only the wait. */
  async stop<Result = unknown>(
    caller: Caller,
    id: string,
    signal: AbortSignal,
    kind?: JobKind<Result>,
  ): Promise<JobEnd<Result>> {
    const job = this.read(caller, id, kind)
    if (!job) throw new DroidDeckError('HANDLE_NOT_FOUND', messages.notFound({ id }))
    job.stop(caller)
    return unlessAborted(job.done, signal)
  }

  /** Cancels one caller's jobs, and waits for them. Their ends stay, for a caller that comes back. */
  async release(callerId: string, why: Message): Promise<void> {
    await cancelAll(this.#runningOf(callerId), why)
  }

  async close(): Promise<void> {
    this.#isClosed = true
    await cancelAll(
      [...this.#running.values()].map(({ job }) => job),
      messages.closed(),
    )
  }

  #runningOf(callerId: string): StartedJob<unknown>[] {
    return [...this.#running.values()].flatMap(({ job }) => (job.owner.id === callerId ? job : []))
  }

  #retire(job: StartedJob<unknown>): void {
    this.#running.delete(job.id)
    this.#ended.set(job.id, job)
    for (const oldest of [...this.#ended.keys()].slice(0, -MAX_ENDED)) this.#ended.delete(oldest)
    this.changes.notify()
  }
}

async function cancelAll(jobs: readonly StartedJob<unknown>[], why: Message): Promise<void> {
  for (const job of jobs) job.cancel(why)
  await Promise.all(jobs.map(({ done }) => done))
}
