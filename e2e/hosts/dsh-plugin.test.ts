import { createHook } from 'node:async_hooks'
import { once } from 'node:events'
import { createServer } from 'node:http'
import { expect, onTestFinished, test, vi } from 'vitest'
import { signInAccess } from '../../apps/dsh/src/access.ts'
import { Agents } from '../../apps/dsh/src/agents.ts'
import { entry } from '../support/entries.ts'
import { plugIn } from './dsh-stand-in.ts'
import { LaterJobs } from './later-jobs.ts'

const FOLLOW = { tag: 'Net', run_in_background: true }
const MINUTE = 60_000
const isRunning = (job) =>
  Promise.race([job.done.then(() => false), new Promise((resolve) => setImmediate(resolve, true))])

test("an agent's jobs end when it is disposed or idle, and no other's do", async () => {
  const jobs = new LaterJobs()
  const { agent } = await plugIn({ jobs })
  const [disposed, idle, busy] = ['disposed', 'idle', 'busy'].map(agent)
  await busy.call('adb_logcat')
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true })
  onTestFinished(() => vi.useRealTimers())
  for (const one of [disposed, idle, busy]) await one.call('adb_logcat', FOLLOW)

  disposed.emit('agent/disposed')
  expect((await jobs.all[0].done).detail).toContain('Its agent has ended')
  await vi.advanceTimersByTimeAsync(29 * MINUTE)
  expect(await isRunning(jobs.all[1])).toBe(true)
  busy.emit('tools/result')
  await vi.advanceTimersByTimeAsync(2 * MINUTE)
  expect((await jobs.all[1].done).detail).toContain('idle for 30 minutes')
  expect(await isRunning(jobs.all[2])).toBe(true)
  expect(jobs.wakeUps).toEqual([])
})

test('a disposed plugin leaves no timer', async () => {
  const timers = new Map()
  const hook = createHook({
    init(id, type) {
      const { stack } = new Error()
      if (type === 'Timeout' && /(apps|packages)\/\w+\/src\//.test(stack)) timers.set(id, stack)
    },
    destroy: (id) => timers.delete(id),
  }).enable()
  onTestFinished(() => hook.disable())
  const jobs = new LaterJobs()
  const { agent, dispose } = await plugIn({ jobs }, { approvalMode: 'allow' })
  await agent('a').call('adb_logcat', FOLLOW)
  await agent('a').call('adb_shell', { command: 'touch /sdcard/mark' })
  expect(timers.size).toBeGreaterThan(1)
  await dispose()
  await jobs.all[0].done
  // Node tells of an ended timer a turn later.
  await new Promise((resolve) => setTimeout(resolve, 50))
  expect([...timers.values()]).toEqual([])
})

test("a later DSH's own request check decides who gets in", async () => {
  const server = createServer().listen(0, '127.0.0.1')
  onTestFinished(() => server.close().closeAllConnections())
  await once(server, 'listening')
  const webServer = {
    register: ({ handler }) => server.on('request', handler) && (() => null),
    registerUpgrade: () => () => null,
  }
  const requestRejection = ({ headers: { cookie } }) =>
    cookie === 'good' ? undefined : cookie === 'foreign' ? 403 : 401
  await plugIn({ webServer, connection: { requestRejection } })
  const statusFor = async (cookie) => {
    const body = JSON.stringify({ type: 'client-request', rpcId: '1' })
    const headers = { cookie, 'content-type': 'application/json' }
    return (
      await fetch(`http://127.0.0.1:${server.address().port}/droiddeck/adb_devices`, { method: 'POST', headers, body })
    ).status
  }
  expect(await Promise.all(['good', 'none', 'foreign'].map(statusFor))).toEqual([200, 401, 403])
})

test('what the model reads of 20,000 log lines is within 8,000 characters', async () => {
  const { agent, device } = await plugIn()
  for (let n = 1; n <= 20_000; n++) device.log(entry(`line ${n} of a long log`))
  const { text } = await agent('a').call('adb_logcat', { tail: 20_000 })
  expect(text.length).toBeLessThanOrEqual(8000)
  expect(text).toContain('line 20000 ')
})

test("a disposed agent's grant ends with it", async () => {
  const request = vi.fn(async () => 'allowed-once')
  const one = (await plugIn({ approval: { request } })).agent('a')
  const stop = () => one.call('adb_app', { operation: 'stop', package: 'com.example.notes' })
  await stop()
  await stop()
  expect(request).toHaveBeenCalledTimes(1)
  one.emit('agent/disposed')
  await new Promise((resolve) => setImmediate(resolve))
  await stop()
  expect(request).toHaveBeenCalledTimes(2)
})

test('an agent is not idle while a call runs', async () => {
  vi.useFakeTimers()
  onTestFinished(() => vi.useRealTimers())
  const release = vi.fn(async () => null)
  const agents = new Agents({ on: () => null, effect: () => null }, { release })
  await agents.during({ id: 'a' }, async () => null)
  await agents.during({ id: 'a' }, () => vi.advanceTimersByTimeAsync(60 * MINUTE))
  expect(release).not.toHaveBeenCalled()
  await vi.advanceTimersByTimeAsync(31 * MINUTE)
  expect(release).toHaveBeenCalledOnce()
})

test.each([
  [true, '127.0.0.1', {}],
  [false, '192.168.1.9', {}],
  [false, '127.0.0.1', { 'sec-fetch-site': 'cross-site' }],
])('with no check from DSH, it is %s that %s with %o may sign in', (isLetIn, remoteAddress, more) => {
  const request = { socket: { remoteAddress }, headers: { host: 'localhost:3080', ...more } }
  expect(signInAccess({}).isOurs(request)).toBe(isLetIn)
})
