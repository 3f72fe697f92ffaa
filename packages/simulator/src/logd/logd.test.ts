// What the rig cannot show: older releases, and what is a race on the real logd. The rest is in e2e/transport/logd-rules.
import { setImmediate as nextTurn } from 'node:timers/promises'
import { expect, onTestFinished, test } from 'vitest'
import { SimulatedDevice } from '../device/device.ts'
import { runLine } from '../programs/sh.ts'

const T0 = Date.parse('2026-06-01T12:00:00Z')
const line = (message, fields = {}) => ({
  time: T0,
  pid: 100,
  tid: 100,
  uid: 10123,
  buffer: 'main',
  level: 'I',
  tag: 'Test',
  message,
  ...fields,
})

const deviceWith = (sdk, options = {}) => new SimulatedDevice({ sdk, scripted: false, ...options })

function start(device, command) {
  const controller = new AbortController()
  onTestFinished(() => controller.abort())
  const running = { stdout: '', stderr: '' }
  const collect = (stream) => async (data) => {
    running[stream] += Buffer.from(data).toString()
  }
  const process = { device, pid: 1, signal: controller.signal, stdout: collect('stdout'), stderr: collect('stderr') }
  return Object.assign(running, { ended: runLine(command, process).then((code) => ({ ...running, code })) })
}

const run = (device, command) => start(device, command).ended

test.each([
  [24, 1005],
  [26, 1006],
])('on API %i, liblog reports its drops under tag %i', async (sdk, tag) => {
  const device = deviceWith(sdk)
  for (let number = 0; number < 300; number++) device.logThroughLiblog(line(`${number}`))
  await nextTurn()
  device.logThroughLiblog(line('later'))
  await nextTurn()
  const { bytes } = device.logd.entries.find(({ buffer }) => buffer === 2)
  expect([bytes.readUInt32LE(28), bytes.readUInt32LE(33)]).toEqual([tag, 22])
})

test("Android 7's statistics have no column of sums, and count a repeated line at once", async () => {
  const device = deviceWith(24)
  for (let count = 0; count < 3; count++) device.log(line('a'))
  const { stdout } = await run(device, 'logcat -b main -b crash -S')
  expect(stdout.split('\n').slice(0, 4)).toEqual([
    'size/num main               crash',
    'Total    24/3               0/0',
    'Now      24/3',
    '',
  ])
})

test.each([
  [24, 'first\nearlier\n'],
  [26, 'first\n'],
  [27, 'first\nearlier\n'],
])('after the clock is set back, a follow on API %i has %j', async (sdk, expected) => {
  const device = deviceWith(sdk)
  device.log(line('first'))
  const follow = start(device, 'logcat -b main -v raw')
  await nextTurn()
  device.log(line('earlier', { time: T0 - 60_000 }))
  await nextTurn()
  expect(follow.stdout).toBe(expected)
})

test.each([30, 34])('on an empty log, `-T 1` on API %i keeps only the last line of the first burst', async (sdk) => {
  const device = deviceWith(sdk)
  const follow = start(device, 'logcat -v raw -T 1')
  await nextTurn()
  for (const message of ['a', 'b', 'c']) device.log(line(message))
  await nextTurn()
  expect(follow.stdout).toBe('--------- beginning of main\nc\n')
})

test('up to Android 10, a follow whose logd ends says so in other words', async () => {
  const device = deviceWith(29)
  const follow = start(device, 'logcat')
  await nextTurn()
  device.logd.restart()
  expect(await follow.ended).toMatchObject({ code: 1, stderr: 'read: unexpected EOF!\n' })
})

test('a stalled reader is sent what the two sockets held, and then what is left in the buffer', async () => {
  const device = deviceWith(34, { logSize: 65_536 })
  const follow = start(device, 'logcat -b main -v raw')
  await nextTurn()
  device.logLink.stall()
  for (let number = 0; number < 10_000; number++) {
    device.log(line(`${number}`))
    if (number % 10 === 0) await nextTurn()
  }
  expect(follow.stdout).toBe('')
  device.logLink.resume()
  await expect.poll(() => follow.stdout).toMatch(/\n9999\n$/)
  const firstLost = follow.stdout.match(/^\d+$/gm).findIndex((text, index) => Number(text) !== index)
  expect(firstLost).toBeGreaterThan(530)
  expect(firstLost).toBeLessThan(570)
})

test.each([
  ['missing', { code: 1, stdout: '' }],
  ['garbled', { code: 0, stdout: expect.not.stringMatching(/\d\/\d/) }],
])('statistics can be %s', async (fault, expected) => {
  const device = deviceWith(34)
  device.logd.statisticsFault = fault
  expect(await run(device, 'logcat -S')).toMatchObject(expected)
})
