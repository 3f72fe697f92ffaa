import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../test/core.ts'
import { javaCrash, NOTES } from '../../../test/crashes.ts'
import { refused, startWithApp } from '../../../test/profiler.ts'
import { appRouter } from '../../router.ts'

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
  expect((await patrol()).issues[0]).toContain('meminfo.totalPssKb 100000 → 130000 (+30%)')
  expect([(await patrol({ thresholdPercent: 50 })).verdict, (await patrol({ compareToLast: false })).verdict]).toEqual([
    'ok',
    'ok',
  ])
  device.stopApp(NOTES, 'a test')
  expect((await patrol()).issues).toEqual([expect.stringContaining('is not running')])
}, 20_000)

/** Each patrol in a process of its own, with nobody watching in between. */
function nightly(transport) {
  const dataDir = temporaryFolder()
  return async () => {
    const { call, services } = await startCore([transport], { dataDir })
    return call('adb_patrol_check').finally(() => services.close())
  }
}

test('every reboot since the last patrol is an issue, with its reason', async () => {
  const transport = phone('phone')
  const [patrol, { device }] = [nightly(transport), transport]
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

test.each([
  ['its log reaches back', () => undefined, 'ok'],
  ['its log was cleared', (device) => device.entries.splice(0), 'attention'],
  [
    'its log was cleared, and its dropbox reaches back',
    (device) =>
      device.entries.splice(0) &&
      device.records.dropbox.push({ time: Date.now() - 9e6, tag: 'SYSTEM_BOOT', text: 'x' }),
    'ok',
  ],
])('a stretch that nobody watched, where %s', async (_, meanwhile, verdict) => {
  const transport = phone('phone')
  const patrol = nightly(transport)
  transport.device.log(line('Early', 'I'))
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
  expect(changes).toMatchObject({
    newIssues: [expect.stringContaining('dialog section')],
    goneIssues: [expect.stringContaining('95% full')],
    facts: [{ fact: 'storage', from: '95% (104 GB)', to: '50% (55 GB)' }],
  })
})
