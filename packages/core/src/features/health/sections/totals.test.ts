// A list that is cut has a total beside it, and a count is of all there are.
import { beforeEach, expect, test } from 'vitest'
import { phone, startCore, startWithPhone } from '../../../../test/core.ts'
import { javaCrash, thrown } from '../../../../test/crashes.ts'
import { fastTime } from '../../../../test/fast-time.ts'
import { entry } from '../../../../test/log.ts'

beforeEach(fastTime)

test('kills for memory are counted beyond those that are listed', async () => {
  const { call, device } = await startWithPhone()
  for (let pid = 1; pid <= 70; pid++)
    device.records.exits.push({ time: Date.now() - 9000 + pid, pid, process: 'a.b', importance: 400, reason: 3 })
  const { crash } = await call('adb_device_report')
  expect([crash.exits.length, crash.exitTotal]).toEqual([50, 70])
  expect(await call('adb_device_report', {}, 'text')).toContain('Kills for low memory: 70.')
})

test('an old crash that the log still holds counts behind 5,000 newer ones', async () => {
  const transport = phone('phone')
  transport.device.logd.clear(['crash'])
  transport.device.log(javaCrash(1, { time: Date.now() - 48 * 3_600_000, text: thrown('old') }))
  transport.device.log(javaCrash(2))
  const { call, services } = await startCore([transport])
  expect((await call('adb_device_report')).crash.count).toBe(2)
  const columns = services.store.all("SELECT name FROM pragma_table_info('crashes') WHERE name NOT IN ('id', 'pid')")
  const copied = columns.map(({ name }) => name).join()
  services.store.run(`
    WITH RECURSIVE copies (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 5000)
    INSERT INTO crashes (pid, ${copied}) SELECT 100 + n, ${copied} FROM crashes, copies WHERE pid = 2`)
  expect((await call('adb_device_report')).crash.count).toBe(5002)
})

test('a boot marker counts behind any number of lines, and tags beyond those that are listed', async () => {
  const { call, device } = await startWithPhone()
  await call('adb_device_report', { include: ['logcat'] })
  const log = (tag) => device.log(entry('x', { tag, level: 'F', buffer: 'crash', time: Date.now() }))
  log('mtk-brm-commit-id')
  for (let line = 0; line < 2100; line++) log(`Tag${line % 20}`)
  const { crash, logcat } = await call('adb_device_report')
  expect(crash.bootMarkers).toBe(1)
  expect(logcat.byTag).toHaveLength(10)
  expect(logcat.tagTotal).toBeGreaterThanOrEqual(21)
})
