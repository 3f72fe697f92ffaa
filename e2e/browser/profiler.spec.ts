import { readFileSync } from 'node:fs'
import { DroidDeck } from '../support/droiddeck.ts'
import {
  at,
  button,
  clipboard,
  expect,
  expectAccessible,
  expectAccessibleDialog,
  quietPhone,
  rowWith,
  tab,
  test,
} from './fixtures.ts'

const NOTES = 'com.example.notes'
const legend = (page, series) => page.locator(`.legend[data-series=${series}]:visible b`)
const figure = (page, name) => page.getByRole('row', { name }).getByRole('cell')

test("the demo app's leak shows in the chart, fails a comparison, and has patrol call for attention", async ({
  page,
}) => {
  test.setTimeout(90_000)
  await using deck = await DroidDeck.create()
  const { url, api } = await deck.serve('--demo')
  await page.goto(at(url, `tab=profiler&app=${NOTES}`))
  await expect(page.getByRole('heading', { name: /In view/ })).toBeVisible()
  for (const operation of ['stop', 'launch']) await api.launches.app.mutate({ operation, package: NOTES })
  await button(page, 'Baselines').click()
  await button(page, 'Save a baseline').click()
  await page.getByLabel('Name').fill('fresh')
  await button(page, 'Save').click()
  await expect(button(page, 'Compare')).toBeVisible()

  await button(page, 'Live').click()
  await expect(page.getByText(/Memory grew steadily: \+3\d\d(\.\d)? MB\/min/)).toBeVisible()
  await expect.poll(async () => Number.parseInt(await legend(page, 'rss').innerText(), 10)).toBeGreaterThan(190)
  const heights = [
    ...(await page.locator('.line-rss path').getAttribute('d'))
      .split('M')
      .at(-1)
      .matchAll(/,([\d.]+)/g),
  ].map(([, y]) => Number(y))
  expect(heights.at(-1)).toBeLessThan(heights[0] - 10)
  await expectAccessible(page)

  await button(page, 'Baselines').click()
  await button(page, 'Compare').click()
  await expect(rowWith(page, /^PSS/)).toContainText('Regression')
  await tab(page, 'Health')
  await button(page, 'Patrol now').click()
  await expect(page.getByRole('list', { name: 'Devices' })).toContainText('Attention')
  await expect(page.getByRole('list', { name: 'Issues' })).toContainText('NullPointerException')

  await tab(page, 'Profiler')
  await button(page, 'Live').click()
  // Those of the demo device's backlog have marks too, but no samples.
  const [{ time }] = (await api.crashes.watch.mutate({ package: NOTES })).crashes
  await page
    .getByRole('button', { name: new RegExp(`^Crash · java.lang.NullPointerException.*${time.slice(14, 19)}`) })
    .click()
  await expect(page.locator('.issue-details .line-rss path')).toBeAttached()
})

test('a game shows the frames of its SurfaceView, or that they are not measurable', async ({ page, bench }) => {
  const { device } = bench.phone
  device.vitals.loads.set(NOTES, { threads: { UnityMain: 40 }, surface: { kind: 'view', fps: 30 } })
  device.startProcess({ pid: 700, uid: 10142, name: NOTES })
  await page.goto(at(bench.server.url, `tab=profiler&app=${NOTES}`))
  await expect(legend(page, 'surfaceFps')).toHaveText(/^(29|30)/)
  await expect(figure(page, 'SurfaceView: interval, p99')).toHaveText('33 ms')
  device.intercept = (command) => (command.startsWith('dumpsys SurfaceFlinger --latency ') ? '16666666\n' : undefined)
  await expect(legend(page, 'fps')).toHaveText('not measurable')
  await expect(page.getByText('no frames')).toHaveCount(0)
})

test('a recording is selected in, zoomed and panned by mouse and keys, overlaid, exported and deleted', async ({
  page,
  bench,
}) => {
  const { vitals } = bench.phone.device
  vitals.refreshHz = 120
  vitals.loads.set(NOTES, { threads: { '<b>main</b>': 40 }, fps: 80, frameMs: 12, rssKb: 102_400 })
  bench.phone.device.startProcess({ pid: 700, uid: 10142, name: NOTES })
  await page.goto(at(bench.server.url, `tab=profiler&app=${NOTES}`))
  await button(page, 'Record').click()
  await expect(legend(page, 'rss')).toHaveText('100 MB')
  await bench.server.api.profiler.record.mutate({ package: NOTES, durationMs: 3000, label: 'old build' })
  vitals.loads.set(NOTES, { threads: { '<b>main</b>': 0 }, rssKb: 307_200 })
  await expect(legend(page, 'fps')).toHaveText('no frames')
  await expect(page.locator('.toolbar .badge.red')).toHaveText(/0:(0[6-9]|[1-5]\d)/)
  await button(page, 'Stop recording').click()
  // Until the recording opens, the live view shows the same figures.
  await expect(button(page, 'Export CSV')).toBeVisible()
  await expect(page.getByText('8.3 ms at 120 Hz')).toBeVisible()
  await expect(figure(page, 'Longer than one refresh')).toHaveText('100%')
  await expect(page.getByRole('list', { name: 'Busiest threads' })).toContainText('<b>main</b>')
  await expect(figure(page, 'RSS, peak')).toHaveText('300 MB')

  const charts = page.getByRole('application', { name: /^Charts/ })
  const { x, y, width } = await charts.boundingBox()
  await page.mouse.move(x + 0.05 * width, y + 60)
  await page.mouse.down()
  await page.mouse.move(x + 0.3 * width, y + 60)
  await page.mouse.up()
  await expect(figure(page, 'RSS, peak')).toHaveText('100 MB')
  await expect(legend(page, 'rss')).toHaveText('100 MB')
  await charts.press('Escape')
  const heading = page.getByRole('heading', { name: /In view/ })
  const whole = await heading.innerText()
  // A busy machine makes a longer recording, which takes more steps.
  await expect(async () => {
    for (const key of ['+', 'PageUp']) await charts.press(key)
    await expect(heading).toHaveText('In view 0:00 – 0:04', { timeout: 500 })
  }).toPass({ intervals: [0], timeout: 15_000 })
  await charts.press('PageDown')
  await expect(heading).not.toContainText('0:00 –')
  await button(page, 'Show all').click()
  await expect(heading).toHaveText(whole)

  await page.getByLabel('Overlay').selectOption({ index: 1 })
  await page.reload()
  await expect(figure(page, 'RSS, peak')).toHaveText(['300 MB', '100 MB'])
  await expect(page.locator('.line-rss.overlaid path')).toBeAttached()
  await expectAccessible(page)
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV').click()])
  expect(readFileSync(await download.path(), 'utf8')).toContain(',<b>main</b>,102400,')
  await button(page, 'Rename').click()
  await page.getByLabel('Name', { exact: true }).fill('new build')
  await expectAccessibleDialog(page)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('heading', { name: 'new build', exact: true })).toBeVisible()
  await button(page, 'Delete').click()
  await expectAccessibleDialog(page)
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
  await expect(page.getByRole('rowheader')).toHaveText(['old build'])
})

test('the Health tab has every device, compares two reports, and keeps a device that has gone', async ({
  page,
  bench,
}) => {
  const other = quietPhone('other')
  other.device.vitals.dialog = 'Application Not Responding: com.example.hmi'
  bench.adb.setTransports([bench.phone, other])
  await page.goto(at(bench.server.url, 'tab=health&device=phone'))
  const devices = page.getByRole('list', { name: 'Devices' }).getByRole('listitem')
  await expect(devices).toContainText(['Not checked', 'Not checked'])
  await button(page, 'Patrol all').click()
  await expect(devices.filter({ hasText: 'other' })).toContainText('Attention')
  await expect(page.getByText('Nothing calls for attention.')).toBeVisible()

  bench.phone.device.vitals.storagePercent = 96
  await button(page, 'Patrol now').click()
  await expect(page.getByRole('list', { name: 'What changed' })).toContainText('NewStorage is 96% full')
  await button(page, 'Copy as Markdown').click()
  await expect.poll(() => clipboard(page)).toMatch(/```text\nattention: 1 issue in the patrol of phone/)
  await expectAccessible(page)
  await page.getByLabel('Past reports').selectOption({ index: 1 })
  await expect(page.getByText('Nothing calls for attention.')).toBeVisible()

  bench.adb.setTransports([bench.phone])
  await devices.filter({ hasText: 'other' }).getByRole('button').click()
  await button(page, 'Patrol now').click()
  await expect(page.getByRole('list', { name: 'Issues' })).toContainText('cannot be reached')
})
