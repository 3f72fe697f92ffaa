import { setTimeout as sleep } from 'node:timers/promises'
import { AdbServer } from '@droiddeck/adb'
import { expect, onTestFinished, test, vi } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { javaCrash, NOTES } from '../../../../test/crashes.ts'

/** The app crashes during an outage, and the backlog that has the crash does not end until `release`. */
async function reconnectWithSlowBacklog({ services, server, transport, device }) {
  const known = services.devices.bySerial('phone')
  const { prototype } = AdbServer
  const { openShell } = prototype
  const { promise: released, resolve: release } = Promise.withResolvers()
  const spy = vi.spyOn(prototype, 'openShell').mockImplementation(async function (selector, request, signal) {
    const shell = await openShell.call(this, selector, request, signal)
    if (!/logcat -B.* -d/.test(request.command)) return shell
    return { drain: (consume) => shell.drain(consume).finally(() => released) }
  })
  onTestFinished(() => {
    release()
    spy.mockRestore()
  })
  server.setTransports([])
  await expect.poll(() => known.online).toBeNull()
  device.log(javaCrash(77))
  server.setTransports([transport])
  return release
}

async function withRunningApp() {
  const core = await startWithPhone()
  await core.call('adb_app', { operation: 'launch', package: NOTES })
  return core
}

test('a watch whose time is up during a backlog answers with a gap, and its cursor finds the crash', async () => {
  const core = await withRunningApp()
  const watch = core.call('adb_watch_crash', { timeoutMs: 2000 })
  await sleep(300)
  const release = await reconnectWithSlowBacklog(core)
  const answer = await Promise.race([watch, sleep(10_000, 'no answer', { ref: false })])
  expect(answer).toMatchObject({ matched: false, gaps: [{ reason: 'disconnected' }] })

  release()
  const { crashes } = await core.call('adb_watch_crash', { cursor: answer.nextCursor, timeoutMs: 0 })
  expect(crashes).toMatchObject([{ pid: 77 }])
}, 30_000)

test('a recording that ends during a backlog gives its summary', async () => {
  const core = await withRunningApp()
  const recording = core.call('adb_perf_record', { package: NOTES, durationMs: 2000 })
  await sleep(300)
  await reconnectWithSlowBacklog(core)
  expect(await Promise.race([recording, sleep(10_000, 'no answer', { ref: false })])).toMatchObject({ package: NOTES })
}, 30_000)
