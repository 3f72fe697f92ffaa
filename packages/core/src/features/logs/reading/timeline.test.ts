import { beforeEach, expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { entry } from '../../../../test/log.ts'
import { appRouter } from '../../../index.ts'

beforeEach(fastTime)

async function startWithLines(...agesMs: number[]) {
  const core = await startWithPhone()
  const { clock } = core.device
  for (const age of agesMs) core.device.log(entry('line', { time: clock.now() - age }))
  await expect.poll(async () => (await core.call('adb_logcat')).total).toBe(agesMs.length)
  const device = core.services.devices.all.find(({ serial }) => serial === 'phone')
  const { logs } = appRouter.createCaller(core.context)
  const rowsAged = (oldest: number, newest: number) => {
    const now = clock.now()
    return logs.rowsWithin({ device: device.id, from: now - oldest, to: now - newest })
  }
  return { clock, device, rowsAged }
}

test('a stretch before, between or after the lines is lacking, and leads to the nearest row', async () => {
  const { rowsAged } = await startWithLines(600_000, 300_000)
  expect(await rowsAged(900_000, 800_000)).toMatchObject({ isLacking: true, cursor: expect.stringMatching(/:1$/) })
  expect(await rowsAged(500_000, 400_000)).toMatchObject({ isLacking: true, cursor: expect.stringMatching(/:2$/) })
  expect(await rowsAged(200_000, 100_000)).toMatchObject({ isLacking: true, cursor: expect.stringMatching(/:2$/) })
})

test('a moment is lacking only before the first line', async () => {
  const { rowsAged } = await startWithLines(600_000, 300_000)
  expect((await rowsAged(900_000, 900_000)).isLacking).toBe(true)
  expect((await rowsAged(450_000, 450_000)).isLacking).toBe(false)
})

test('lines from before the clock was set back are found where the timeline has them', async () => {
  const { clock, device, rowsAged } = await startWithLines(600_000, 300_000)
  clock.step(-3_600_000)
  await device.transports[0].syncClock(new AbortController().signal)
  expect(await rowsAged(400_000, 200_000)).toMatchObject({ firstSeq: 2, endSeq: 3, isLacking: false })
})
