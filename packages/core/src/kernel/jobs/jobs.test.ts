import { setTimeout as sleep } from 'node:timers/promises'
import { verbatim } from '@droiddeck/messages'
import { expect, onTestFinished, test } from 'vitest'
import { agentIn, personAt } from '../calls/caller.ts'
import { Jobs } from './jobs.ts'

const person = personAt('panel', '/', null)
const owner = agentIn('/owner', null)
const other = agentIn('/other', null)
const { signal } = new AbortController()

function openJobs() {
  const jobs = new Jobs(true)
  onTestFinished(() => jobs.close())
  const endless = { kind: 'wait', label: '', run: (_, signal) => sleep(60_000, 'over', { signal }) }
  const start = (caller, job = endless) => jobs.start(caller, job, { summary: 'Wait', serial: null })
  return { jobs, start }
}

test('another agent can neither read nor stop a job, and a person can do both', async () => {
  const { jobs, start } = openJobs()
  const { id } = start(owner)
  expect(jobs.read(other, id)).toBeNull()
  await expect(jobs.stop(other, id, signal)).rejects.toMatchObject({ code: 'HANDLE_NOT_FOUND' })
  expect(jobs.running).toMatchObject([{ id }])
  await jobs.stop(person, id, signal)
  expect(jobs.running).toEqual([])
  expect(jobs.read(owner, id).end).toMatchObject({ status: 'killed', error: { message: 'A person stopped it.' } })
})

test("releasing a caller ends its jobs and no other's", async () => {
  const { jobs, start } = openJobs()
  const own = start(owner)
  const others = start(other)
  await jobs.release(owner.id, verbatim('Gone.'))
  expect(own.end).toMatchObject({ status: 'killed', error: { message: 'Gone.' } })
  expect(others.end).toBeNull()
})

test("a caller's 129th job is refused, while another caller's starts", () => {
  const { jobs, start } = openJobs()
  for (let count = 0; count < 128; count++) start(owner)
  expect(() => start(owner)).toThrow('128 jobs are running')
  start(other)
  expect(jobs.running).toHaveLength(129)
})

test('the results of the last 256 jobs are kept', async () => {
  const { jobs, start } = openJobs()
  const ids = []
  for (let count = 0; count < 257; count++) {
    const job = start(owner, { kind: 'count', label: '', run: async () => count })
    await job.done
    ids.push(job.id)
  }
  expect(jobs.read(owner, ids[0])).toBeNull()
  expect(await jobs.stop(owner, ids[1], signal)).toEqual({ status: 'completed', result: 1 })
})
