// DSH has had two contracts for background jobs. Up to 0.1.5 it pulls output, and from 0.1.7 a job pushes it.
import { DroidDeckError, type JobHost, type StartedJob } from '@droiddeck/core'
import type { Agent, JobHooks, Jobs } from './host.ts'

const READ_BYTES = 8000
/** Nobody tells when pushed output is read. At this pace a flood is dropped, and counted, on our side. */
const PUSH_INTERVAL_MS = 250

function pulled({ output, cancel, done }: StartedJob): JobHooks {
  return { cancel, done, readOutput: () => output.read() }
}

function pushed({ output, cancel, done }: StartedJob, append: (text: string) => void): JobHooks {
  const push = (): void => {
    try {
      if (!output.isEmpty) append(`${output.take()}\n`)
    } catch {
      // DSH has let go of the job, so nobody will read it.
      cancel()
    }
  }
  const timer = setInterval(push, PUSH_INTERVAL_MS)
  const flushed = done.finally(() => {
    clearInterval(timer)
    for (let left = 100; left > 0 && !output.isEmpty; left--) push()
  })
  return { cancel, done: flushed }
}

/** `keep` is given the way to end each job. One that ends in any other way wakes its agent for a turn of the model. */
export function jobHost(jobs: Jobs, agent: Agent | undefined, keep: (kill: (why: string) => void) => void): JobHost {
  const isLater = jobs.readAt !== undefined
  const owner = isLater ? agent?.id : agent
  return ({ kind, label, start }) => {
    try {
      const id = jobs.start({
        ...{ kind, label, owner },
        ...(isLater && { outputLimitBytes: READ_BYTES }),
        run: (handle) => (isLater && handle ? pushed(start(), (text) => handle.append(text)) : pulled(start())),
      })
      keep((why) => jobs.kill(id, owner, why))
      return id
    } catch (cause) {
      const { message } = cause as Error
      const code = /limit reached/.test(message) ? 'LIMIT_EXCEEDED' : 'ARGS_INVALID'
      throw new DroidDeckError(code, `run_in_background: DSH did not start the job: ${message}`, { cause })
    }
  }
}
