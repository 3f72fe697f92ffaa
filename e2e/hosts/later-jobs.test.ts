import { expect, onTestFinished, test, vi } from 'vitest'
import { entry } from '../support/entries.ts'
import { plugIn } from './dsh-stand-in.ts'
import { LaterJobs } from './later-jobs.ts'

const FOLLOW = { tag: 'Net', run_in_background: true }
const LINES = 4000

/** A job that has been sent a flood of Chinese lines, three bytes to a character, and has not been read. */
async function floodedJob() {
  const jobs = new LaterJobs()
  const { agent, device } = await plugIn({ jobs })
  const reader = agent('a')
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] })
  onTestFinished(() => vi.useRealTimers())
  const { jobId } = await reader.call('adb_logcat', FOLLOW)
  device.log(entry('other', { tag: 'Db' }))
  for (let n = 1; n <= LINES; n++) device.log(entry(`flood ${n} ${'网'.repeat(100)}`, { tag: 'Net' }))
  await reader.call('adb_wait_for', { condition: 'logcat-pattern', pattern: 'never', timeoutMs: 700 })
  vi.advanceTimersByTime(10_000)
  return { job: jobs.all[0], read: () => jobs.output(jobId, reader) }
}

function linesAccountedFor(text) {
  const dropped = [...text.matchAll(/\[(\d+) entries were dropped/g)].map(([, count]) => Number(count))
  return dropped.reduce((sum, count) => sum + count, text.match(/flood \d+/g).length)
}

test('job_output gives or counts every line of a flood, a page at a time', async () => {
  const { read } = await floodedJob()
  const pages = []
  const readAll = () => {
    vi.advanceTimersByTime(1000)
    for (let page = read(); page; page = read()) pages.push(page)
    return pages.at(-1)
  }
  await expect.poll(readAll).toContain(`flood ${LINES} `)
  expect(linesAccountedFor(pages.join(''))).toBe(LINES)
  expect(Math.max(...pages.map((page) => page.length))).toBeLessThanOrEqual(8000)
  expect(pages[0]).toMatch(/\[\d+ more entries are waiting\.\]\n$/)
  expect(pages.join('')).not.toContain('other')
})

test('a job that ends with a backlog counts what its last read leaves out', async () => {
  const { job, read } = await floodedJob()
  job.cancel()
  await job.done
  const text = read()
  const last = Number(text.match(/(?<=flood )\d+/g).at(-1))
  expect(last).toBeGreaterThan(200)
  expect(linesAccountedFor(text)).toBe(last)
  expect(text.length).toBeLessThanOrEqual(16_000)
})

test('a reload of the plugin ends its jobs and wakes no agent', async () => {
  const jobs = new LaterJobs()
  const { agent, dispose } = await plugIn({ jobs })
  await agent('a').call('adb_logcat', FOLLOW)
  await dispose()
  expect(await jobs.all[0].done).toMatchObject({ status: 'killed' })
  expect(jobs.wakeUps).toEqual([])
})

test('a job over the limit is LIMIT_EXCEEDED', async () => {
  const one = (await plugIn({ jobs: new LaterJobs() })).agent('a')
  for (let n = 0; n < 10; n++) await one.call('adb_logcat', FOLLOW)
  await expect(one.call('adb_logcat', FOLLOW)).rejects.toThrow(/^LIMIT_EXCEEDED: run_in_background/)
})

test.each([
  ['no jobs service', undefined],
  ['no job tools', Object.assign(new LaterJobs(), { hasController: false })],
])('a profile with %s gives JOBS_UNAVAILABLE', async (_, jobs) => {
  const { agent } = await plugIn({ jobs })
  await expect(agent('a').call('adb_logcat', FOLLOW)).rejects.toThrow(/^JOBS_UNAVAILABLE: run_in_background/)
})

test("a recording's start and stop need none of DSH's jobs", async () => {
  const { agent, device } = await plugIn()
  device.startProcess({ pid: 700, uid: 10142, name: 'com.example.notes' })
  const { id } = await agent('a').call('adb_perf_record', { operation: 'start', package: 'com.example.notes' })
  const stop = (name) => agent(name).call('adb_perf_record', { operation: 'stop', id })
  await expect(stop('b')).rejects.toThrow('RECORDING_NOT_FOUND')
  expect((await stop('a')).summary.sampledMs).toBeGreaterThan(0)
})
