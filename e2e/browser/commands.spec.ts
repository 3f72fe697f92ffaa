import { entry } from '../support/entries.ts'
import {
  button,
  expect,
  expectAccessibleDialog,
  filterBox,
  messages,
  quietPhone,
  runCommand,
  screen,
  test,
} from './fixtures.ts'

const NOTES = 'com.example.notes'
const selectedTab = (page) => page.getByRole('tab', { selected: true })

test('the palette goes to a tab, chooses a device, an app and a look, and acts, all by keyboard', async ({
  page,
  bench,
}) => {
  const other = quietPhone('other')
  other.device.log(entry('on the other'))
  bench.log(entry('on the first'))
  await bench.open()
  await expect(messages(page)).toHaveText(['on the first'])
  bench.adb.setTransports([bench.phone, other])

  await filterBox(page).press('ControlOrMeta+k')
  await expect(page.getByRole('option', { name: /other.*Online/ })).toBeAttached()
  await expectAccessibleDialog(page)
  await page.keyboard.type('zzz')
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('No command matches')
  await page.keyboard.press('Escape')
  await expect(filterBox(page)).toBeFocused()

  await runCommand(page, 'device other')
  await expect(messages(page)).toHaveText(['on the other'])
  await runCommand(page, 'files')
  await expect(selectedTab(page)).toHaveText('Files')
  await expect(page.getByRole('main')).toBeFocused()
  await runCommand(page, 'clear log')
  await expect(page.getByText('The view is cleared')).toBeVisible()

  await page.keyboard.press('ControlOrMeta+k')
  await page.getByRole('dialog').getByRole('combobox').pressSequentially('example')
  await expect(page.getByRole('option')).toHaveText([NOTES, 'com.example.weather'])
  for (const key of ['ArrowDown', 'ArrowUp', 'Backspace', 'Enter']) await page.keyboard.press(key)
  await expect(page.getByRole('combobox', { name: 'App' })).toHaveValue(NOTES)
  await runCommand(page, 'launch')
  await expect(page.getByText('Started in 412 ms.')).toBeVisible()

  // The tab that does it has yet to load.
  await Promise.all([page.waitForEvent('filechooser'), runCommand(page, 'install')])
  await runCommand(page, 'dark')
  await expect(page.locator('html')).toHaveCSS('color-scheme', 'dark')
  await runCommand(page, 'language zh')
  await expect(selectedTab(page)).toHaveText('应用')
  await runCommand(page, 'new terminal')
  await expect(screen(page)).toContainText('$')
  await expect(page.getByRole('list', { name: '终端' }).getByRole('listitem')).toHaveCount(1)
})

test('shortcuts work outside of text, leave a terminal its keys, are listed, and can be turned off', async ({
  page,
  bench,
}) => {
  bench.log(entry('a line', { tag: 'Rare' }))
  await bench.open()
  await expect(messages(page)).toHaveText(['a line'])
  await page.keyboard.press('p')
  await expect(button(page, 'Pause')).toHaveAttribute('aria-pressed', 'true')
  await page.getByRole('grid').focus()
  for (const key of ['ArrowDown', '.']) await page.keyboard.press(key)
  await expect(page.locator('[role=menu]:focus-within')).toContainText('Hide the tag Rare')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('grid')).toBeFocused()

  await page.keyboard.press('d')
  await expect(page.getByRole('option', { name: /Test Phone/ })).toBeFocused()
  await page.keyboard.press('Escape')
  await page.getByRole('grid').press('3')
  await expect(selectedTab(page)).toHaveText('Profiler')
  await page.keyboard.press('/')
  await expect(filterBox(page)).toBeFocused()
  await page.keyboard.type('4?')
  await expect(filterBox(page)).toHaveValue('4?')

  await selectedTab(page).press('4')
  await expect(screen(page)).toContainText('$')
  await page.keyboard.press('Control+k')
  await page.keyboard.type('echo 1/?\n')
  await expect(screen(page)).toContainText(/echo 1\/\?\s*1\/\?/)
  await expect(page.getByRole('dialog')).toHaveCount(0)

  for (const key of ['Shift+Tab', '?']) await page.keyboard.press(key)
  const sheet = page.getByRole('dialog', { name: 'Keyboard shortcuts' })
  await expect(sheet).toContainText(/Open the commands(Ctrl|⌘)\+K.*Logcat1.*Fold or unfold the lineEnter/)
  await expectAccessibleDialog(page)
  await sheet.getByRole('checkbox').press('Space')
  await page.keyboard.press('Escape')
  await page.keyboard.press('1')
  await button(page, 'Keyboard shortcuts').press('Enter')
  await expect(sheet).toBeVisible()
  await expect(page.locator('[role=tab][aria-selected=true]')).toHaveText('Shell')
})
