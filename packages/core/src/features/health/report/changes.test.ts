import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { setTimeout as sleep } from 'node:timers/promises'
import { beforeEach, expect, test } from 'vitest'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { refused, startWithApp } from '../../../../test/profiler.ts'
import { appRouter } from '../../../router.ts'

beforeEach(fastTime)

const NOTHING = { newFindings: [], goneFindings: [], facts: [], newTags: [] }

async function start(load) {
  const core = await startWithApp(load)
  return {
    ...core,
    patrol: (input) => core.call('adb_patrol_check', input),
    report: (input) => core.call('adb_device_report', input),
    changes: (a, b) => appRouter.createCaller(core.context).health.changes([a.id, b.id]),
  }
}

test('patrol, patrol, report: nothing has changed if nothing has happened', async () => {
  const { device, patrol, report, changes } = await start()
  device.log(javaCrash(1))
  device.records.dropbox.push({ time: Date.now() - 5000, tag: 'data_app_anr', text: '' })
  await sleep(1500)
  const first = await patrol()
  const second = await patrol()
  const third = await report()
  expect([first, second, third].map(({ issues }) => issues.length)).toEqual([2, 0, 2])
  expect(await changes(first, second)).toEqual(NOTHING)
  expect(await changes(second, third)).toEqual(NOTHING)
  expect(await changes(first, third)).toEqual(NOTHING)
})

test('a known crash that happens again is new, without the count of the earlier ones', async () => {
  const { device, patrol, report, changes } = await start()
  device.log(javaCrash(1))
  const first = await patrol()
  device.log(javaCrash(2))
  expect((await changes(first, await patrol())).newFindings).toMatchObject([{ crashCount: 1 }])
  expect((await changes(first, await report())).newFindings).toMatchObject([{ crashCount: null }])
})

test('what the earlier report did not check is not new', async () => {
  const { device, report, changes } = await start()
  device.vitals.storagePercent = 95
  expect(await changes(await report({ include: ['device'] }), await report())).toEqual(NOTHING)
})

test("one app's trouble has not gone because another was measured", async () => {
  const { call, setLoad, patrol, changes } = await start({ rssKb: 160_000 })
  await call('adb_perf_baseline', { command: 'save', package: NOTES, metrics: ['meminfo'] })
  setLoad({ rssKb: 260_000 })
  const notes = await patrol({ package: NOTES })
  const weather = await patrol({ package: 'com.example.weather' })
  expect([notes.verdict, weather.verdict]).toEqual(['attention', 'ok'])
  expect(await changes(notes, weather)).toMatchObject({ goneFindings: [], facts: [] })
})

test("compareToLast adds what changed since the caller's own last patrol", async () => {
  const { call, agent, device, setLoad, patrol } = await start({ rssKb: 160_000 })
  await call('adb_perf_baseline', { command: 'save', package: NOTES, metrics: ['meminfo'] })
  const input = { package: NOTES, compareToLast: true }
  setLoad({ rssKb: 210_000 })
  device.vitals.storagePercent = 95
  const first = await patrol(input)
  expect(first.delta).toBeNull()
  setLoad({ rssKb: 260_000 })
  device.vitals.storagePercent = 50
  device.log(javaCrash(1))
  expect(await agent('adb_patrol_check', { package: NOTES })).not.toHaveProperty('delta')
  expect((await patrol(input)).delta).toMatchObject({
    previous: { id: first.id, verdict: 'attention' },
    newIssues: expect.arrayContaining([expect.stringContaining('1 crash of')]),
    goneIssues: [expect.stringContaining('95% full')],
    worsened: expect.arrayContaining([expect.objectContaining({ field: 'meminfo.totalPssKb' })]),
  })
})

test('an agent reads the change of verdict, and which issue is new', async () => {
  const { agent, device } = await start()
  await agent('adb_patrol_check')
  device.log(javaCrash(1))
  expect(await agent('adb_patrol_check', { compareToLast: true }, 'text')).toMatch(
    /- New: 1 crash of .*\nSince the patrol at \S+: ok → attention, 1 new issue, 0 gone/,
  )
})

test('a previous report that was deleted costs the delta, and not the crash', async () => {
  const { device, patrol } = await start()
  rmSync((await patrol()).savedTo)
  device.log(javaCrash(1))
  expect(await patrol({ compareToLast: true })).toMatchObject({
    crash: { count: 1 },
    delta: null,
    skipped: expect.arrayContaining([expect.stringMatching(/^compareToLast: .* cannot be read/)]),
  })
})

test('the panel gets the messages of a saved report, whose file has only English', async () => {
  const { device, patrol, context } = await start()
  device.vitals.storagePercent = 95
  const { id, savedTo } = await patrol()
  expect(await appRouter.createCaller(context).health.read({ id })).toMatchObject({
    findings: [{ message: { id: 'healthSections.storageFull', params: { percent: 95 } } }],
    skipped: [{ id: 'health.noPackage' }],
  })
  expect(JSON.parse(readFileSync(savedTo, 'utf8')).findings).toEqual([
    { section: 'storage', key: 'full', message: 'Storage is 95% full, with 5.5 GB left.' },
  ])
})

test('trouble that a report of 0.3.0 has is neither new nor gone, however it was worded', async () => {
  const { device, answers, services, patrol, changes } = await start()
  device.vitals.storagePercent = 95
  answers.set('dumpsys dropbox', refused)
  const first = await patrol()
  const findings = [
    { section: 'crash', key: "The device's dropbox was not read", message: 'In older words.' },
    { section: 'storage', key: 'full', message: 'In older words.' },
  ]
  writeFileSync(first.savedTo, JSON.stringify({ ...first, findings }))
  services.store.run('DELETE FROM reportMessages')
  expect(await changes(first, await patrol())).toEqual(NOTHING)
})
