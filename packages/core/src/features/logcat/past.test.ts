import { expect, onTestFinished, test, vi } from 'vitest'
import { phone, startCore } from '../../../test/core.ts'
import { entry } from '../../../test/log.ts'

const DAY_MS = 86_400_000
const messagesOf = ({ entries }) => entries.map(({ message }) => message)

/** A DroidDeck that has read these phones, and ended. */
async function earlierRun(phones) {
  const core = await startCore(phones)
  const { nextCursor: cursor } = await core.call('adb_logcat', { serial: '*' })
  await core.services.close()
  return { dataDir: core.dataDir, cursor }
}

function phoneThatLogged(serial, message, properties = {}) {
  const transport = phone(serial, properties)
  transport.device.log(entry(message, { time: Date.now(), level: 'E' }))
  return transport
}

async function aWeekAgo(work) {
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() - 6 * DAY_MS, shouldAdvanceTime: true })
  onTestFinished(() => void vi.useRealTimers())
  return work().finally(() => vi.useRealTimers())
}

test('a device that is gone is read by its serial, in its own zone', async () => {
  const { dataDir } = await earlierRun([
    phoneThatLogged('a', 'last words', { 'persist.sys.timezone': 'Asia/Shanghai' }),
  ])
  const { call } = await startCore([], { dataDir })
  const result = await call('adb_logcat', { serial: 'a' })
  expect(result).toMatchObject({
    entries: [{ serial: 'a', message: 'last words' }],
    gaps: [{ reason: 'disconnected' }],
  })
  const since = result.entries[0].time.slice(11, 16)
  expect(result.entries[0].time).toMatch(/\+08:00$/)
  expect((await call('adb_logcat', { serial: 'a', since })).total).toBe(1)
})

test('with no device, the error names the stored logs', async () => {
  const { dataDir } = await earlierRun([phoneThatLogged('a', 'x')])
  const { call } = await startCore([], { dataDir })
  await expect(call('adb_logcat')).rejects.toMatchObject({
    code: 'NO_DEVICES',
    message: expect.stringMatching(/by its serial: a\.$/),
  })
})

test('a cursor over several devices outlives a restart, and one of the devices', async () => {
  const phones = [phoneThatLogged('a', 'a1'), phoneThatLogged('b', 'b1')]
  const { dataDir, cursor } = await earlierRun(phones)
  phones[0].device.log(entry('a2', { time: Date.now() }))
  const { call } = await startCore([phones[0]], { dataDir })
  expect(await call('adb_logcat', { serial: '*', cursor })).toMatchObject({
    entries: [{ message: 'a2' }],
    gaps: [{ serial: 'b', reason: 'disconnected' }],
  })
})

test("a call with no start leaves last week's errors out, and says how to get them", async () => {
  let transport = null
  const { dataDir } = await aWeekAgo(() => {
    transport = phoneThatLogged('a', 'last week')
    return earlierRun([transport])
  })
  transport.device.log(entry('overwritten', { time: Date.now() - DAY_MS }))
  await transport.device.logd.clear()
  transport.device.log(entry('today', { time: Date.now(), level: 'E' }))
  const { call } = await startCore([transport], { dataDir })
  expect(messagesOf(await call('adb_logcat', { level: 'E' }))).toEqual(['today'])
  expect(await call('adb_logcat', { level: 'E' }, 'text')).toContain('1 older row not searched: set since')
  expect(messagesOf(await call('adb_logcat', { level: 'E', since: '7d' }))).toEqual(['last week', 'today'])
  expect(messagesOf(await call('adb_logcat', { query: 'level:error age:7d' }))).toEqual(['last week', 'today'])
})

test('a device that left last week answers when it is named, with its age, and under "*" only with since', async () => {
  const { dataDir } = await aWeekAgo(() => earlierRun([phoneThatLogged('old', 'last week')]))
  const { call } = await startCore([phoneThatLogged('a', 'today')], { dataDir })
  expect(await call('adb_logcat', { serial: 'old' }, 'text')).toMatch(/The newest match is [56] days old/)
  expect(await call('adb_logcat', { serial: '*' })).toMatchObject({ entries: [{ message: 'today' }], olderRows: 1 })
  expect(messagesOf(await call('adb_logcat', { serial: '*', since: '7d' }))).toEqual(['last week', 'today'])
})

test('after clear and a restart, calls still start at the clearing', async () => {
  const transport = phoneThatLogged('a', 'before')
  const first = await startCore([transport])
  await first.call('adb_logcat', { clear: true })
  await first.services.close()
  transport.device.log(entry('after', { time: Date.now() }))
  const { call } = await startCore([transport], { dataDir: first.dataDir })
  expect(messagesOf(await call('adb_logcat'))).toEqual(['after'])
})
