import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import type { Locator, Page } from '@playwright/test'
import { entry } from '../support/entries.ts'
import { at, button, expect, messages, openShell, quietPhone, rowWith, runCommand, tab, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
const terminals = (page: Page) => page.getByRole('list', { name: 'Terminals' }).getByRole('listitem')
const requests = (page: Page) => page.getByRole('article', { name: 'Approval request' })

/** Its second half waits until the page has changed, however long that takes on this machine. */
async function doubleClick(control: Locator, changed: () => Promise<void>) {
  const { mouse } = control.page()
  await control.click()
  await changed()
  await mouse.down({ clickCount: 2 })
  await mouse.up({ clickCount: 2 })
}

/** It goes through the backend, so whatever an earlier press has sent has arrived by then. */
async function openTerminal(page: Page, number: number) {
  await button(page, 'New terminal').click()
  await expect(terminals(page).last()).toHaveText(`Terminal ${number}`)
}

/** The presses carry their own times, so that they are quick however slow this machine is. */
async function quickEnter(page: Page) {
  const session = await page.context().newCDPSession(page)
  let timestamp = Date.now() / 1000
  return async () => {
    timestamp += 0.2
    for (const type of ['keyDown', 'keyUp'] as const) {
      await session.send('Input.dispatchKeyEvent', { type, key: 'Enter', code: 'Enter', timestamp })
    }
  }
}

test("a double click on a terminal's X closes one terminal", async ({ page, bench }) => {
  await bench.open()
  await openShell(page)
  for (const number of [2, 3]) await openTerminal(page, number)
  await doubleClick(button(page, 'Close terminal 1'), () => expect(terminals(page)).toHaveCount(2))
  await openTerminal(page, 4)
  await expect(terminals(page)).toHaveText(['Terminal 2', 'Terminal 3', 'Terminal 4'])
})

test('a double click on Deny leaves the next request alone', async ({ page, bench }) => {
  await bench.open()
  const ask = async (count: number) => {
    const answer = bench.deck.call('adb_shell', { command: `touch /sdcard/${count}` }, '--as-agent')
    await expect(requests(page)).toHaveCount(count)
    return { answer }
  }
  await expect(button(page, /Test Phone/)).toBeVisible()
  const asked = [await ask(1), await ask(2), await ask(3)]
  await doubleClick(button(page, 'Deny').first(), () => expect(requests(page)).toHaveCount(2))
  await button(page, 'Allow once').first().click()
  expect(await asked[1].answer).toMatchObject({ exitCode: 0 })
  await button(page, 'Deny').click()
  await Promise.all(asked.map(({ answer }) => answer))
})

test('a double click on Revoke revokes one grant', async ({ page, bench }) => {
  bench.adb.setTransports([bench.phone, quietPhone('other')])
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  const stop = (serial: string) =>
    bench.deck.call('adb_app', { serial, operation: 'stop', package: NOTES }, '--as-agent')
  for (const serial of ['phone', 'other']) {
    await Promise.all([stop(serial), button(page, 'Allow for 15 minutes').click()])
  }
  const revoke = button(page, 'Revoke')
  await expect(revoke).toHaveCount(2)
  await doubleClick(revoke.first(), () => expect(revoke).toHaveCount(1))
  await tab(page, 'Activity')
  await expect(rowWith(page, NOTES).first()).toBeVisible()
  await expect(revoke).toHaveCount(1)
})

test('a double click on "Roll back" sends it once', async ({ page, bench }) => {
  const apk = join(bench.deck.home, 'next.apk')
  writeFileSync(apk, await makeApk({ package: NOTES, versionCode: 413, versionName: '2.4.1' }))
  await bench.deck.call('adb_install', { apk })
  await page.goto(at(bench.server.url, `tab=apps&app=${NOTES}`))
  await button(page, 'Roll back…').click()
  const sent: string[] = []
  page.on('request', (request) => request.postData()?.includes('"rollback"') && sent.push(request.url()))
  await button(page, 'Roll back').dblclick()
  await expect(rowWith(page, '2.4.1 (413)')).toContainText('Rolled back')
  expect(sent).toHaveLength(1)
})

test('Record, pressed twice by mouse or by key, starts one recording', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, `tab=profiler&app=${NOTES}`))
  const states = async () =>
    (await bench.server.api.profiler.recordings.query({ simulated: false })).map(({ state }) => state)
  await button(page, 'Record').dblclick()
  await expect(button(page, 'Stop recording')).toBeEnabled()
  expect(await states()).toEqual(['recording'])
  await button(page, 'Stop recording').click()

  await expect(button(page, 'Record')).toBeFocused()
  const enter = await quickEnter(page)
  for (const label of ['Record', 'Stop recording']) {
    await expect(button(page, label)).toBeEnabled()
    await enter()
  }
  await expect(button(page, 'Stop recording')).toBeEnabled()
  expect((await states()).toSorted()).toEqual(['ended', 'recording'])
})

test('a double click on a folder opens that folder alone, and leaves its dialog open', async ({ page, bench }) => {
  await bench.server.api.shell.run.mutate({ command: 'mkdir -p /sdcard/top/one/two' })
  await page.goto(at(bench.server.url, 'tab=files&path=/sdcard/top'))
  await doubleClick(rowWith(page, 'one'), () => expect(rowWith(page, 'two')).toBeVisible())
  await doubleClick(button(page, 'Delete two'), () => expect(page.getByRole('dialog')).toBeVisible())
  await expect(page.getByRole('dialog')).toContainText('/sdcard/top/one/two')
  await button(page, 'Cancel').click()
})

test("a quick second Enter takes a menu's first item", async ({ page, bench }) => {
  await bench.open()
  await button(page, 'Wireless devices').focus()
  const enter = await quickEnter(page)
  await enter()
  await expect(page.getByRole('menuitem').first()).toBeFocused()
  await enter()
  await expect(page.getByLabel('Address')).toBeVisible()
})

test('quick presses of Enter go down through folders', async ({ page, bench }) => {
  await bench.server.api.shell.run.mutate({ command: 'mkdir -p /sdcard/top/one/two/three' })
  await page.goto(at(bench.server.url, 'tab=files&path=/sdcard/top'))
  await rowWith(page, 'one').focus()
  const enter = await quickEnter(page)
  await enter()
  await expect(rowWith(page, 'two')).toBeFocused()
  await enter()
  await expect(rowWith(page, 'three')).toBeVisible()
})

test('a held Enter submits a form once', async ({ page, bench }) => {
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  await runCommand(page, 'connect wifi')
  const sent: string[] = []
  page.on('request', (request) => request.url().includes('devices.connect') && sent.push(request.url()))
  const refusal = page.getByRole('dialog').getByRole('alert')
  await page.getByLabel('Address').fill('no address')
  await page.keyboard.down('Enter')
  await expect(refusal).toBeVisible()
  await page.keyboard.down('Enter')
  await page.keyboard.up('Enter')
  await expect(refusal).toBeVisible()
  await page.getByLabel('Address').fill('nor this')
  await page.keyboard.press('Enter')
  await expect(refusal).toContainText('nor this')
  expect(sent).toHaveLength(2)
})

test('quick presses still step through matches, and a double click still selects a word', async ({ page, bench }) => {
  bench.log(...['needle', 'needle', 'needle', 'haystack'].map((message) => entry(message)))
  await bench.open()
  await messages(page)
    .last()
    .dblclick({ position: { x: 10, y: 8 } })
  expect(await page.evaluate(() => getSelection().toString())).toContain('haystack')
  await page.keyboard.press('ControlOrMeta+f')
  await page.getByRole('search').getByRole('textbox').fill('needle')
  await expect(page.getByText('3 of 3')).toBeVisible()
  await doubleClick(button(page, 'Previous match'), () => expect(page.getByText('2 of 3')).toBeVisible())
  await expect(page.getByText('1 of 3')).toBeVisible()
})

test.describe('by touch', () => {
  test.use({ hasTouch: true })

  test('a double tap counts once, and a later tap counts again', async ({ page, bench }) => {
    bench.log(entry('a line'))
    await bench.open()
    await expect(messages(page)).toHaveText(['a line'])
    const pause = button(page, 'Pause')
    const { x, y } = await pause.boundingBox()
    // With the page's clock stopped, the taps are quick however slow this machine is.
    await page.clock.pauseAt(Date.now() + 60_000)
    for (const offset of [10, 18]) await page.touchscreen.tap(x + offset, y + offset)
    await page.clock.resume()
    await expect(pause).toHaveAttribute('aria-pressed', 'true')
    await pause.tap()
    await expect(pause).toHaveAttribute('aria-pressed', 'false')
  })
})
