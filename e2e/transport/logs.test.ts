import { writeFileSync } from 'node:fs'
import { expect, test } from 'vitest'
import { APP, entry, fromActivityManager } from '../support/entries.ts'
import { coded, startOnRig } from './rig-core.ts'

test('a logcat that is killed restarts, and repeats none of nine identical lines', async () => {
  const twin = entry('twin')
  const { device, log } = await startOnRig({ prepare: (rig) => rig.log(...Array(5).fill(twin)) })
  await expect.poll(() => device.processes(/logcat.* -T/)).toHaveLength(1)
  await device.shell('pkill -f "logca[t].* -T"')
  await device.log(...Array(4).fill(twin))
  await expect.poll(() => log()).toEqual({ messages: Array(9).fill('twin'), gaps: [] })
})

test('a dropped link loses and repeats nothing, and a reboot is marked', async () => {
  const numbered = (from, to) => Array.from({ length: to - from }, (_, n) => `${from + n}`)
  const { device, log } = await startOnRig({ prepare: (rig) => rig.log(...numbered(0, 5000).map((n) => entry(n))) })
  await log()
  await device.fault('kill')
  device.log(...numbered(5000, 5100).map((n) => entry(n)))
  await device.fault('start')
  await expect.poll(() => log()).toEqual({ messages: numbered(0, 5100), gaps: [] })
  await device.fault('reboot')
  // Before it finds the network, a phone may believe that it is an earlier day.
  device.log(entry('5100', { time: Date.now() - 86_400_000 }))
  await expect.poll(() => log()).toEqual({ messages: numbered(0, 5101), gaps: ['reboot'] })
})

test("age: and since go by the device's clock and zone", async () => {
  const behindMs = 3_600_000
  const { log, api } = await startOnRig({
    prepare(rig) {
      rig.wrapCommand('date', 'echo "$(($(/system/toybox date +%s) - 3600)).500,+0800"')
      writeFileSync(rig.path('/data/props'), 'persist.sys.timezone=Asia/Shanghai\n')
      rig.log(entry('old', { time: Date.now() - behindMs - 600_000 }), entry('new', { time: Date.now() - behindMs }))
    },
  })
  expect((await log({ query: 'age:5m' })).messages).toEqual(['new'])
  const [{ time }] = (await api.logcat.read.mutate({ tail: 1 })).entries
  expect(time).toMatch(/\+08:00$/)
  expect((await log({ since: `${time.slice(5, 10)} ${time.slice(11, 23)}` })).messages).toEqual(['new'])
})

test("processes are named by the device's ps, by their uid and by the log", async () => {
  const { device, api, shell } = await startOnRig()
  const pid = Number((await shell('sleep 300 >/dev/null 2>&1 & echo $!')).stdout)
  device.log(
    entry('ps', { pid, uid: 2000 }),
    entry('uid'),
    fromActivityManager('Start proc 77:com.b/u0a7 for service {com.b/com.b.S}'),
    entry('log', { pid: 77, uid: 10007 }),
  )
  await expect
    .poll(async () => (await api.logcat.read.mutate({ tag: 'Test' })).entries)
    .toMatchObject([
      { process: 'sleep', package: null },
      { process: null, package: APP.name },
      { process: 'com.b', package: 'com.b' },
    ])
})

test('bytes that are no entry are counted, and the stream goes on', async () => {
  // No real logd sends such bytes, so this is a release of which there is only the stand-in.
  const { device, log } = await startOnRig({ sdk: 35 })
  device.log(entry('before'))
  await expect.poll(() => log()).toEqual({ messages: ['before'], gaps: [] })
  await expect.poll(() => device.processes(/logcat.* -T/)).toHaveLength(1)
  device.log(entry('streaming'))
  await expect.poll(async () => (await log()).messages).toHaveLength(2)
  device.standInLogd.sendGarbage(Buffer.from('this is not an entry'))
  device.log(entry('after'))
  await expect.poll(() => log()).toEqual({ messages: ['before', 'streaming', 'after'], gaps: ['malformed'] })
})

test('a logcat that cannot start is an error with its reason, not an empty log', async () => {
  const { log } = await startOnRig({
    prepare: (rig) => rig.wrapCommand('logcat', 'echo "Unable to open log device" >&2; exit 1'),
  })
  await expect(log()).rejects.toMatchObject({
    ...coded('ADB_EXIT_1'),
    message: expect.stringContaining('Unable to open'),
  })
})

test('the events buffer is read as text', async () => {
  const event = { time: Date.now(), pid: 600, tid: 600, uid: 1000, event: 4242, value: 7 }
  const { log } = await startOnRig({
    settings: { logBuffers: ['main', 'events'] },
    prepare: (rig) => rig.log(event),
  })
  expect(await log({ query: 'buffer:events tag=:[4242]' })).toEqual({ messages: ['7'], gaps: [] })
})

test('two viewers that start and stop 20 times share one reader, which never clears the log', async () => {
  const { device, api } = await startOnRig()
  const [{ id }] = (await api.devices.list.mutate({})).devices
  const lastLine = async (query) =>
    (await api.logs.window.query({ view: { device: id, query }, at: 'end', before: 0, after: 0, seen: null })).rows[0]
      ?.message
  for (let round = 0; round < 20; round++) {
    device.log(entry(`round ${round}`))
    await expect
      .poll(() => Promise.all([lastLine(`name:a${round}`), lastLine(`name:b${round} round`)]))
      .toEqual(Array(2).fill(`round ${round}`))
  }
  expect(await device.processes(/logcat.* -B/)).toHaveLength(1)
  expect(
    device.calls.filter((call) => call[0] === 'logcat' && !call.includes('-S')).map((call) => call.join(' ')),
  ).toEqual([expect.stringMatching(/ -d$/), expect.not.stringMatching(/ -[cd]/)])
})
