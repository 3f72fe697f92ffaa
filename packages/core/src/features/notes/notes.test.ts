import { beforeEach, expect, test } from 'vitest'
import { ending, startCore, startWithPhone } from '../../../test/core.ts'
import { thrown } from '../../../test/crashes.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { entry } from '../../../test/log.ts'
import { appRouter } from '../../index.ts'

beforeEach(fastTime)

const NOTES = 'com.example.notes'

test('a note on a row is found again by another DroidDeck, and can be removed', async () => {
  const first = await startWithPhone()
  for (const message of ['before', 'the cause', 'after']) first.device.log(entry(message, { time: Date.now() - 5000 }))
  const [, cursor] = /shown is at (\S+)\./.exec(await first.agent('adb_logcat', { keyword: 'cause' }, 'text'))
  expect(await first.agent('adb_annotate', { cursor, note: 'Here' }, 'text')).toMatch(/^Pinned to: .*the cause$/)

  const [, ...kept] = first.device.entries
  await first.device.logd.clear()
  for (const fields of kept) first.device.log(fields)
  const second = await startCore([first.transport], { dataDir: first.dataDir, logHistory: false })
  await second.call('adb_logcat')
  const { notes } = appRouter.createCaller(second.context)
  const device = second.services.devices.bySerial('phone')
  const [note] = await notes.onRows({ device: device.id })
  expect(note.cursor).toBe((await second.call('adb_logcat', { keyword: 'cause' })).entries[0].cursor)
  await notes.remove({ id: note.id })
  expect(await notes.onRows({ device: device.id })).toEqual([])

  expect(await ending(second.agent('adb_annotate', { cursor, note: 'x' }))).toMatchObject({ code: 'CURSOR_EXPIRED' })
  expect(await ending(second.agent('adb_annotate', { crashId: 9, note: 'x' }))).toMatchObject({
    code: 'ISSUE_NOT_FOUND',
  })
  expect(await ending(second.agent('adb_annotate', { note: 'x' }))).toMatchObject({ code: 'ARGS_INVALID' })
})

test.each([
  ['demo', true],
  ['phone', false],
])(
  'a note on a crash of %s is in the ledger under its device, with simulated: %s, whatever the config says',
  async (serial, simulated) => {
    const core = await startWithPhone({ demo: !simulated })
    await core.call('adb_devices')
    const { devices } = core.services
    await devices.includeDemo(new AbortController().signal)
    const deviceKey = devices.historyKey(devices.bySerial(serial))
    const report = { kind: 'java', process: NOTES, pid: 7, thread: null, text: thrown(), source: 'log' }
    const [crashId] = core.services.crashes.history.record([
      { ...report, deviceKey, serial, simulated, time: Date.now(), timeText: null },
    ])
    await core.agent('adb_annotate', { crashId, note: 'Seen' })
    expect(core.operations()).toMatchObject([{ tool: 'adb_annotate', serial, simulated }])
    expect(core.services.ledger.list({ deviceKey, limit: 9 })).toHaveLength(1)
  },
)
