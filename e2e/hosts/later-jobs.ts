/**
 * DSH's jobs from 0.1.7 on, after its packages/jobs: the registry in jobs-local, the codes in jobs/src/error.ts, and
 * the job_output tool and the completion notices in tool-jobs.
 */
export class LaterJobs {
  all = []
  /** The jobs whose end started a turn of an idle agent's model. */
  wakeUps = []
  hasController = true

  start({ kind, owner, outputLimitBytes, run }) {
    if (typeof owner !== 'string') throw new Error('owner must be an id')
    if (!this.hasController) throw refusal('JOB_CONTROLLER_UNAVAILABLE')
    if (this.all.filter((job) => job.owner === owner && !job.isSettled).length >= 10) throw refusal('JOB_LIMIT_REACHED')
    const job = { id: `${kind}-${this.all.length + 1}`, owner, outputLimitBytes, unread: '', isAwaited: false }
    const append = (text) => {
      if (!job.isSettled) job.unread += text
    }
    const { cancel, done } = run({ id: job.id, append })
    job.cancel = cancel
    job.done = done.then((end) => {
      job.isSettled = true
      if (!job.isAwaited) this.wakeUps.push(job.id)
      return end
    })
    this.all.push(job)
    return job.id
  }

  /** Only the model's own job_kill turns the notice off, and this does not. */
  kill(id, owner, why) {
    this.#find(id, owner).cancel(why)
  }

  async wait(id, _timeoutMs, owner) {
    const job = this.#find(id, owner)
    job.isAwaited = true
    await job.done
  }

  readAt() {
    throw new Error('Only DSH reads.')
  }

  /** The tool job_output. It consumes all that is pending, and does not count what is over the job's limit. */
  output(id, agent) {
    const job = this.#find(id, agent.id)
    const pending = Buffer.from(job.unread)
    job.unread = ''
    agent.emit('tools/result', { name: 'job_output', arguments: { job_id: id } })
    const isCut = pending.length > job.outputLimitBytes
    return isCut ? `${pending.subarray(-job.outputLimitBytes)}\n[output truncated]` : String(pending)
  }

  #find(id, owner) {
    const job = this.all.find((one) => one.id === id && one.owner === owner)
    if (!job) throw refusal('JOB_NOT_FOUND')
    return job
  }
}

/** Consumers route on the code, so the words are no part of the contract. */
const refusal = (code) => Object.assign(new Error('refused'), { code })
