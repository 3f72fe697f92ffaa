import { closedPort, DroidDeck } from '../support/droiddeck.ts'
import { entry } from '../support/entries.ts'
import { RigDevice } from '../support/rig-device.ts'
import {
  button,
  expect,
  expectAccessible,
  expectAccessibleDialog,
  filterBox,
  messages,
  openShell,
  quietPhone,
  rowWith,
  screen,
  test,
} from './fixtures.ts'

const picker = (page) => page.getByRole('button', { name: /Device$/ })

test('with no adb, the panel starts on the demo device, says how to get a real one, and its log and shell work', async ({
  page,
}) => {
  await using deck = await DroidDeck.create()
  await page.goto((await deck.serve()).url)
  await expect(picker(page)).toContainText('Simulated')
  await expect(page.getByText(/adb was not found\. Install/)).toBeVisible()
  await expect(page.getByRole('tab')).toHaveText([
    'Logcat',
    'Crashes',
    'Profiler',
    'Shell',
    'Screen',
    'Apps',
    'Files',
    'Frida',
    'Health',
    'Activity',
  ])
  expect(page.url()).not.toContain('token')

  await filterBox(page).fill('is:crash')
  await expect(messages(page).first()).toContainText('FATAL EXCEPTION')

  await openShell(page)
  await page.keyboard.type('log -t Typed hello from the shell\n')
  await expectAccessible(page)
  await page.getByRole('tab', { name: 'Logcat' }).click()
  await filterBox(page).fill('tag:Typed')
  await expect(messages(page)).toHaveText(['hello from the shell'])
})

test('the theme and the language follow the browser, can be chosen, and are kept', async ({ page, bench }) => {
  const html = page.locator('html')
  await page.emulateMedia({ colorScheme: 'dark' })
  await bench.open()
  await expect(html).toHaveCSS('color-scheme', 'dark')
  for (const name of ['Light', '简体中文']) {
    await button(page, 'Theme and language').click()
    await page.getByRole('menuitemradio', { name }).click()
  }
  await page.reload()
  await expect(page.getByRole('tab', { name: '文件' })).toBeVisible()
  await expect(html).toHaveCSS('color-scheme', 'light')

  // As DSH's tab links to a window of its own.
  await page.goto(`${new URL(bench.server.url).origin}/#theme=dark&language=en-US`)
  await expect(page.getByRole('tab', { name: 'Files' })).toBeVisible()
  await expect(html).toHaveCSS('color-scheme', 'dark')
})

test('at 360 px nothing lies off the side', async ({ page, bench }) => {
  bench.log(entry('a long message '.repeat(30)))
  await page.setViewportSize({ width: 360, height: 700 })
  await bench.open()
  for (const control of [
    messages(page),
    picker(page),
    filterBox(page),
    button(page, 'Export'),
    page.getByRole('tab', { name: 'Shell' }),
  ]) {
    await expect(control).toBeInViewport({ ratio: 1 })
  }
})

test('an unauthorized device says what to do, and streams once it is accepted', async ({ page, bench }) => {
  bench.adb.setTransports([{ ...bench.phone, state: 'unauthorized' }])
  await bench.open()
  await expect(page.getByRole('alert')).toContainText('Allow USB debugging')
  bench.log(entry('accepted'))
  bench.adb.setTransports([bench.phone])
  await expect(messages(page)).toHaveText(['accepted'])
  bench.adb.setTransports([])
  await expect(picker(page)).toContainText('Disconnected')
  await expect(rowWith(page, 'Not capturing from here on')).toBeVisible()
  await page.reload()
  await expect(messages(page)).toHaveText(['accepted'])
})

test('a serial with a space works in the URL and in a file name, and a new device never takes over by itself', async ({
  page,
  bench,
}) => {
  const wireless = quietPhone('adb-X-y (2)._adb-tls-connect._tcp')
  wireless.device.log(entry('wireless'))
  bench.log(entry('wired'))
  await bench.open()
  await expect(messages(page)).toHaveText(['wired'])
  bench.adb.setTransports([wireless, bench.phone])
  await picker(page).click()
  await expect(page.getByRole('option').filter({ hasText: 'Online' })).toHaveCount(3)
  await expect(messages(page)).toHaveText(['wired'])
  await page.getByRole('option', { name: /adb-X-y/ }).click()
  await page.reload()
  await expect(messages(page)).toHaveText(['wireless'])
  await button(page, 'Export').click()
  const [download] = await Promise.all([page.waitForEvent('download'), page.getByRole('menuitem').first().click()])
  expect(download.suggestedFilename()).toContain(wireless.serial)
})

test('a page without the token, or whose server has stopped, says so', async ({ page, bench }) => {
  await page.goto(new URL(bench.server.url).origin)
  await expect(page.getByText('This page needs a new link')).toBeVisible()
  await bench.open()
  await expect(page.getByText('Live', { exact: true })).toBeVisible()
  await bench.server.stop()
  await expect(page.getByRole('alert')).toContainText('not live')
  await expect(page.getByText('Live', { exact: true })).toBeHidden()
})

test('on real adb: connect in the dialog, watch the log, type in the shell, lose the device @rig', async ({
  page,
  rig,
}) => {
  await using device = await RigDevice.start({ connect: false })
  await rig.open()
  await button(page, 'Wireless devices').click()
  await page.getByRole('menuitem', { name: 'Pair…' }).click()
  await page.getByLabel('Address').fill(`127.0.0.1:${await closedPort()}`)
  await page.getByLabel('Pairing code').fill('123456')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('pairing code')
  await expectAccessibleDialog(page)
  await button(page, 'Cancel').click()

  await button(page, 'Wireless devices').click()
  await page.getByRole('menuitem', { name: 'Connect…' }).click()
  await page.getByLabel('Address').fill(device.serial)
  await expectAccessibleDialog(page)
  await page.keyboard.press('Enter')
  await expect(picker(page)).toContainText(device.serial)
  device.log(entry('from real adbd'))
  await expect(messages(page)).toHaveText(['from real adbd'])

  await openShell(page)
  await page.keyboard.type('echo $((6 * 7)) $HOSTNAME\n')
  await expect(screen(page)).toContainText(`42 rig${device.number}`)
  await device.fault('reboot')
  await expect(page.getByText(/link to the device dropped/)).toBeVisible()
  await page.getByRole('tab', { name: 'Logcat' }).click()
  await expect(rowWith(page, 'The device rebooted')).toBeVisible()
})

test('the keys go on to the page after an app is chosen, and Escape leads from the filter to the lines', async ({
  page,
  bench,
}) => {
  await page.goto(bench.server.url)
  await expect(page.getByRole('grid')).toBeVisible()
  await page.keyboard.press('a')
  await page.keyboard.type('com.example.notes')
  await page.keyboard.press('Enter')
  await expect(page.locator('.app-picker input')).not.toBeFocused()
  await page.keyboard.type('/is:crash')
  await page.keyboard.press('Enter')
  await page.keyboard.press('Escape')
  await expect(page.getByRole('grid')).toBeFocused()
  await expect(page).toHaveURL(
    (url) => url.searchParams.get('app') === 'com.example.notes' && url.searchParams.get('query') === 'is:crash',
  )
})
