import { beforeEach, expect, test } from 'vitest'
import { openPanel, phone, startCore, startWithPhone } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'
import { appRouter } from '../../index.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'
const sum = (counts) => counts.reduce((total, count) => total + count, 0)

async function panelOf({ services, context, call }) {
  await call('adb_logcat')
  const { timeline } = appRouter.createCaller(context)
  const device = services.devices.all.find(({ serial }) => serial === 'phone')
  const view = (more) => timeline.view({ device: device.id, app: null, to: null, spanMs: 60_000, buckets: 60, ...more })
  return { timeline, view, device }
}

test('lines are counted by level and app, in the bucket of their time', async () => {
  const transport = phone('phone')
  const { device } = transport
  const own = { pid: 4100, uid: 10142, name: NOTES }
  const to = Math.floor(Date.now() / 1000) * 1000 - 10_000
  device.log(entry('other', { level: 'E', time: to - 60_000 }))
  for (const level of ['V', 'I', 'W', 'E', 'F']) device.log(entry('own', { ...own, level, time: to - 1500 }))
  device.log(entry('too late', { time: to }))
  device.startProcess(own)
  const core = await startCore([transport])
  const { view } = await panelOf(core)
  const { density } = await view({ to })
  expect([density[0], density[58], sum(density.flat())]).toEqual([[1, 0, 0], [2, 1, 2], 6])
  expect(sum((await view({ to, app: NOTES })).density.flat())).toBe(5)
})

test('lines from before the clock was set back stay where they were', async () => {
  const core = await startWithPhone()
  const { view, device } = await panelOf(core)
  core.device.log(entry('before', { time: core.device.clock.now() }))
  await expect.poll(async () => (await core.call('adb_logcat')).total).toBe(1)
  core.device.clock.step(-3_600_000)
  await device.transports[0].syncClock(new AbortController().signal)
  expect(sum((await view({})).density.flat())).toBe(1)
})

test("an approval, an action, a life, a crash and its note stand on the device's clock, and so does the story", async () => {
  const core = await startWithPhone()
  core.device.clock.step(3_600_000)
  const { view, timeline, device } = await panelOf(core)
  await device.transports[0].syncClock(new AbortController().signal)
  const panel = openPanel(core)
  const launch = core.agent('adb_app', { operation: 'launch', package: NOTES })
  await panel.allow()
  await launch
  const { pid } = core.device.demoApp
  await core.agent('adb_input', { action: 'tap', x: 100, y: 150 })
  const { crashes } = await core.agent('adb_input', { action: 'tap', x: 100, y: 450 })
  await core.agent('adb_annotate', { crashId: crashes[0].id, note: 'No FileProvider root' })

  const { events, lives } = await view({ app: NOTES })
  const kinds = ['approval', 'agent', 'agent', 'agent', 'crash', 'note']
  expect(events.map(({ kind }) => kind)).toEqual(kinds)
  expect(events.at(-1)).toMatchObject({ label: 'No FileProvider root', cursor: events.at(-2).cursor ?? 'a cursor' })
  expect(lives).toMatchObject([{ pid, to: expect.closeTo(events.at(-1).time, -2) }])
  expect((await view({ app: 'com.example.weather' })).events.map(({ label }) => String(label))).toEqual([
    'Tap 100,150',
    'Tap 100,450',
  ])
  const story = () => timeline.story({ source: device.id, crash: crashes[0].id })
  await expect.poll(story).not.toBeNull()
  expect((await story()).events.map(({ kind }) => kind)).toEqual(kinds)
})

test('a lost link is a gap, and deleting an issue deletes its notes', async () => {
  const core = await startWithPhone()
  const { view } = await panelOf(core)
  const watch = core.agent('adb_watch_crash', { cursor: (await core.call('adb_logcat')).nextCursor })
  core.device.log(javaCrash(77))
  const [{ id, issue }] = (await watch).crashes
  await core.agent('adb_annotate', { crashId: id, note: 'Seen' })
  core.services.crashes.history.delete(issue)
  core.server.setTransports([])
  await expect.poll(async () => String((await view()).gaps.at(-1)?.message)).toContain('not being read')
  expect((await view()).events).toEqual([])
})
