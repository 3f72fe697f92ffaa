import { beforeEach, expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { javaCrash, NOTES, notesProcess, strippedFrames } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { bySystem, entry } from '../../../test/log.ts'
import { unzipped } from '../../../test/zip.ts'
import { appRouter } from '../../index.ts'

beforeEach(fastTime)

const byBank = (message) => entry(message, { pid: 900, uid: 10200, level: 'W' })

/** Logs the entries and a crash, and gives all the text of each kind of export. */
async function crashAfter(entries, crash = (device) => device.log(javaCrash(77))) {
  const core = await startWithPhone()
  await core.call('adb_crash_report')
  for (const one of entries) core.device.log({ ...one, time: Date.now() })
  crash(core.device)
  await expect.poll(async () => (await core.call('adb_crash_report')).crashes).toHaveLength(1)
  const [{ id }] = (await core.call('adb_crash_report')).crashes
  const source = core.services.devices.bySerial('phone').id
  const exported = (format, more) =>
    appRouter.createCaller(core.context).issues.export({ source, crash: id, format, ...more })
  return {
    ...core,
    markdown: (more = {}) => exported('markdown', more),
    zip: async (more = {}) => Object.values(await unzipped(await exported('zip', more))).join('\n'),
  }
}

test("an export has the app's lines and the system's about it, and others only if asked", async () => {
  const { markdown, zip, call, agent } = await crashAfter([
    entry('opening the draft', { pid: 77, uid: 10142 }),
    bySystem(`Slow operation in ${NOTES}/.Main`, { level: 'W' }),
    bySystem(`Slow operation in ${NOTES}.pro/.Private`, { level: 'W' }),
    bySystem('Start proc 900:com.private.bank/u0a200 for service {com.private.bank/.Sync}'),
    byBank('private balance'),
    byBank(`private list of apps: ${NOTES}`),
  ])
  const [{ cursor }] = (await call('adb_logcat', { keyword: 'balance' })).entries
  await agent('adb_annotate', { cursor, note: 'Unrelated' })
  for (const exported of [markdown, zip]) {
    const text = await exported()
    expect(text).toMatch(/opening the draft.*Slow operation in com\.example\.notes\/\.Main/s)
    expect(text).toContain('4 entries of other processes left out')
    expect(text).not.toMatch(/private/i)
    expect(await exported({ withOtherApps: true })).toMatch(/Unrelated.*private list/s)
  }
})

test("neither an export nor an agent's story has a command or a URL that the device logged", async () => {
  const { zip, agent } = await crashAfter([
    entry(`adbd service requested 'shell,v2,raw:am start ${NOTES} --es password hunter2'`, { tag: 'adbd', uid: 2000 }),
    bySystem(`START u0 {dat=notes://me:hunter2@reset/hunter2?t=hunter2 cmp=${NOTES}/.Main}`),
  ])
  const [{ id }] = (await agent('adb_crash_history')).issues
  const story = JSON.stringify(await agent('adb_crash_history', { id }))
  for (const text of [await zip(), await zip({ withOtherApps: true }), story]) {
    expect(text).toContain('dat=notes://…@reset… cmp=')
    expect(text).not.toContain('hunter2')
  }
})

test.each([
  [
    'a task',
    `Transition ready: TaskInfo{topActivity=${NOTES}/.Main capturedLink=https://reset/hunter2?t=hunter2 id=1}`,
  ],
  [
    'an event',
    `[0,1,2,${NOTES}/.Main,android.intent.action.VIEW,NULL,notes://reset/hunter2,268435456]`,
    'wm_new_intent',
  ],
  ['an intent, with its spaces decoded', `START u0 {dat=notes://reset/my old hunter2 cmp=${NOTES}/.Main}`],
])(
  "neither an export nor an agent's story has the path of a URL in %s",
  async (_, message, tag = 'ActivityTaskManager') => {
    const { zip, agent } = await crashAfter([bySystem(message, { tag })])
    const [{ id }] = (await agent('adb_crash_history')).issues
    for (const text of [await zip(), JSON.stringify(await agent('adb_crash_history', { id }))]) {
      expect(text).toContain('://reset…')
      expect(text).not.toContain('hunter2')
    }
  },
)

test("a note keeps its row in an export and in an agent's story, without the row's command or URL", async () => {
  const { zip, agent, call } = await crashAfter([
    entry("adbd service requested 'shell,v2,raw:login hunter2'", { tag: 'adbd', uid: 2000 }),
    bySystem(`START u0 {dat=notes://reset/hunter2 cmp=${NOTES}/.Main}`),
  ])
  for (const { cursor } of (await call('adb_logcat', { keyword: 'hunter2' })).entries) {
    await call('adb_annotate', { cursor, note: 'It began here' })
  }
  const [{ id }] = (await agent('adb_crash_history')).issues
  for (const text of [await zip(), JSON.stringify(await agent('adb_crash_history', { id }))]) {
    expect(text).toContain('It began here')
    expect(text).not.toContain('hunter2')
  }
})

test("a native crash's export keeps the dump, which another pid writes", async () => {
  const { zip } = await crashAfter([], (device) =>
    device.records.playNativeCrash(device, { process: notesProcess(77), frames: strippedFrames(0x100) }),
  )
  expect(await zip()).toMatch(/F DEBUG +: +#01 pc/)
})
