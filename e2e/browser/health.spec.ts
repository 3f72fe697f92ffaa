import { javaCrash, NOTES } from '../../packages/core/test/crashes.ts'
import { at, button, expect, expectAccessible, quietPhone, test } from './fixtures.ts'

const issuesOf = (page) => page.getByRole('list', { name: 'Issues' })

test('"Report now" shows the new report, and a crash that it repeats is neither gone nor new', async ({
  page,
  bench,
}) => {
  bench.phone.device.log(javaCrash(1))
  for (const _ of [1, 2]) await bench.server.api.health.patrol.mutate({})
  await page.goto(at(bench.server.url, 'tab=health&device=phone'))
  await expect(page.getByText('Nothing changed.')).toBeVisible()
  const past = page.getByLabel('Past reports')
  await past.selectOption({ index: 1 })
  await expect(issuesOf(page)).toContainText('no draft')
  await button(page, 'Report now').click()
  await expect(past.locator('option:checked')).toContainText('Report')
  await expect(page.getByText('Nothing changed.')).toBeVisible()
})

test('findings are worded for a person, without ids, field names or tools', async ({ page, bench }) => {
  const { device } = bench.phone
  const { api } = bench.server
  device.vitals.loads.set(NOTES, { rssKb: 160_000 })
  device.startProcess({ pid: 700, uid: 10142, name: NOTES })
  await api.profiler.baseline.mutate({ command: 'save', package: NOTES, metrics: ['meminfo'], label: 'fresh' })
  await api.health.patrol.mutate({ package: NOTES })
  device.vitals.loads.set(NOTES, { rssKb: 260_000 })
  device.log(javaCrash(1))
  await page.goto(at(bench.server.url, `tab=health&device=phone&app=${NOTES}`))
  await button(page, 'Patrol now').click()
  for (const list of [issuesOf(page), page.getByRole('list', { name: 'What changed' })]) {
    await expect(list).toContainText(/notes crashed at [\d: -]+ java.lang.IllegalStateException: no draft/)
    await expect(list).toContainText(/worse than its baseline "fresh": PSS [\d.]+ MB → [\d.]+ MB/)
    await expect(list).not.toContainText(/crashId|meminfo/)
  }
  device.stopApp(NOTES, 'a test')
  await button(page, 'Patrol now').click()
  await expect(issuesOf(page)).toContainText('Launch it, or check the name.')
})

test('"Patrol all" calls for attention to a device that has left, until it is retired', async ({ page, bench }) => {
  bench.adb.setTransports([bench.phone, quietPhone('other')])
  await page.goto(at(bench.server.url, 'tab=health&device=phone'))
  const devices = page.getByRole('list', { name: 'Devices' }).getByRole('listitem')
  const other = devices.filter({ hasText: 'other' })
  await expect(devices).toContainText(['Not checked', 'Not checked'])
  await button(page, 'Patrol all').click()
  await expect(other).toContainText('OK')
  await expect(button(page, 'Patrol all')).toBeEnabled()
  bench.adb.setTransports([bench.phone])
  await expect(other).toContainText(/Attention.*Missing/)
  await button(page, 'Patrol all').click()
  await expect(other).toContainText('1 issue')
  await other.getByRole('button').click()
  await expect(issuesOf(page)).toContainText("missing from adb's list")
  await expectAccessible(page)
  await button(page, 'Retire').dblclick()
  await expect(other).not.toContainText('Missing')
  await expect(page.getByLabel('Past reports').locator('option')).toHaveCount(2)
})
