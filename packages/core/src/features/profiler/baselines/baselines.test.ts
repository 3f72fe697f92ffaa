import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, expect, test } from 'vitest'
import { phone } from '../../../../test/core.ts'
import { NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { refused, startWithApp } from '../../../../test/profiler.ts'
import { compare } from './compare.ts'

beforeEach(fastTime)

const quick = { package: NOTES, metrics: ['meminfo', 'gfxinfo', 'battery'] }

const BY_DSH_ADB = {
  id: 'bl-1767000000000-k3x9qa',
  label: 'v1 基线',
  createdAt: '2026-01-02T03:04:05.000Z',
  device: 'default',
  package: NOTES,
  tags: ['release'],
  reviewedBy: { team: 'hmi' },
  snapshot: {
    package: NOTES,
    metrics: ['meminfo', 'gfxinfo', 'battery'],
    meminfo: { totalPssKb: 100_000, totalRssKb: 160_000, javaHeapKb: 20_000 },
    gfxinfo: {},
    battery: { levelPercent: 40, status: 'discharging', temperatureC: 28 },
  },
}

const snapshot = (parts) => ({
  package: NOTES,
  user: 0,
  processes: [{ name: NOTES }],
  device: { serial: 'a' },
  app: { versionCode: 1, versionName: '1', runningMs: 1 },
  ...parts,
})
const verdicts = (before, after) => {
  const { diffs } = compare({ device: 'a', package: NOTES, snapshot: snapshot(before) }, snapshot(after), 20)
  return Object.fromEntries(diffs.map(({ field, verdict }) => [field.split('.')[1], verdict]))
}

test.each([
  [100_000, 130_000, 'regression'],
  [100_000, 110_000, 'worse'],
  [100_000, 70_000, 'better'],
  [1_000_000, 1_030_000, 'same'],
  [1000, 3000, 'same'],
  [0, 50_000, 'regression'],
])('PSS from %i to %i is: %s', (from, to, verdict) => {
  const meminfo = (totalPssKb) => ({ meminfo: { totalPssKb, processes: [] } })
  expect(verdicts(meminfo(from), meminfo(to))).toEqual({ totalPssKb: verdict })
})

test('counts that grow with uptime, and the battery, are shown and not judged; rates are', () => {
  const run = (times, levelPercent) => ({
    gfxinfo: { totalFrames: 1000 * times, jankyFrames: 50 * times, jankyPercent: 5, missedVsync: 20 * times },
    battery: { levelPercent },
  })
  expect(verdicts(run(1, 20), run(50, 90))).toEqual({
    totalFrames: 'not-judged',
    jankyFrames: 'not-judged',
    missedVsync: 'not-judged',
    levelPercent: 'not-judged',
    jankyPercent: 'same',
    missedVsyncPercent: 'same',
  })
  const janky = (totalFrames, jankyPercent) => ({ gfxinfo: { totalFrames, jankyPercent } })
  expect(verdicts(janky(1000, 2), janky(1000, 9)).jankyPercent).toBe('regression')
  expect(verdicts(janky(1000, 2), janky(10, 30)).jankyPercent).toBe('too-few-frames')
})

test('a comparison says that the version and the device differ', async () => {
  const { call, device, server, transport, setLoad } = await startWithApp({ rssKb: 160_000 })
  const { saved } = await call('adb_perf_baseline', { ...quick, command: 'save' })
  setLoad({ rssKb: 260_000 })
  device.packages.installed.get(NOTES).versionName = '2.5.0'
  const text = await call('adb_perf_baseline', { ...quick, command: 'compare' }, 'text')
  expect(text).toMatch(
    /^\d regressions .*totalPss 97.7 MB → 195.3 MB \(\+100%\).*version differs: 2.4.0 \(412\) then, 2.5.0/s,
  )

  const other = phone('other', { 'ro.product.model': 'Tablet' })
  other.device.startProcess({ pid: 5, uid: 10142, name: NOTES })
  server.setTransports([transport, other])
  const onOther = (more) =>
    call('adb_perf_baseline', { ...quick, command: 'compare', serial: 'other', ...more }).catch((error) => error)
  await expect.poll(() => onOther()).toMatchObject({ code: 'BASELINE_NOT_FOUND' })
  expect((await onOther({ id: saved.id })).notes).toContain('The device model differs: Demo Phone then, Tablet now.')
})

test.each([
  [8, 18, ['The time since the app started differs: 8 s then, 18 s now.']],
  [2, 5, []],
  [60, 80, []],
])('a run of %i s beside one of %i s has the notes %j', (before, after, notes) => {
  const run = (seconds) => snapshot({ app: { versionCode: 1, versionName: '1', runningMs: seconds * 1000 } })
  expect(compare({ device: 'a', package: NOTES, snapshot: run(before) }, run(after), 20).notes.map(String)).toEqual(
    notes,
  )
})

test('one busy second is no regression of CPU', async () => {
  const { call, setLoad, answers } = await startWithApp({ threads: { main: 5 } })
  await call('adb_perf_baseline', { command: 'save', package: NOTES })
  setLoad({ threads: { main: 90 } })
  answers.set('dumpsys meminfo', () => void setLoad({ threads: { main: 5 } }))
  expect(await call('adb_perf_baseline', { command: 'compare', package: NOTES })).toMatchObject({ regressions: [] })
})

test("dsh-adb's file is compared with, main process against main process, and keeps every field", async () => {
  const { call, dataDir, launch } = await startWithApp({ rssKb: 162_000 })
  launch(800, `${NOTES}:sync`)
  const path = join(dataDir, 'baselines.json')
  writeFileSync(
    path,
    `\ufeff${JSON.stringify({ version: 1, comment: 'ours', baselines: [BY_DSH_ADB] }, null, 2).replaceAll('\n', '\r\n')}`,
  )
  const { diffs, regressions, notes } = await call('adb_perf_baseline', { ...quick, command: 'compare' })
  expect(diffs[0]).toMatchObject({
    field: 'meminfo.totalPssKb',
    from: 100_000,
    to: 102_000,
    delta: 2000,
    deltaPercent: 2,
  })
  expect([regressions, notes.length, diffs[2].verdict]).toEqual([[], 3, 'not-judged'])
  const { saved } = await call('adb_perf_baseline', { ...quick, command: 'save', tags: ['new'] })
  expect((await call('adb_perf_baseline', { command: 'list' })).baselines).toEqual([BY_DSH_ADB, saved])
  await call('adb_perf_baseline', { command: 'delete', id: saved.id })
  expect(JSON.parse(readFileSync(path, 'utf8'))).toEqual({ version: 1, comment: 'ours', baselines: [BY_DSH_ADB] })
})

test.each([
  '{"version": 1, "baselines": [{"id": "bl-1", "lab',
  '',
  '{\n  "version": NaN,\n  "baselines": []\n}',
  '{"version": 1, "baselines": {}}',
  '{"version": 2, "baselines": []}',
])('a file that reads %j is named and left as it is', async (content) => {
  const { call, dataDir } = await startWithApp()
  const path = join(dataDir, 'baselines.json')
  writeFileSync(path, content)
  for (const command of ['save', 'compare', 'list'])
    await expect(call('adb_perf_baseline', { ...quick, command })).rejects.toSatisfy(
      ({ message }) => message.startsWith(path) && !message.includes('\n'),
    )
  expect(readFileSync(path, 'utf8')).toBe(content)
})

test('a snapshot names the metric that it lacks, and such a one is never saved as a baseline', async () => {
  const { call, answers } = await startWithApp()
  answers.set('dumpsys meminfo', () => "*** SERVICE 'meminfo' DUMP TIMEOUT (10000ms) EXPIRED ***\n")
  expect(await call('adb_perf_snapshot', quick)).toMatchObject({
    meminfo: null,
    battery: { levelPercent: 82 },
    problems: [expect.stringContaining('DUMP TIMEOUT')],
  })
  await expect(call('adb_perf_baseline', { ...quick, command: 'save' })).rejects.toThrow('Nothing was saved')
  answers.set('dumpsys battery', refused)
  await expect(call('adb_perf_snapshot', { package: NOTES, metrics: ['battery'] })).rejects.toThrow('refused')
})

test('an agent saves and compares unasked, and has to ask before it deletes', async () => {
  const { agent } = await startWithApp()
  const { saved } = await agent('adb_perf_baseline', { ...quick, command: 'save' })
  expect(await agent('adb_perf_baseline', { ...quick, command: 'compare' }, 'text')).toMatch(/^No regression/)
  await expect(agent('adb_perf_baseline', { command: 'delete', id: saved.id })).rejects.toMatchObject({
    code: 'APPROVAL_UNAVAILABLE',
  })
})
