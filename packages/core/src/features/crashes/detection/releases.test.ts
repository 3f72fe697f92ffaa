// Crashes as each Android release reports them.
import { beforeEach, describe, expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { javaCrash, NOTES, notesProcess, OFFLINE, strippedFrames, thrown } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'

beforeEach(fastTime)

const DUMP_FAILURE = `java.lang.IllegalStateException: UiAutomationService already registered!
\tat android.app.UiAutomation.connect(UiAutomation.java:276)
\tat com.android.commands.uiautomator.DumpCommand.run(DumpCommand.java:78)
\tat com.android.commands.uiautomator.Launcher.main(Launcher.java:83)`

async function watched(model, settings = {}) {
  const core = await startWithPhone(settings, {}, model)
  await core.call('adb_crash_report')
  const { device } = core
  return {
    ...core,
    crashes: async () => (await core.call('adb_crash_report')).crashes,
    issues: async () => (await core.call('adb_crash_history')).issues,
    throwIn: (pid, trace, more) => device.records.playJavaCrash(device, { process: notesProcess(pid), trace, ...more }),
    faultIn: (pid, frames) => device.records.playNativeCrash(device, { process: notesProcess(pid), frames }),
    /** Launches the app, and has `atStart` happen meanwhile. */
    launch(atStart) {
      device.intercept = (command) => void (/\bstart .*-W/.test(command) && atStart())
      return core.call('adb_app', { operation: 'launch', package: NOTES })
    },
  }
}

describe.each([24, 30, 33, 34, 37])('on API %i', (sdk) => {
  test('a Java crash, a native crash and an ANR are stored once each, from every source that the release has', async () => {
    const { device, throwIn, faultIn, crashes } = await watched({ sdk })
    throwIn(70, thrown())
    faultIn(71, strippedFrames(0x100))
    device.records.playAnr(device, { process: notesProcess(72), reason: 'x', frames: [`${NOTES}.Editor.save(E.kt:7)`] })
    const sources = sdk < 30 ? ['log', 'dropbox'] : ['log', 'dropbox', 'exit']
    await expect.poll(crashes).toMatchObject([
      { kind: 'java', pid: 70, sources, exception: 'java.lang.IllegalStateException' },
      { kind: 'native', pid: 71, sources, thread: 'm.example.notes', topFrame: 'libnotes.so' },
      { kind: 'anr', pid: 72, sources, anr: { main: { state: 'Sleeping' } } },
    ])
  })

  test("a launch's native crash has its backtrace", async () => {
    const { launch, faultIn } = await watched({ sdk })
    const { crash } = await launch(() => faultIn(71, strippedFrames(0x100)))
    expect(crash).toMatchObject({ kind: 'native', pid: 71, process: NOTES, stack: { length: 2 } })
  })

  test('a launch that crashes offline gets its trace from dropbox', async () => {
    const { launch, throwIn, operations } = await watched({ sdk })
    const { crash } = await launch(() => throwIn(70, OFFLINE, { dropboxDelayMs: 700 }))
    expect(crash).toMatchObject({ rootCause: 'java.net.UnknownHostException', cursor: expect.any(String) })
    expect(operations().at(-1).message).toBe('It crashed: java.net.UnknownHostException.')
  })

  test("Persian digits in the device's dates hide no crash", async () => {
    const { device, call } = await startWithPhone({ logBuffers: ['main'] }, {}, { sdk, quirks: ['persian-digits'] })
    device.records.playJavaCrash(device, { process: notesProcess(70), trace: thrown() })
    expect(await call('adb_crash_report')).toMatchObject({
      crashes: [{ sources: sdk < 30 ? ['dropbox'] : ['dropbox', 'exit'] }],
      dropbox: [{ time: expect.stringMatching(/^\d{4}-/), tag: 'data_app_crash' }],
    })
  })
})

test('a watch gives an offline crash with its trace', async () => {
  const { call, throwIn } = await watched()
  const watch = call('adb_watch_crash')
  setTimeout(() => throwIn(70, OFFLINE, { dropboxDelayMs: 300 }), 200)
  expect((await watch).crashes).toMatchObject([{ rootCause: 'java.net.UnknownHostException', problem: null }])
})

test('an offline crash that dropbox lacks too is called a Java crash', async () => {
  const { launch, device, operations, services } = await watched()
  await launch(() => device.log(javaCrash(70, { text: '' })))
  expect(services.crashes.between(1, null, 0, Date.now())).toMatchObject([{ title: { id: 'crashKinds.java' } }])
  expect(operations().at(-1).message).toBe('It crashed: Java crash.')
})

test('an agent too is told of a Java crash where the log and dropbox have no trace', async () => {
  const { call, device } = await watched()
  device.intercept = (command) => void (/\bstart .*-W/.test(command) && device.log(javaCrash(70, { text: '' })))
  expect(await call('adb_app', { operation: 'launch', package: NOTES }, 'text')).toMatch(/crashed .*\. Java crash$/m)
})

test("Persian digits in the time of an app's update do not cost a crash its build", async () => {
  const { device, throwIn, crashes } = await watched()
  const dump = `Packages:\n  Package [${NOTES}] (1):\n    versionCode=412 minSdk=24\n    lastUpdateTime=۲۰۲۰-۰۱-۰۲ ۰۳:۰۴:۰۵\n`
  device.intercept = (command) => (command.includes('dumpsys package') ? dump : undefined)
  throwIn(70, thrown())
  await expect.poll(crashes).toMatchObject([{ build: expect.stringContaining('2020-01-02 03:04:05') }])
})

test("uiautomator's own crash is stored neither from the log nor from dropbox", async () => {
  const { device, throwIn, crashes } = await watched()
  device.log(javaCrash(69, { uid: 2000, message: `FATAL EXCEPTION: main\nPID: 69\n${DUMP_FAILURE}` }))
  device.records.addToDropbox(device, 'system_server_crash', `Process: system_server\n\n${DUMP_FAILURE}`)
  throwIn(70, thrown())
  await expect.poll(async () => (await crashes()).map(({ pid, sources }) => [pid, sources[0]])).toEqual([[70, 'log']])
})

test('faults at five addresses of a stripped library are five issues, and a repeat of one is not a sixth', async () => {
  const { faultIn, issues } = await watched()
  for (const [index, offset] of [0x100, 0x200, 0x300, 0x400, 0x500, 0x100].entries())
    faultIn(70 + index, strippedFrames(offset))
  await expect.poll(async () => (await issues()).map(({ count }) => count).sort()).toEqual([1, 1, 1, 1, 2])
})

test('the issues of a stripped library are told apart by their offsets', async () => {
  const { faultIn, issues } = await watched()
  faultIn(70, strippedFrames(0x100))
  faultIn(71, strippedFrames(0x200))
  await expect
    .poll(async () => (await issues()).map(({ culprit }) => culprit).sort())
    .toEqual(['libnotes.so+0x100', 'libnotes.so+0x200'])
})
