import type { Page } from '@playwright/test'
import { at, button, expect, filterBox, openShell, screen, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
const selectedTab = (page: Page) => page.getByRole('tab', { selected: true })

/** Holds the requests back until the function that it gives is called. */
async function holdBack(page: Page, url: RegExp) {
  const { promise, resolve } = Promise.withResolvers<void>()
  await page.route(url, (route) => promise.then(() => route.continue()))
  return resolve
}

async function typeWhilePaletteLoads(page: Page, bench, text: string) {
  await page.goto('about:blank')
  const release = await holdBack(page, /palette.*\.js/)
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  await page.keyboard.press('ControlOrMeta+k')
  await page.keyboard.type(text)
  release()
}

test('after any click on the Shell tab, typing goes to the terminal', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, `app=${NOTES}`))
  await openShell(page)
  await button(page, 'New terminal').click()
  const clicks = ['Close terminal 1', 'Terminal 2', 'Timeline']
  for (const [index, name] of clicks.entries()) {
    await button(page, name).click()
    await page.keyboard.type(`echo data/${index}\n`)
    await expect(screen(page)).toContainText(new RegExp(`echo data/${index}\\s*data/${index}`))
  }
  await expect(page.getByRole('combobox', { name: 'App' })).toHaveValue(NOTES)
})

test('typing after the last terminal was closed runs no shortcuts', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, `app=${NOTES}`))
  await openShell(page)
  await button(page, 'Close terminal 1').click()
  await expect(screen(page)).toHaveCount(0)
  await page.keyboard.type('cat /proc/1/stat\n')
  await expect(selectedTab(page)).toHaveText('Shell')
  await expect(page.getByRole('combobox', { name: 'App' })).toHaveValue(NOTES)
})

test('what is typed while a terminal opens goes to that terminal', async ({ page, bench }) => {
  await bench.open()
  await openShell(page)
  const release = await holdBack(page, /shell\.open/)
  await button(page, 'New terminal').click()
  await page.keyboard.type('echo data/1x')
  await page.keyboard.press('Backspace')
  await page.keyboard.press('Enter')
  release()
  await expect(screen(page)).toContainText(/data\/1\s*data\/1/)
  await button(page, 'Terminal 1').click()
  await expect(screen(page)).toHaveText(/^[^$]*\$\s*$/)
})

test('the rest of a sentence whose field has gone does not reach the terminal', async ({ page, bench }) => {
  await bench.open()
  await openShell(page)
  const { child } = bench.deck.start('call', 'adb_shell', 'command=touch /sdcard/mark', '--as-agent')
  const reason = page.getByRole('article').getByRole('textbox')
  await reason.click()
  child.kill('SIGINT')
  do await page.keyboard.type('no')
  while (await reason.isVisible())
  await page.keyboard.type(' reboot\n')
  await page.keyboard.type('echo next\n')
  await expect(screen(page)).toHaveText(/^[^$]*\$ echo next\s*next/)
})

test('what is typed straight after the first Ctrl+K goes to the palette, Enter included', async ({ page, bench }) => {
  for (const text of ['data', 'files\n']) {
    await typeWhilePaletteLoads(page, bench, text)
    if (text === 'data') await expect(page.getByRole('dialog').getByRole('combobox')).toHaveValue(text)
    else await expect(selectedTab(page)).toHaveText('Files')
  }
})

test('what is typed after a command of a palette that is loading goes where the command leads', async ({
  page,
  bench,
}) => {
  const outcomes = {
    'connect wifi\na b\n': () => expect(page.getByRole('dialog').getByRole('alert')).toContainText('"a b" is not'),
    'new terminal\necho data/1\n': () => expect(screen(page)).toContainText(/data\/1\s*data\/1/),
    'filter log\ndata': () => expect(filterBox(page)).toHaveValue('data'),
  }
  for (const [text, expectOutcome] of Object.entries(outcomes)) {
    await typeWhilePaletteLoads(page, bench, text)
    await expectOutcome()
  }
})

test("the device's screen keeps the keys when Back is clicked", async ({ page, bench }) => {
  await page.goto(at(bench.server.url, 'tab=screen'))
  const picture = page.getByRole('application', { name: /device’s screen/ })
  await picture.click()
  await button(page, 'Back').click()
  await expect(picture).toBeFocused()
})

test('what is typed while the Shell tab loads goes to its terminal', async ({ page, bench }) => {
  const release = await holdBack(page, /shell-tab.*\.js/)
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  await page.keyboard.type('4echo data/1\n')
  release()
  await expect(screen(page)).toContainText(/data\/1\s*data\/1/)
})

test('after a menu that was opened by a click, typing goes to the terminal', async ({ page, bench }) => {
  await bench.open()
  await openShell(page)
  await button(page, 'Wireless devices').click()
  await expect(page.getByRole('menu')).toBeFocused()
  await page.keyboard.press('Escape')
  await expect(button(page, 'Wireless devices')).toBeFocused()
  await page.keyboard.type('echo data/1\n')
  await expect(screen(page)).toContainText(/echo data\/1\s*data\/1/)
})
