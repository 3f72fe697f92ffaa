import { readFileSync } from 'node:fs'
import { at, button, expect, runCommand, tab, test } from './fixtures.ts'

/** Where a PNG's header has it. */
const WIDTH_OFFSET = 16

test('a screenshot that is saved from another tab shows the screen as it is now', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, 'tab=screen'))
  await expect(page.getByText('540×1200')).toBeVisible()
  await tab(page, 'Logcat')
  bench.phone.device.screen.rotation = 1
  const [download] = await Promise.all([page.waitForEvent('download'), runCommand(page, 'screenshot')])
  expect(readFileSync(await download.path()).readUInt32BE(WIDTH_OFFSET)).toBe(1200)
})

test('the inspector lists the elements while screenshots fail', async ({ page, bench }) => {
  bench.phone.device.intercept = (command) => (command.startsWith('screencap') ? '' : undefined)
  await page.goto(at(bench.server.url, 'tab=screen'))
  await expect(page.getByText('The screen could not be shown')).toBeVisible()
  await button(page, 'Inspect elements').click()
  await expect(page.getByRole('list', { name: 'Elements' }).getByRole('button').first()).toBeVisible()
})
