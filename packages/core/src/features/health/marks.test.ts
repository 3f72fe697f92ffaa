// No patrol takes a crash from another.
import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { beforeEach, describe, expect, test } from 'vitest'
import { phone, startCore, startWithPhone, temporaryFolder } from '../../../test/core.ts'
import { javaCrash } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { agentIn, personAt } from '../../kernel/calls/caller.ts'
import { Store } from '../../kernel/store/store.ts'
import { MIGRATIONS } from '../../migrations/index.ts'
import { appRouter } from '../../router.ts'

beforeEach(fastTime)

const agent = (workspace, id = workspace) => ({ ...agentIn(workspace, null), id })
const terminal = (workspace) => personAt('terminal', workspace, null)
const job = (id) => ({ ...terminal('/home'), id: `person:terminal#${id}` })

function crashCounter({ callAs }) {
  return async ([caller, name]) => (await callAs(caller)('adb_patrol_check', { name })).crash.count
}

test.each([
  ['agents in two workspaces', [agent('/a')], [agent('/b')]],
  ['two agents in one workspace', [agent('/a', 'one')], [agent('/a', 'two')]],
  ['terminals in two folders', [terminal('/a')], [terminal('/b')]],
  ['two named patrols in one folder', [terminal('/a'), 'hourly'], [terminal('/a'), 'nightly']],
  ["an agent that gives the terminal's name", [agent('/a'), 'nightly'], [terminal('/a'), 'nightly']],
])('%s: each hears of a crash once', async (_, first, second) => {
  const core = await startWithPhone()
  const crashes = crashCounter(core)
  await crashes(first)
  await crashes(second)
  core.device.log(javaCrash(1))
  const counts = []
  for (const patrol of [first, second, first, second]) counts.push(await crashes(patrol))
  expect(counts).toEqual([1, 1, 0, 0])
})

test.each([
  ["a workspace's next agent", [agent('/a', 'one')], [agent('/a', 'two')]],
  ['a named patrol in another folder', [terminal('/a'), 'ci'], [terminal('/b'), 'ci']],
  ['a panel that was started elsewhere', [personAt('panel', '/a', null)], [personAt('panel', '/b', null)]],
])('%s continues where the last patrol stopped', async (_, first, next) => {
  const core = await startWithPhone()
  const crashes = crashCounter(core)
  core.device.log(javaCrash(1))
  expect(await crashes(first)).toBe(1)
  core.device.log(javaCrash(2))
  expect(await crashes(next)).toBe(1)
})

test("a workspace's first patrol hears of a crash that another has reported", async () => {
  const core = await startWithPhone()
  const crashes = crashCounter(core)
  core.device.log(javaCrash(1))
  expect([await crashes([agent('/a')]), await crashes([agent('/b')])]).toEqual([1, 1])
})

test('a regular job takes no crash from one whose arguments change with every run', async () => {
  const core = await startWithPhone()
  const crashes = crashCounter(core)
  for (const id of ['hourly', 'hourly', 'run-a']) await crashes([job(id)])
  core.device.log(javaCrash(1))
  const counts = []
  for (const id of ['hourly', 'run-b', 'run-c']) counts.push(await crashes([job(id)]))
  expect(counts).toEqual([1, 1, 0])
})

test('a job that runs in a new folder each time still hears of a planned reboot', async () => {
  const { callAs, device } = await startWithPhone()
  await callAs(terminal('/build/1'))('adb_patrol_check')
  device.bootId = 'another'
  device.properties['sys.boot.reason'] = 'reboot,adb'
  expect((await callAs(terminal('/build/2'))('adb_patrol_check')).issues).toEqual([
    expect.stringContaining('The device rebooted'),
  ])
})

test("a mark that is unused for months goes, unless it is its workspace's last", async () => {
  const core = await startWithPhone()
  const crashes = crashCounter(core)
  await crashes([agent('/a', 'old')])
  await crashes([agent('/b', 'alone')])
  core.services.store.run('UPDATE patrolMarks SET savedAt = 0')
  await crashes([agent('/a', 'new')])
  const marks = core.services.store.all('SELECT callerId FROM patrolMarks ORDER BY callerId')
  expect(marks.map(({ callerId }) => callerId)).toEqual(['alone', 'new'])
})

describe('what 0.3.0 stored', () => {
  const DAY_MS = 24 * 3_600_000

  /** The terminal and an agent have patrolled `phone` in an earlier boot. `gone` has left since, and `sold` long ago. */
  async function upgrade() {
    const dataDir = temporaryFolder()
    const old = new Store(dataDir, MIGRATIONS.slice(0, 3))
    mkdirSync(join(dataDir, 'reports'))
    const patrols = [
      [1, 'phone', 'person:terminal ', 3 * DAY_MS],
      [1, 'phone', 'agent ', 2 * DAY_MS],
      [2, 'gone', 'person:terminal ', 3 * DAY_MS],
      [3, 'sold', 'person:terminal ', 30 * DAY_MS],
    ]
    const reports = patrols.map(([key, serial, round, agoMs], index) => {
      const at = Date.now() - agoMs
      const time = new Date(at + 500).toISOString()
      const path = join(dataDir, 'reports', `${index}.json`)
      const report = {
        version: 1,
        kind: 'patrol',
        time,
        since: null,
        serial,
        simulated: false,
        package: null,
        verdict: 'attention',
        issues: ['Storage is 95% full, with 5 GB left.'],
        skipped: [],
        findings: [{ section: 'storage', key: 'full', message: 'Storage is 95% full, with 5 GB left.' }],
        unreachable: null,
        crash: { count: 0, crashes: [], bootMarkers: 0, exits: [] },
        logcat: { total: 0, byTag: [], gaps: [] },
      }
      writeFileSync(path, JSON.stringify(report))
      const mark = { at, crashId: 0, killId: 0, bootId: 'earlier', uptimeMs: 1, systemServerPid: 1, logTimes: [] }
      old.run("INSERT OR IGNORE INTO devices VALUES (:key, 'real:' || :serial, 'usb')", { key, serial })
      old.run("INSERT INTO reports VALUES (NULL, 'patrol', :key, :serial, 0, NULL, :time, 'attention', 1, 1, :path)", {
        key,
        serial,
        time,
        path,
      })
      old.run('INSERT INTO patrolMarks VALUES (:key, :round, :mark)', { key, round, mark: JSON.stringify(mark) })
      return report
    })
    old.close()
    const core = await startCore([phone('phone')], { dataDir })
    return { ...core, reports, api: appRouter.createCaller(core.context).health }
  }

  test('is where every workspace and every name starts, once', async () => {
    const { callAs } = await upgrade()
    const rebooted = async (caller, name) =>
      (await callAs(caller)('adb_patrol_check', { name })).issues.join().includes('The device rebooted')
    for (const patrol of [[terminal('/a')], [terminal('/b'), 'nightly'], [agent('/a')], [agent('/b')]])
      expect([await rebooted(...patrol), await rebooted(...patrol)]).toEqual([true, false])
  })

  test('is where each of two jobs in one folder starts', async () => {
    const { callAs } = await upgrade()
    for (const id of ['hourly', 'nightly'])
      expect((await callAs(job(id))('adb_patrol_check')).issues.join()).toContain('The device rebooted')
  })

  test('is the previous patrol for compareToLast', async () => {
    const { agent } = await upgrade()
    expect((await agent('adb_patrol_check', { compareToLast: true })).delta).toMatchObject({
      previous: { id: 2, verdict: 'attention' },
      goneIssues: [expect.stringContaining('95% full')],
    })
  })

  test('opens whole', async () => {
    const { api, reports } = await upgrade()
    expect(await api.read({ id: 1 })).toEqual({ ...reports[0], id: 1, savedTo: expect.any(String) })
    expect(await api.markdown({ id: 1 })).toContain('95% full')
  })

  test('has the devices of the last patrol expected, and none that had left before', async () => {
    const { api, call } = await upgrade()
    await call('adb_devices')
    expect((await api.devices()).filter(({ isMissing }) => isMissing)).toMatchObject([{ serial: 'gone' }])
  })
})
