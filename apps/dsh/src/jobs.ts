// DSH has had two contracts for background jobs. Up to 0.1.5 it pulls output, and from 0.1.7 a job pushes it.

import { DroidDeckError, type ErrorCode, JOB_READ_CHARS, type JobHost, type StartedJob } from '@droiddeck/core'
import { verbatim } from '@droiddeck/messages'
import type { Agent, Host, JobHooks, Jobs } from './host.ts'

const PUSH_INTERVAL_MS = 250
const KILL_WAIT_MS = 60_000

function hooksOf(job: StartedJob): JobHooks {
  return {
    cancel: (why) => job.cancel(why === undefined ? undefined : verbatim(why)),
    done: job.done.then((end) => {
      if (end.status === 'completed') return { status: end.status, detail: end.result }
      const { code, message } = end.error
      return { status: end.status, detail: end.status === 'killed' ? message : `${code}: ${message}` }
    }),
  }
}

function pulled(job: StartedJob): JobHooks {
  return { ...hooksOf(job), readOutput: () => job.output.read() }
}

/**
 * `job_output` consumes all that was appended, and counts nothing that it cuts. So DSH is given one read's worth at a
 * time, and the rest waits in the job's own output, where what is dropped is counted.
 */
function pushed(
  job: StartedJob,
  append: (text: string) => void,
  onRead: (listener: () => void) => () => unknown,
): JobHooks {
  const { output } = job
  const { cancel, done } = hooksOf(job)
  let room = JOB_READ_CHARS
  const push = (): void => {
    if (room <= 0 || output.isEmpty) return
    const text = output.read(room)
    room = output.isEmpty ? room - text.length - 1 : 0
    try {
      append(`${text}\n`)
    } catch {
      // DSH has let go of the job, so nobody will read it.
      cancel()
    }
  }
  const refill = (): void => {
    room = JOB_READ_CHARS
    push()
  }
  const timer = setInterval(push, PUSH_INTERVAL_MS)
  const stopListening = onRead(refill)
  const flushed = done.finally(() => {
    clearInterval(timer)
    stopListening()
    // DSH takes nothing from a job that has ended.
    output.keepOneRead()
    refill()
  })
  return { cancel, done: flushed }
}

/** Releases from 0.2 give a code, and earlier ones only these words. */
function refusalCode({ code, message }: Error & { code?: string }): ErrorCode {
  const isLimit = code ? code === 'JOB_LIMIT_REACHED' : /limit reached/.test(message)
  return isLimit ? 'LIMIT_EXCEEDED' : 'JOBS_UNAVAILABLE'
}

/** `keep` is given the way to end each job. One that ends in any other way wakes its agent for a turn of the model. */
export function jobHost(
  host: Host,
  jobs: Jobs,
  agent: Agent | undefined,
  keep: (kill: (why: string) => void) => void,
): JobHost {
  const isLater = jobs.readAt !== undefined
  const owner = isLater ? agent?.id : agent
  const onRead = (id: string) => (listener: () => void) =>
    host.on('tools/result', (call) => {
      if (call.name === 'job_output' && Object(call.arguments).job_id === id) listener()
    })
  const killQuietly = (id: string, why: string): void => {
    // From 0.1.7 a kill leaves the completion notice on, and only a job that somebody waits for has none.
    if (isLater) jobs.wait(id, KILL_WAIT_MS, owner).catch(() => null)
    jobs.kill(id, owner, why)
  }
  return ({ kind, label, start }) => {
    try {
      const id = jobs.start({
        kind,
        label,
        owner,
        run: (handle) =>
          isLater && handle ? pushed(start(), (text) => handle.append(text), onRead(handle.id)) : pulled(start()),
      })
      keep((why) => killQuietly(id, why))
      return id
    } catch (cause) {
      if (cause instanceof DroidDeckError) throw cause
      const message = `run_in_background: DSH did not start the job: ${(cause as Error).message}`
      throw new DroidDeckError(refusalCode(cause as Error), verbatim(message), { cause })
    }
  }
}
