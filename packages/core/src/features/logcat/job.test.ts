import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { entry } from '../../../test/log.ts'
import { JobOutput } from '../../kernel/jobs/output.ts'

test.each(['since', 'until', 'cursor', 'tail'])('a job with %s gives the past in full, once', async (key) => {
  const core = await startWithPhone()
  const time = Date.now() - 60_000
  core.device.log(entry('start', { time, tag: 'Other' }))
  const { nextCursor: cursor } = await core.call('adb_logcat')
  const numbers = Array.from({ length: 500 }, (_, index) => `n${index}`)
  for (const number of numbers) core.device.log(entry(number, { time: time + 1 }))
  await core.call('adb_wait_for', { condition: 'logcat-pattern', pattern: 'n499', cursor })
  const value = { since: new Date(time).toISOString(), until: new Date(time + 9).toISOString(), cursor, tail: 500 }[key]
  const written = await core.inBackground('adb_logcat', { tag: 'Test', [key]: value })
  await expect.poll(() => written().match(/n\d+$/gm)).toEqual(numbers)
  expect(written()).not.toContain('dropped')
})

test('a job tells of an outage, and of its end', async () => {
  const core = await startWithPhone()
  core.device.log(entry('first', { time: Date.now() }))
  const written = await core.inBackground('adb_logcat', { tag: 'Quiet' })
  core.server.setTransports([])
  await expect.poll(written).toContain('not being read now')
  core.server.setTransports([core.transport])
  await expect.poll(written).toContain('being read again')
})

test('a gap outlives the lines that are dropped around it', () => {
  const output = new JobOutput()
  output.write([
    { text: 'old', entries: 3 },
    { text: 'rebooted', entries: 0, isGap: true },
  ])
  output.write([{ text: 'new', entries: 1 }], 7)
  expect(output.read()).toMatch(/^\[10 entries were dropped.*1 gap.*\nrebooted\nnew$/)
})
