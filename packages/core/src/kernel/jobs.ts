// Work that goes on after its call has returned, for hosts that have background jobs.
import { Changes } from './changes.ts'
import { toDroidDeckError } from './error.ts'
import { clip, TEXT_LIMIT } from './text-form.ts'
import type { Context } from './trpc.ts'

/** Room for the counts, and for the status line that the host adds. */
const READ_CHARS = TEXT_LIMIT - 500
const MAX_WAITING_CHARS = 256 * 1024

export interface Job {
  /** The start of its id, such as `logcat`. */
  kind: string
  label: string
  /** Gives a few words on how it ended. */
  run(output: JobOutput, signal: AbortSignal): Promise<string>
}

export interface JobEnd {
  status: 'completed' | 'killed' | 'failed'
  detail: string
}

export interface StartedJob {
  output: JobOutput
  cancel(): void
  /** Never rejects. */
  done: Promise<JobEnd>
}

/** Registers a job with the host, which calls `start`. Gives its id. */
export type JobHost = (job: Pick<Job, 'kind' | 'label'> & { start(): StartedJob }) => string

export interface BackgroundResult {
  kind: 'background'
  jobId: string
}

/** What a job has said and nobody has read yet. When that is too much, the oldest is dropped, and counted. */
export class JobOutput {
  readonly changes = new Changes()
  #waiting: { text: string; entries: number }[] = []
  #chars = 0
  #dropped = 0

  get isEmpty(): boolean {
    return this.#waiting.length === 0 && this.#dropped === 0
  }

  /** `entries` is how many the text stands for, since repeats are folded. */
  write(items: readonly { text: string; entries: number }[], dropped = 0): void {
    this.#dropped += dropped
    for (const { text, entries } of items) {
      const item = { text: clip(text, READ_CHARS - 1), entries }
      this.#waiting.push(item)
      this.#chars += item.text.length + 1
    }
    if (this.#chars > MAX_WAITING_CHARS) {
      for (const { entries } of this.#shift(this.#chars - MAX_WAITING_CHARS + READ_CHARS)) this.#dropped += entries
    }
    this.changes.notify()
  }

  /** The oldest of it, as much as fits a result. */
  read(): string {
    const lost =
      this.#dropped > 0
        ? [`[${this.#dropped} entries were dropped here, since they came faster than they were read.]`]
        : []
    this.#dropped = 0
    const lines = this.#shift(READ_CHARS).map(({ text }) => text)
    const left = this.#waiting.reduce((sum, { entries }) => sum + entries, 0)
    return [...lost, ...lines, ...(this.#waiting.length > 0 ? [`[${left} more entries are waiting.]`] : [])].join('\n')
  }

  #shift(chars: number): { text: string; entries: number }[] {
    let [count, taken] = [0, 0]
    for (const { text } of this.#waiting) {
      if (taken + text.length + 1 > chars) break
      ;[count, taken] = [count + 1, taken + text.length + 1]
    }
    this.#chars -= taken
    return this.#waiting.splice(0, count)
  }
}

/** The job counts among its caller's calls, so it ends when that caller is released or core closes. */
export function startJob(context: Context, host: JobHost, { kind, label, run }: Job): BackgroundResult {
  const start = (): StartedJob => {
    const [output, killed] = [new JobOutput(), new AbortController()]
    const done = context.services.calls
      .during(context, killed.signal, ({ controller }) => run(output, controller.signal))
      .then(
        (detail): JobEnd => ({ status: 'completed', detail }),
        (cause): JobEnd => {
          const { code, message } = toDroidDeckError(cause)
          return code === 'CANCELLED'
            ? { status: 'killed', detail: message }
            : { status: 'failed', detail: `${code}: ${message}` }
        },
      )
    return { output, done, cancel: () => killed.abort() }
  }
  return { kind: 'background', jobId: host({ kind, label, start }) }
}
