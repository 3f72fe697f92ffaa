import { DemoServer } from '@droiddeck/simulator/demo-server'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../../../../test/core.ts'
import { monitorDevices, personAt, resolveConfig, startServices, tools } from '../../../index.ts'

/** Starts DroidDeck with a new demo device, and gives the crashes that it has stored. */
async function runDemo(dataDir, thenDelete = false) {
  const demo = new DemoServer()
  const env = { ADB_SERVER_SOCKET: `tcp:127.0.0.1:${(await demo.listen()).port}` }
  const config = resolveConfig({ dataDir, demo: true }, env)
  const services = startServices({
    config,
    env,
    demoServer: demo,
    staysRunning: true,
    version: 'test',
    isLogThreadInline: true,
  })
  monitorDevices(services)
  try {
    const request = { name: 'adb_crash_report', input: { include: [] }, form: 'json' }
    const caller = personAt('terminal', dataDir, config.defaultSerial)
    const { crashes } = await tools.call(request, { services, caller }, new AbortController().signal)
    if (thenDelete) services.crashes.history.delete(crashes[0].issue)
    return crashes.map(({ id }) => id)
  } finally {
    await services.close()
    await demo.close()
  }
}

test("a restart neither adds the demo device's backdated crashes again nor brings deleted ones back", async () => {
  const dataDir = temporaryFolder()
  const first = await runDemo(dataDir)
  expect(first.length).toBeGreaterThan(1)
  expect(await runDemo(dataDir, true)).toEqual(first)
  expect(await runDemo(dataDir)).toEqual([])
})
