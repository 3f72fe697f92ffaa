import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { button, expect, expectAccessible, openShell, rowWith, runCommand, screen, tab, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
const TOUCH = { command: 'touch /sdcard/mark' }

const request = (page) => page.getByRole('article', { name: 'Approval request' })
const asAgent = ({ deck }, tool, input) => deck.call(tool, input, '--as-agent')
const isTouched = ({ phone }) => phone.device.storage.find('/sdcard/mark') !== undefined

async function openPanel(page, url) {
  await page.goto(url)
  await expect(page.getByRole('button', { name: /Test Phone/ })).toBeVisible()
}

test("an agent's install waits, is allowed, shows in Activity, and is rolled back", async ({ page, bench }) => {
  const version = () => bench.phone.device.packages.installed.get(NOTES).versionCode
  writeFileSync(
    join(bench.deck.home, 'app-debug.apk'),
    await makeApk({ package: NOTES, versionCode: 413, versionName: '2.4.1' }),
  )
  await openPanel(page, bench.server.url)
  await tab(page, 'Activity')
  const call = asAgent(bench, 'adb_install', { apk: 'app-debug.apk' })
  for (const text of [
    `agent (${bench.deck.home})`,
    'Test Phone (phone)',
    '2.4.0 (412)',
    /app-debug\.apk .*SHA-256 \w{64}/,
    /4:\d\d left/,
  ]) {
    await expect(request(page)).toContainText(text)
  }
  await expect(page).toHaveTitle('(1) DroidDeck')
  await expect(rowWith(page, `Install ${NOTES}`)).toContainText('Waiting')
  await expect(button(page, 'Allow once')).toBeEnabled()
  await expectAccessible(page)
  expect(version()).toBe(412)

  await button(page, 'Allow once').click()
  expect(await call).toMatchObject({ versionCode: 413 })
  await expect(page).toHaveTitle('DroidDeck')
  await expect(rowWith(page, `Install ${NOTES}`)).toContainText(/Done.*allowed/)

  await button(page, 'Roll back…').click()
  await expect(page.getByRole('dialog')).toContainText(/2\.4\.0 \(412\).*previous build/)
  await button(page, 'Roll back').click()
  await expect(rowWith(page, '2.4.1 (413)')).toContainText('Rolled back')
  expect(version()).toBe(412)
  await tab(page, 'Activity')
  await expect(rowWith(page, `Roll ${NOTES} back`)).toContainText(/Done.*person \(panel\)/)
  await page.getByLabel('Who', { exact: true }).selectOption('Agents')
  await expect(page.locator('.operation')).toHaveText([/^Install/])
  await page.getByLabel('Search activity').fill('100%')
  await expect(page.getByText('No operation matches')).toBeVisible()
})

test('a denied, expired or unanswerable request leaves the device untouched', async ({ page, bench }) => {
  expect((await asAgent(bench, 'adb_shell', TOUCH)).error.code).toBe('APPROVAL_UNAVAILABLE')

  await openPanel(page, bench.server.url)
  const denied = asAgent(bench, 'adb_shell', TOUCH)
  await expect(request(page)).toBeVisible()
  await runCommand(page, 'review')
  await expect(request(page)).toBeFocused()
  await page.keyboard.press('Tab')
  await page.keyboard.type('Not on this phone\n')
  await expect(page.getByRole('main')).toBeFocused()
  expect((await denied).error).toEqual({
    code: 'APPROVAL_DENIED',
    message: expect.stringContaining('Not on this phone'),
  })

  await bench.server.stop()
  bench.deck.env.NODE_OPTIONS = `--import=${new URL('../support/hurry-approvals.ts', import.meta.url)}`
  await openPanel(page, (await bench.deck.serve()).url)
  const expired = asAgent(bench, 'adb_shell', TOUCH)
  await expect(request(page)).toBeVisible()
  expect((await expired).error.message).toContain('Nobody answered')
  await expect(request(page)).toHaveCount(0)

  expect(isTouched(bench)).toBe(false)
  await tab(page, 'Activity')
  await expect(page.locator('.operation')).toHaveText([/not answered/, /denied/, /nobody to ask/])
})

test('a request shows all that is in it, survives a reload, is answered once across windows, and goes when its caller does', async ({
  page,
  bench,
}) => {
  const other = await page.context().newPage()
  for (const window of [page, other]) await openPanel(window, bench.server.url)
  const command = `echo <b>${'x'.repeat(5000)}\u202e\u200b\nend`
  const { child, ended } = bench.deck.start('call', 'adb_shell', `command=${command}`, '--as-agent')
  await expect(request(page).locator('code')).toHaveText(`echo <b>${'x'.repeat(5000)}U+202EU+200B\\n\nend`)
  child.kill('SIGINT')
  await ended
  for (const window of [page, other]) await expect(request(window)).toHaveCount(0)

  const call = asAgent(bench, 'adb_shell', TOUCH)
  await expect(request(other)).toBeVisible()
  await page.reload()
  await button(page, 'Allow once').click()
  await expect(request(other)).toHaveCount(0)
  expect(await call).toMatchObject({ exitCode: 0 })
  await tab(other, 'Activity')
  await expect(other.locator('.operation')).toHaveText([/touch.*allowed/, /withdrawn/])
})

test('keys meant for the terminal, and the second half of a double click, allow nothing', async ({ page, bench }) => {
  await openPanel(page, bench.server.url)
  await openShell(page)
  const first = asAgent(bench, 'adb_shell', { command: 'touch /sdcard/first' })
  await expect(button(page, 'Allow once')).toBeEnabled()
  const second = asAgent(bench, 'adb_shell', TOUCH)
  await expect(request(page)).toHaveCount(2)
  await page.keyboard.type('echo y a')
  for (const key of ['Space', 'Tab', 'Enter', 'Enter']) await page.keyboard.press(key)
  await expect(screen(page)).toContainText(/echo y a\s*y a/)
  await expect(request(page)).toHaveCount(2)

  await expect(button(page, 'Allow once').last()).toBeEnabled()
  // The second click is made in the page, so that it comes right after the move however slow this machine is.
  await page.evaluate(() =>
    new MutationObserver((_, observer) => {
      const buttons = document.querySelectorAll('.approval .primary')
      if (buttons.length > 1) return
      observer.disconnect()
      buttons[0].click()
    }).observe(document.querySelector('.approval-list'), { childList: true }),
  )
  await button(page, 'Allow once').first().click()
  await first
  await expect(request(page)).toHaveCount(1)
  await button(page, 'Deny').click()
  expect((await second).error.code).toBe('APPROVAL_DENIED')
  expect(isTouched(bench)).toBe(false)
})

test('a grant for interaction is shown, and can be revoked by its button and from the palette', async ({
  page,
  bench,
}) => {
  const stop = () => asAgent(bench, 'adb_app', { operation: 'stop', package: NOTES })
  await openPanel(page, bench.server.url)
  const first = stop()
  await expect(request(page)).toContainText('for 15 minutes')
  await expect(button(page, 'Allow for 15 minutes')).toBeEnabled()
  for (const key of ['Tab', 'Tab', 'Tab', 'Enter']) await page.keyboard.press(key)
  await first
  await expect(page.getByRole('main')).toBeFocused()
  await expect(page.getByRole('status').filter({ hasText: 'may interact with Test Phone' })).toContainText(
    /14:\d\d left/,
  )
  expect(await stop()).toMatchObject({ operation: 'stop' })
  await button(page, 'Revoke').click()
  await expect(button(page, 'Revoke')).toHaveCount(0)
  const again = stop()
  await button(page, 'Allow for 15 minutes').click()
  await again
  await expect(button(page, 'Revoke')).toBeVisible()
  await runCommand(page, 'revoke')
  await expect(page.getByText('may interact with')).toHaveCount(0)
})

test('a request can be answered beside an open dialog, hides none of it, and fits a phone', async ({ page, bench }) => {
  await page.setViewportSize({ width: 360, height: 640 })
  await openPanel(page, bench.server.url)
  const granted = asAgent(bench, 'adb_app', { operation: 'stop', package: NOTES })
  await button(page, 'Allow for 15 minutes').click()
  await granted
  await tab(page, 'Files')
  await button(page, 'Delete DCIM').click()
  const call = asAgent(bench, 'adb_shell', TOUCH)
  await expect(button(page, 'Allow once')).toBeInViewport({ ratio: 1 })
  const card = await request(page).boundingBox()
  const dialog = await page.locator('.modal').boundingBox()
  expect(dialog.y).toBeGreaterThanOrEqual(card.y + card.height)
  await expect(button(page, 'Delete')).toBeInViewport({ ratio: 1 })
  await button(page, 'Allow once').click()
  expect(await call).toMatchObject({ exitCode: 0 })
  await expect(page.getByRole('dialog')).toContainText('/sdcard/DCIM')
})
