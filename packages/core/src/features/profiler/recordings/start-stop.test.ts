import { setTimeout as sleep } from 'node:timers/promises'
import { verbatim } from '@droiddeck/messages'
import { beforeEach, expect, test } from 'vitest'
import { ending, startCore } from '../../../../test/core.ts'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { eventually, startWithApp } from '../../../../test/profiler.ts'
import { agentIn, appRouter } from '../../../index.ts'

beforeEach(fastTime)

const start = (call, more = {}) => call('adb_perf_record', { operation: 'start', package: NOTES, ...more })
const stop = (call, id, form = 'json') => call('adb_perf_record', { operation: 'stop', id }, form)

test('a stop at once after a burst of frames counts them, and a second stop gives the same', async () => {
  const { agent, setLoad } = await startWithApp({ threads: { main: 40 }, fps: 0 })
  const { id } = await start(agent)
  setLoad({ fps: 60 })
  await sleep(300)
  const summary = await stop(agent, id)
  expect(summary).toMatchObject({ id, problems: [], summary: { cpuPercent: { average: expect.any(Number) } } })
  expect(summary.summary.frames.totalFrames).toBeGreaterThan(10)
  expect(await stop(agent, id)).toEqual(summary)
})

test("a person's stop in Activity counts the last frames too", async () => {
  const { agent, context, setLoad } = await startWithApp({ threads: { main: 40 }, fps: 0 })
  const { id } = await start(agent)
  setLoad({ fps: 60 })
  await sleep(300)
  await appRouter.createCaller(context).activity.stopJob({ id })
  expect((await stop(agent, id)).summary.frames.totalFrames).toBeGreaterThan(10)
})

test('a recording that reached its limit says so at the stop', async () => {
  const { agent, services } = await startWithApp()
  const { id } = await start(agent, { durationMs: 2000 })
  await eventually(() => services.jobs.running).toEqual([])
  expect(await stop(agent, id, 'text')).toMatch(/^Recording rec-\S+: 2(\.\d)? s .*\nIt reached its limit of 2 s/)
})

test('another agent cannot stop it, and its owner is told when a person has', async () => {
  const { agent, callAs, context } = await startWithApp()
  const { id } = await start(agent)
  expect(await ending(stop(callAs(agentIn('/other', null)), id))).toMatchObject({ code: 'RECORDING_NOT_FOUND' })
  await appRouter.createCaller(context).activity.stopJob({ id })
  expect((await stop(agent, id)).problems).toEqual(['A person stopped it.'])
})

test('it stops with what it has after the app has crashed and the device has gone', async () => {
  const { agent, device, server, known } = await startWithApp({ rssKb: 50_000 })
  const { id } = await start(agent)
  device.log(javaCrash(700))
  await eventually(async () => (await agent('adb_crash_history')).issues).toHaveLength(1)
  server.setTransports([])
  await eventually(() => known.online).toBeNull()
  await sleep(2500)
  const text = await stop(agent, id, 'text')
  expect(text).toContain('of it have no samples')
  expect(text).toContain('RSS: from 48.8 MB')
  expect(text).toContain('crash: java.lang.IllegalStateException')
})

test('an agent that was released still gets what was recorded, also from another process', async () => {
  const { agent, services, workspace, dataDir } = await startWithApp({ rssKb: 50_000 })
  const owner = agentIn(workspace, null)
  const { id } = await start(agent)
  const elsewhere = (await startCore([], { dataDir })).callAs(owner)
  expect(await ending(stop(elsewhere, id))).toMatchObject({ code: 'BUSY' })
  await services.release(owner.id, verbatim('Its agent has ended.'))
  expect((await stop(agent, id)).problems).toEqual(['It was cut short. Its agent has ended.'])
  expect((await stop(elsewhere, id)).summary.rssKb.max).toBe(50_000)
})

test.each([
  [{}, 'ARGS_INVALID', 'package: is required.'],
  [{ operation: 'stop' }, 'ARGS_INVALID', 'stop needs id.'],
  [{ package: NOTES, id: 'rec-1' }, 'ARGS_INVALID', 'id: is only for the operation stop.'],
  [{ operation: 'stop', id: 'rec-1' }, 'RECORDING_NOT_FOUND', 'There is no recording rec-1. It may have been deleted.'],
])('%j is refused', async (input, code, message) => {
  const { call } = await startCore([])
  expect(await ending(call('adb_perf_record', input))).toEqual({ code, message })
})

test('a start in the background is refused', async () => {
  const { inBackground } = await startWithApp()
  const started = inBackground('adb_perf_record', { operation: 'start', package: NOTES })
  await expect(started).rejects.toThrow('run_in_background: leave it out')
})
