import { beforeEach, expect, test } from 'vitest'
import { phone, startCore, temporaryFolder } from '../../../test/core.ts'
import { fastTime } from '../../../test/fast-time.ts'
import { Bench } from './bench.ts'

beforeEach(fastTime)

async function start(transports, settings) {
  const { call, services, server } = await startCore(transports, settings)
  const bench = new Bench(services.store, services.health)
  const states = (devices) => devices.map(({ serial, state }) => `${serial} ${state}`).sort()
  /** Patrols all, once adb lists these, and gives the serials of the missing. */
  const missing = async (now = transports) => {
    server.setTransports(now)
    await expect.poll(async () => states((await call('adb_devices')).devices)).toEqual(states(now))
    const reports = await Promise.all(now.map(({ serial }) => call('adb_patrol_check', { serial })))
    const roll = { listed: await call('adb_devices'), reportIds: reports.map(({ id }) => id), package: null }
    return (await bench.finishPatrol(roll)).map(({ serial }) => serial)
  }
  return { bench, missing, services }
}

test('a device that is back at another address is not missing', async () => {
  const before = phone('usb')
  const { missing } = await start([before])
  await missing()
  expect(await missing([{ ...before, serial: 'another-port' }])).toEqual([])
  expect(await missing([])).toEqual(['another-port'])
})

test('other hardware under its serial does not stand in for a device', async () => {
  const { missing, services } = await start([phone('port')])
  await missing()
  await missing([])
  expect(await missing([phone('port', { 'ro.serialno': 'other' })])).toEqual(['port'])
  const { issues } = await services.health.read(services.health.latest()[0].id)
  expect(issues).toEqual([expect.stringContaining('Another device has its serial now.')])
})

test('a device that never answered is expected too, and once only after it has', async () => {
  const { missing } = await start([phone('a', {}, 'unauthorized')])
  await missing()
  expect(await missing([])).toEqual(['a'])
  expect(await missing([phone('a')])).toEqual([])
  expect(await missing([])).toEqual(['a'])
})

test("a job does not miss the devices of another job's adb server", async () => {
  const dataDir = temporaryFolder()
  await (await start([phone('a')], { dataDir })).missing()
  const { missing } = await start([phone('b')], { dataDir })
  expect(await missing()).toEqual([])
  expect(await missing([])).toEqual(['b'])
})

test('a mistyped serial retires nothing', async () => {
  const { bench, missing } = await start([phone('a')])
  await missing()
  expect(() => bench.retire(['a', 'x'])).toThrow('No patrol expects x. Expected: a.')
  expect(await missing([])).toEqual(['a'])
})
