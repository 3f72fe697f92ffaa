import { expect } from 'vitest'
import { NOTES, thrown } from '../crashes.ts'
import { flow } from './bench.ts'

const LOAD = { rssKb: 90_000, threads: { main: 40 }, fps: 50, frameMs: 8 }
const within = (low, high) => expect.toSatisfy((value) => value >= low && value <= high, `${low} to ${high}`)
const sectionsOf = ({ findings }) => [...new Set(findings.map(({ section }) => section))]

flow('a snapshot has every metric', async ({ agent, device, spawn, later }) => {
  await later()
  device.vitals.loads.set(NOTES, LOAD)
  const { pid } = spawn()
  expect(await agent('adb_perf_snapshot', { package: NOTES })).toMatchObject({
    app: { versionCode: 412 },
    processes: [{ pid, name: NOTES }],
    meminfo: { totalPssKb: within(1, LOAD.rssKb) },
    gfxinfo: { jankyFrames: 0 },
    battery: { levelPercent: 82 },
    cpu: { percent: within(30, 50) },
    problems: [],
  })
})

flow("a recording measures the app's load", async ({ agent, device, spawn, later }) => {
  await later()
  device.vitals.loads.set(NOTES, LOAD)
  spawn()
  expect(await agent('adb_perf_record', { package: NOTES, durationMs: 4000 })).toMatchObject({
    durationMs: within(3900, 8000),
    summary: {
      cpuPercent: { average: within(30, 50) },
      rssKb: { max: LOAD.rssKb },
      frames: { fps: within(40, 60), slowFrames: 0 },
    },
    problems: [],
  })
})

flow('a patrol reports a crash once, and is then ok again', async ({ agent, device, spawn, later, reboots }) => {
  const patrol = () => agent('adb_patrol_check')
  expect((await patrol()).issues).toEqual([])
  await later()
  device.records.playJavaCrash(device, { process: spawn(), trace: thrown() })

  const second = await patrol()
  expect(second).toMatchObject({ verdict: 'attention', crash: { count: 1 } })
  expect(sectionsOf(second)).toEqual(reboots ? ['crash', 'reboots'] : ['crash'])
  expect((await patrol()).issues).toEqual([])
})
