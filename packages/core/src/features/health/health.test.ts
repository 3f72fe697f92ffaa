import { existsSync, globSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { inEnglish } from '@droiddeck/messages'
import { beforeEach, expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../test/core.ts'
import { javaCrash, NOTES } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { refused, startWithApp } from '../../../test/profiler.ts'
import { appRouter } from '../../router.ts'

beforeEach(fastTime)

const line = (tag, level = 'W', more = {}) => ({
  ...javaCrash(9),
  buffer: 'main',
  level,
  tag,
  message: `from ${tag}`,
  ...more,
})
const sectionsOf = ({ findings }) => [...new Set(findings.map(({ section }) => section))]

test('a healthy device is ok, for an agent that nobody can approve, and the report is saved', async () => {
  const { agent, dataDir } = await startWithApp({}, { approvalMode: 'deny' })
  const { savedTo, id: _, ...report } = await agent('adb_patrol_check')
  expect(report).toMatchObject({ verdict: 'ok', issues: [], skipped: ['Perf: no package was given.'] })
  expect(savedTo).toContain(join(dataDir, 'reports', 'patrol'))
  expect(JSON.parse(readFileSync(savedTo, 'utf8'))).toEqual(report)
  expect(await agent('adb_patrol_check', { package: NOTES })).toMatchObject({
    verdict: 'ok',
    skipped: [expect.stringContaining('no baseline')],
  })
})

test('a report has the largest processes, groups warnings by tag, and tells crashes from boot markers', async () => {
  const { call, device } = await startWithApp()
  for (const entry of [
    line('Wifi'),
    line('Wifi', 'E'),
    line('Gps'),
    line('Chatter', 'I'),
    line('mtk-brm-commit-id', 'F', { buffer: 'crash' }),
  ])
    device.log(entry)
  expect(await call('adb_device_report', { tail: 2 })).toMatchObject({
    health: { verdict: 'ok', issues: [] },
    device: { model: 'Demo Phone', sdk: 34 },
    processes: { largest: [{ name: 'system_server', rssKb: 412_000 }, { name: 'com.android.systemui' }] },
    crash: { count: 0, bootMarkers: 1 },
    logcat: { total: 4, byTag: [{ tag: 'Wifi', count: 2, level: 'E', example: 'from Wifi' }, { tag: 'Gps' }] },
  })
  const onlyStorage = await call('adb_device_report', { include: ['storage'] })
  expect([onlyStorage.storage.usePercent, 'crash' in onlyStorage]).toEqual([41, false])
})

test.each([
  ['device', 'cat /proc/uptime /proc/meminfo'],
  ['processes', 'ps '],
  ['crash', 'dumpsys dropbox'],
  ['crash', 'dumpsys activity exit-info'],
  ['storage', 'df '],
  ['battery', 'dumpsys battery'],
  ['battery', 'dumpsys thermalservice'],
  ['reboots', 'cat /proc/uptime /proc/meminfo'],
  ['dialog', 'dumpsys window'],
  ['perf', 'dumpsys meminfo'],
  ['perf', 'dumpsys gfxinfo'],
  ['perf', 'cat /proc/uptime /proc/stat'],
])('the %s section calls for attention when `%s` fails or talks nonsense', async (section, command) => {
  const { call, answers } = await startWithApp()
  for (const answer of [refused, () => 'nonsense\n']) {
    answers.set(command, answer)
    const report = await call('adb_patrol_check', section === 'perf' ? { package: NOTES } : {})
    expect([report.verdict, sectionsOf(report)]).toEqual(['attention', expect.arrayContaining([section])])
    expect(report[section === 'storage' ? 'dialog' : 'storage']).not.toBeNull()
  }
})

test('a log that cannot be read fails the sections that need it', async () => {
  const transport = phone('phone')
  transport.device.intercept = (command) => (command.includes('logcat') ? refused() : undefined)
  const report = await (await startCore([transport])).call('adb_patrol_check')
  expect([report.verdict, sectionsOf(report)]).toEqual(['attention', ['crash', 'logcat', 'coverage']])
})

test('a section that hangs fails alone', async () => {
  const { call, answers } = await startWithApp({}, { timeoutMs: 1500 })
  answers.set('dumpsys window', () => sleep(4000))
  expect((await call('adb_patrol_check')).issues).toEqual([
    expect.stringMatching(/dialog section .* no answer in 1500 ms/),
  ])
})

test.each([
  ['Storage is 97% full', ({ vitals }) => Object.assign(vitals, { storagePercent: 97 })],
  ['The battery is at 48 °C', ({ vitals }) => Object.assign(vitals.battery, { temperatureC: 48 })],
  ['at 6% and not charging', ({ vitals }) => Object.assign(vitals.battery, { level: 6, status: 3 })],
  ['thermal status is severe', ({ vitals }) => Object.assign(vitals, { thermalStatus: 3 })],
  [
    'An ANR dialog blocks the screen: Application Not Responding: a.b',
    ({ vitals }) => Object.assign(vitals, { dialog: 'Application Not Responding: a.b' }),
  ],
  ['has not finished booting', ({ properties }) => Object.assign(properties, { 'sys.boot_completed': '' })],
])('a quiet device is not a healthy one: %s', async (issue, spoil) => {
  const { call, device, commands } = await startWithApp()
  spoil(device)
  expect(await call('adb_patrol_check')).toMatchObject({
    verdict: 'attention',
    issues: [expect.stringContaining(issue)],
  })
  expect(commands.join()).not.toContain('uiautomator')
})

test('a crash is reported by one patrol, also when it is found late, and never lost to a patrol that failed', async () => {
  const { call, device, answers } = await startWithApp()
  const crashes = async () => (await call('adb_patrol_check')).crash.count
  device.log(javaCrash(1))
  expect([await crashes(), await crashes()]).toEqual([1, 0])
  device.records.exits.push({ time: Date.now() - 3_600_000, pid: 2, process: NOTES, reason: 4 })
  answers.set('dumpsys dropbox', refused)
  expect(await crashes()).toBe(1)
  answers.clear()
  expect([await crashes(), await crashes()]).toEqual([1, 0])
})

test('a regression against the baseline is an issue, by the threshold given, and an app that is gone is one too', async () => {
  const { call, setLoad, device } = await startWithApp({ rssKb: 160_000 })
  await call('adb_perf_baseline', { command: 'save', package: NOTES, metrics: ['meminfo'] })
  setLoad({ rssKb: 190_000 })
  const patrol = (more) => call('adb_patrol_check', { package: NOTES, ...more })
  expect((await patrol()).issues[0]).toContain('meminfo.totalPss 97.7 MB → 127 MB (+30%)')
  expect([(await patrol({ thresholdPercent: 50 })).verdict, (await patrol({ compareToLast: false })).verdict]).toEqual([
    'ok',
    'attention',
  ])
  device.stopApp(NOTES, 'a test')
  expect((await patrol()).issues).toEqual([expect.stringContaining('is not running')])
})

/** Each patrol in a process of its own, with nobody watching in between. */
function nightly(transport, name) {
  const dataDir = temporaryFolder()
  return async () => {
    const { call, services } = await startCore([transport], { dataDir })
    return call('adb_patrol_check', { name }).finally(() => services.close())
  }
}

test('every reboot since the last patrol is an issue, with its reason', async () => {
  const transport = phone('phone')
  const patrol = nightly(transport, 'nightly')
  const { device } = transport
  expect((await patrol()).verdict).toBe('ok')
  const second = Math.ceil(Date.now() / 1000)
  device.bootId = 'another'
  device.vitals.bootedAt = Date.now()
  device.properties['sys.boot.reason'] = 'kernel_panic'
  device.properties['persist.sys.boot.reason.history'] =
    `kernel_panic,${second + 1}\nwatchdog,${second}\nreboot,1600000000`
  expect((await patrol()).issues).toEqual([
    expect.stringContaining('Reason: kernel_panic'),
    expect.stringContaining('Reason: watchdog'),
  ])
  expect((await patrol()).verdict).toBe('ok')
})

function loseSystemLine(device) {
  device.log(line('Lost', 'I', { buffer: 'system' }))
  return device.logd.clear(['system'])
}

test.each([
  ['its log reaches back', () => undefined, 'ok'],
  ['its system buffer has wrapped', loseSystemLine, 'attention'],
  [
    "its system buffer was cleared, and logd's totals show that no line was lost",
    (device) => device.logd.clear(['system']),
    'ok',
  ],
  [
    'its system buffer has wrapped, and its dropbox reaches back',
    (device) =>
      loseSystemLine(device) && device.records.dropbox.push({ time: Date.now() - 9e6, tag: 'SYSTEM_BOOT', text: 'x' }),
    'ok',
  ],
])('a stretch that nobody watched, where %s', async (_, meanwhile, verdict) => {
  const transport = phone('phone')
  const patrol = nightly(transport)
  transport.device.log(line('mtk-brm-commit-id', 'F', { buffer: 'crash' }))
  transport.device.log(line('Early', 'I', { buffer: 'system' }))
  await patrol()
  await sleep(2000)
  meanwhile(transport.device)
  transport.device.log(line('Late', 'I'))
  const report = await patrol()
  expect([report.verdict, sectionsOf(report)]).toEqual([verdict, verdict === 'ok' ? [] : ['coverage']])
})

test.each([
  ['is not listed', [], 'DEVICE_NOT_FOUND'],
  ['is offline', [phone('phone', {}, 'offline')], 'DEVICE_OFFLINE'],
  ['is unauthorized', [phone('phone', {}, 'unauthorized')], 'DEVICE_UNAUTHORIZED'],
])('a device that %s gets a saved verdict of attention', async (_, transports, code) => {
  const { call, context } = await startCore(transports)
  const { savedTo } = await call('adb_patrol_check', { serial: 'phone' })
  expect(JSON.parse(readFileSync(savedTo, 'utf8'))).toMatchObject({
    verdict: 'attention',
    serial: 'phone',
    unreachable: { code },
  })
  const listed = await appRouter.createCaller(context).health.devices()
  expect(listed.filter(({ simulated }) => !simulated)).toMatchObject([
    { serial: 'phone', latest: { verdict: 'attention' } },
  ])
})

test('a report that cannot be saved fails the call, and its crash is still the next patrol’s', async () => {
  const reportDir = join(temporaryFolder(), 'reports')
  const { call, device, services } = await startWithApp({}, { reportDir })
  await call('adb_patrol_check')
  device.log(javaCrash(1))
  writeFileSync(`${reportDir}.file`, '')
  services.config.reportDir = `${reportDir}.file`
  await expect(call('adb_patrol_check')).rejects.toMatchObject({ code: 'STORAGE_FAILED' })
  services.config.reportDir = reportDir
  expect((await call('adb_patrol_check')).crash.count).toBe(1)
})

test('two reports show what is new and what has gone, and a section that failed clears nothing', async () => {
  const { call, device, answers, context } = await startWithApp()
  Object.assign(device.vitals, { storagePercent: 95, dialog: 'Application Error: a.b' })
  const first = await call('adb_patrol_check')
  device.vitals.storagePercent = 50
  answers.set('dumpsys window', refused)
  const changes = await appRouter.createCaller(context).health.changes([(await call('adb_patrol_check')).id, first.id])
  expect(inEnglish(changes)).toMatchObject({
    newFindings: [{ message: expect.stringContaining('dialog section') }],
    goneFindings: [{ message: expect.stringContaining('95% full') }],
    facts: [{ fact: 'storage', from: '95% (104 GB)', to: '50% (55 GB)' }],
  })
})

test('an app whose main process has gone is an issue, however little its other process needs', async () => {
  const { call, device, launch } = await startWithApp({ rssKb: 260_000 })
  launch(800, `${NOTES}:push`)
  await call('adb_perf_baseline', { command: 'save', package: NOTES, metrics: ['meminfo'] })
  device.stopApp(NOTES, 'a test')
  expect((await call('adb_patrol_check', { package: NOTES })).issues).toEqual([expect.stringContaining('main process')])
  const input = { command: 'compare', package: NOTES, metrics: ['meminfo'] }
  expect(await call('adb_perf_baseline', input, 'text')).toMatch(/^Nothing could be judged/)
})

test('what the baseline lacks is named, and jank since the last patrol shows beside hours of good frames', async () => {
  const { call, device } = await startWithApp()
  const usage = Object.assign(device.vitals.usageOf(device.processes.at(-1)), { frames: 1_000_000, jankyFrames: 5000 })
  await call('adb_perf_baseline', { command: 'save', package: NOTES, metrics: ['gfxinfo'] })
  const patrol = () => call('adb_patrol_check', { package: NOTES })
  expect(await patrol()).toMatchObject({
    verdict: 'ok',
    skipped: ['Memory: not in the baseline.', 'CPU: not in the baseline.'],
  })
  Object.assign(usage, { frames: 1_001_000, jankyFrames: 5500 })
  expect((await patrol()).issues[0]).toContain('since the last patrol: gfxinfo.jankyPercent 0.5 → 50')
})

test('memory that has grown steadily for minutes is an issue without any baseline', async () => {
  const { call, view } = await startWithApp()
  const past = Array.from({ length: 560 }, (_, index) => ({
    time: Date.now() - 500 * (560 - index),
    pid: 700,
    cpu: null,
    rssKb: 60_000 + 100 * index,
  }))
  view().profile.samples.unshift(...past)
  expect((await call('adb_patrol_check', { package: NOTES })).issues).toEqual([
    expect.stringContaining('grew steadily, by 11.7 MB'),
  ])
})

test('a kill of the app in use is an issue among any number of others, and one of the cached app is not', async () => {
  const { call, device } = await startWithApp()
  const kill = (pid, process, importance) =>
    device.records.exits.push({ time: Date.now() - 9000 + pid, pid, process, importance, reason: 3 })
  const issues = async () => (await call('adb_patrol_check', { package: NOTES })).issues
  kill(1, NOTES, 400)
  expect(await issues()).toEqual([])
  kill(2, NOTES, 100)
  for (let pid = 3; pid < 100; pid++) kill(pid, 'com.example.other', 400)
  expect(await issues()).toEqual([expect.stringContaining('killed for low memory')])
})

test('a crash of which dropbox has only the heading is an issue', async () => {
  const { call, device } = await startWithApp()
  device.records.dropbox.push({ time: Date.now() - 5000, tag: 'data_app_anr', text: '' })
  expect((await call('adb_patrol_check')).issues).toEqual([expect.stringContaining('lost the contents of 1 crash')])
})

test("neither an agent's patrol nor a report of one section hides a crash from the scheduled patrol and the panel", async () => {
  const { call, agent, device, context } = await startWithApp()
  await call('adb_patrol_check')
  device.log(javaCrash(1))
  await expect.poll(async () => (await agent('adb_patrol_check')).crash.count).toBe(1)
  expect((await call('adb_patrol_check')).crash.count).toBe(1)
  expect(await agent('adb_device_report', { include: ['processes'] }, 'text')).toContain('crash, logcat')
  const listed = await appRouter.createCaller(context).health.devices()
  expect(listed.find(({ serial }) => serial === 'phone').standing.verdict).toBe('attention')
})

test.each(['ok', 'attention'])(
  'a device keeps 1,000 reports of %s, and only one of attention is archived',
  async (verdict) => {
    const { call, device, services, dataDir } = await startWithApp()
    device.vitals.storagePercent = verdict === 'ok' ? 50 : 97
    const report = () => call('adb_device_report', { include: ['storage'] })
    const first = await report()
    const second = await report()
    services.store.run(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 998)
    INSERT INTO reports SELECT NULL, kind, deviceKey, serial, simulated, package, time, verdict, isWhole, issues, 'none'
    FROM reports, copies WHERE id = 2`)
    await report()
    expect([first, second].map(({ savedTo }) => existsSync(savedTo))).toEqual([false, true])
    await expect(services.health.read(first.id)).rejects.toMatchObject({ code: 'REPORT_NOT_FOUND' })
    expect(services.store.all('SELECT 1 FROM reportMessages WHERE report = :id', { id: first.id })).toEqual([])
    await report()
    const archived = globSync(join(dataDir, 'reports/older/*/*-phone-*.json'))
      .sort()
      .map((path) => readFileSync(path, 'utf8'))
      .map((line) => JSON.parse(line))
    expect(archived).toMatchObject(
      verdict === 'ok' ? [] : [first, second].map(({ time, issues }) => ({ time, issues })),
    )
  },
)
