import { posix } from 'node:path'
import { commands } from '@droiddeck/android'
import { beforeEach, describe, expect, onTestFinished, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { NOTES } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'
import { checkDevice } from './check-device.ts'
import { CHANGING, CHECKS } from './checks/index.ts'
import { deviceReportText } from './describe.ts'
import { shapeOf } from './shape.ts'

const { signal } = new AbortController()
const RELEASES = [24, 30, 33, 34, 37]
const QUIRKS = ['secure-folder', 'no-clock', 'persian-digits', 'foldable', 'adaptive-refresh']
const MODELS = [
  ...RELEASES.map((sdk) => [sdk, []]),
  ...QUIRKS.flatMap((quirk) => [33, 37].map((sdk) => [sdk, [quirk]])),
]
const LOG_BUFFERS = ['main', 'system', 'crash', 'events']
const SECRET = 'hunter2zq'

/** A phone that has been in use, so that each parser has something to read. Its names and texts hold `SECRET`. */
async function usedPhone(model = {}) {
  const properties = {
    'ro.serialno': `${SECRET}serial`,
    'net.hostname': SECRET,
    'ro.build.fingerprint': `maker/eng.${SECRET}`,
    'persist.sys.boot.reason.history': `reboot,${SECRET},1700000000`,
  }
  const { device, services, server } = await startWithPhone({}, properties, model)
  const process = { pid: 700, uid: 10_142, name: `${NOTES}:${SECRET}` }
  device.startProcess(process)
  device.records.playJavaCrash(device, { process, trace: `java.lang.Error: ${SECRET}\n\tat a.B.c(B.java:1)` })
  for (let line = 0; line < 100; line++) device.log(entry(`${SECRET} ${line}`, { time: device.clock.now() }))
  device.vitals.loads.set('com.android.systemui', { fps: 1 })
  const known = await services.devices.resolve('phone', null, signal)
  const examine = ({ mayThaw = true, timeoutMs = 30_000, logBuffers = LOG_BUFFERS } = {}) => {
    const { intercept } = device
    // The simulator has no system partition.
    device.intercept = (line) => intercept?.(line) ?? (line.endsWith('event-log-tags') ? '42 answer\n' : undefined)
    const config = { logBuffers, timeoutMs }
    return checkDevice(known, { config, droiddeckVersion: '1.2.3', mayThaw }, signal)
  }
  return { device, examine, unplug: () => server.close() }
}

function stateOf(device) {
  const { storage, packages, screen, records, properties, processes, vitals } = device
  const filesIn = (path) =>
    storage.get(path).data?.length ?? storage.names(path).map((name) => [name, filesIn(posix.join(path, name))])
  return structuredClone({
    files: ['/sdcard', '/data/local/tmp'].map(filesIn),
    apps: packages.installed,
    screen: { ...screen, window: screen.page.window },
    records: { ...records },
    properties,
    processes,
    thawCount: vitals.thawCount,
  })
}

const resultOf = (report, name) => report.commands.find(({ command }) => command === name)
const having = (verdict, results) => results.filter((result) => result.verdict === verdict)
const answering = (start, answer) => (line) => (line.startsWith(start) ? answer() : undefined)

test('every device command is either checked or listed as one that changes something', () => {
  const checked = new Set(CHECKS.map(({ command }) => command))
  const changing = CHANGING.flatMap((group) => group.commands)
  expect([...checked, ...changing].sort()).toEqual(Object.keys(commands).sort())
})

describe.each(MODELS)('on API %i with the quirks %j', (sdk, quirks) => {
  // Android 13's logcat holds lines back, so its follow is read to its deadline.
  beforeEach(fastTime)

  test('every command that has something to read works', async () => {
    const { examine } = await usedPhone({ sdk, quirks })
    const report = await examine()
    expect(having('fails', report.commands)).toEqual([])
    const changing = CHANGING.flatMap((group) => group.commands)
    const unchecked = having('not-checked', report.commands).filter(({ command }) => !changing.includes(command))
    expect(unchecked.map(({ command }) => command)).toEqual(['browsers', 'keyboardWindow'])
  })

  test('the device is the same afterwards', async () => {
    const { device, examine } = await usedPhone({ sdk, quirks })
    const logged = []
    device.on('entry', (entry) => logged.push(entry))
    const before = stateOf(device)
    await examine({ mayThaw: false })
    expect(stateOf(device)).toEqual(before)
    expect(logged).toEqual([])
  })
})

test('no command that is listed as changing something is sent', async () => {
  const { device, examine } = await usedPhone()
  const sent = []
  device.intercept = (line) => void sent.push(line)
  await examine()
  const changes =
    /^(uiautomator|input|sh|kill|mkdir|mv|rm|rmdir)\b| (put|reset|-c$|install-\w+|uninstall|start|force-stop|clear|grant|revoke)\b/
  expect(sent.length).toBeGreaterThan(30)
  expect(sent.filter((line) => changes.test(line))).toEqual([])
})

test('what Android 7 lacks is not on this release, and is no failure', async () => {
  const report = await (await usedPhone({ sdk: 24 })).examine()
  const absent = having('not-on-this-release', report.features).map(({ feature }) => feature)
  expect(absent).toEqual(['heldLines', 'exits', 'displays', 'cachedApps', 'thermal'])
})

test.each([
  [24, 'works'],
  [30, 'not-checked'],
])('without leave to thaw apps, frames on API %i are "%s"', async (sdk, verdict) => {
  const report = await (await usedPhone({ sdk })).examine({ mayThaw: false })
  expect(resultOf(report, 'gfxinfo').verdict).toBe(verdict)
})

describe.each([
  ['text that it does not know', `Lorem ipsum ${SECRET}: dolor=sit {amet}\n`.repeat(5)],
  ['nothing', ''],
])('a parser that is given %s', (_, answer) => {
  /** Only the exit code of `ls` counts, and the others may rightly print nothing. */
  const PASSING = answer === '' ? /^(listFolder|bootHistory)$/ : /^listFolder$/

  test.each([34, 37])('fails on API %i', async (sdk) => {
    const { device, examine } = await usedPhone({ sdk })
    const garbled = new Map()
    // The second round is only run if the first one finds what it needs.
    const isInRound2 = (line) => /gfxinfo|dumpsys meminfo|--print|sha256sum|\/proc\/\d|--latency .|logcat -B/.test(line)
    for (const round of [undefined, 2]) {
      device.intercept = (line) => (isInRound2(line) === (round === 2) ? answer : undefined)
      const names = CHECKS.filter((check) => check.round === round).map(({ command }) => command)
      for (const result of (await examine()).commands)
        if (names.includes(result.command) && result.verdict !== 'not-on-this-release')
          garbled.set(result.command, result)
    }
    expect(garbled.size).toBeGreaterThan(30)
    const unnoticed = [...garbled.values()].filter(({ cause }) => cause !== 'not-understood')
    expect(unnoticed.filter(({ command }) => !PASSING.test(command))).toEqual([])
  })
})

test('a field that a maker has renamed is named, with the shape of the answer and what is lost', async () => {
  const { device, examine } = await usedPhone()
  device.intercept = answering('dumpsys battery', () => '  level: 82\n  status: 2\n  health: 2\n  Temp: 315\n')
  const report = await examine()
  expect(resultOf(report, 'battery')).toMatchObject({
    verdict: 'fails',
    exitCode: 0,
    missing: ['temperatureC'],
    shape: { stdout: ['  aaaaa: 99', '  aaaaaa: 9', '  Aaaa: 999'], stderr: [] },
  })
  expect(deviceReportText(report)).toMatch(/FAILS +Battery\n +battery .* temperatureC\.\n +Lost: Charge/)
})

test('a command that hangs fails at its deadline, and the others are still checked', async () => {
  const { device, examine } = await usedPhone()
  device.intercept = answering('dumpsys battery', () => new Promise(() => undefined))
  const report = await examine({ timeoutMs: 3000 })
  expect(having('fails', report.commands)).toMatchObject([{ command: 'battery', cause: 'no-answer', exitCode: null }])
})

test.each([
  ['no-service', () => "Can't find service: battery\n"],
  ['denied', () => "Permission Denial: can't dump Battery service\n"],
  ['no-answer', () => "  level: 82\n*** SERVICE 'battery' DUMP TIMEOUT (10000ms) EXPIRED ***\n"],
  ['exit-code', () => Promise.reject(new Error('broken'))],
])('the cause "%s" is told apart', async (cause, answer) => {
  const { device, examine } = await usedPhone()
  device.intercept = answering('dumpsys battery', answer)
  expect(resultOf(await examine(), 'battery')).toMatchObject({ verdict: 'fails', cause })
})

test('a log fails whose events buffer cannot be read, since capture always reads that', async () => {
  const { device, examine } = await usedPhone()
  device.intercept = (line) => (line.includes('-b events') ? Promise.reject(new Error('denied')) : undefined)
  const { features } = await examine({ logBuffers: ['main'] })
  expect(having('fails', features).map(({ feature }) => feature)).toEqual(['log', 'liveLog'])
})

test('a tombstone of a process that lived on is not taken for a crash that cannot be read', async () => {
  const { device, examine } = await usedPhone()
  const dump = '*** *** *** ***\npid: 9, tid: 9, name: a  >>> a <<<\nsignal 35 (<debuggerd signal>), code -1 (SI_QUEUE)'
  device.records.addToDropbox(device, 'SYSTEM_TOMBSTONE', dump)
  expect(resultOf(await examine(), 'dropboxPrint')).toMatchObject({ verdict: 'works' })
})

test('a program that the device lacks is told apart', async () => {
  const { examine } = await usedPhone()
  const { dataStorage } = commands
  onTestFinished(() => Object.assign(commands, { dataStorage }))
  Object.assign(commands, { dataStorage: ['no-such-program'] })
  expect(resultOf(await examine(), 'dataStorage')).toMatchObject({ cause: 'no-program', exitCode: 127 })
})

test('a device that is lost meanwhile gives an error, and no verdicts', async () => {
  const { device, examine, unplug } = await usedPhone()
  device.intercept = answering('dumpsys battery', unplug)
  await expect(examine()).rejects.toMatchObject({ code: expect.stringMatching(/^(DEVICE|ADB)_/) })
})

test.each([
  ['works', () => undefined],
  ['prints secrets', (line) => (line.startsWith('ps') ? undefined : `package:${SECRET} "${SECRET}" 密码 4711\n`)],
  ['fails with secrets', (line) => Promise.reject(new Error(`${line} ${SECRET} 密码 4711`))],
])('the report of a device that %s holds none of its text', async (_, intercept) => {
  const { device, examine } = await usedPhone()
  device.intercept = intercept
  const { commands: results, ...rest } = await examine()
  const json = JSON.stringify([rest, results.map(({ durationMs: _, outputBytes: __, ...result }) => result)])
  expect(json).not.toMatch(/hunter|密码|4711|com\.(example|android)|system_server|"phone"/)
  expect(rest).toMatchObject({ formatVersion: 1, device: { maker: 'DroidDeck', model: 'Demo Phone', sdk: 34 } })
})

test('a shape keeps no letter, digit or symbol of any script', () => {
  expect(shapeOf('Ab1 ۴ é密 😀\x1b\u0301=[]\n')).toEqual(['Aa9 ٩ ää ¿¿¿=[]'])
})
