import { randomBytes } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { openPromise } from 'yauzl'
import { at, button, drop, expect, expectAccessible, expectAccessibleDialog, rowWith, tab, test } from './fixtures.ts'

const staged = ({ dataDir }) =>
  readdirSync(join(dataDir, 'tmp'), { recursive: true }).filter((name) => name.includes('files-'))

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, `Download ${name}`).click()])
  return { name: saved.suggestedFilename(), path: await saved.path() }
}

test('files and folders are dropped, browsed, downloaded and deleted @rig', async ({
  page,
  rig: { device, deck, open },
}) => {
  const name = `<i>it's 会议 #1 & 100%.bin`
  const content = randomBytes(3_000_000)
  mkdirSync(join(deck.home, 'album/empty'), { recursive: true })
  writeFileSync(join(deck.home, 'album', name), content)
  writeFileSync(join(deck.home, 'note.txt'), 'first')
  await open()
  await tab(page, 'Files')
  await expect(page.getByText('This folder is empty')).toBeVisible()
  await drop(page, [join(deck.home, 'album'), join(deck.home, 'note.txt')])
  await expect(page.getByRole('rowheader')).toHaveText(['album', 'note.txt'])

  writeFileSync(join(deck.home, 'note.txt'), 'second')
  await page.locator('main input[type=file][multiple]').setInputFiles(join(deck.home, 'note.txt'))
  await expect(page.getByRole('dialog')).toContainText('note.txt')
  await expectAccessibleDialog(page)
  expect(readFileSync(device.path('/sdcard/note.txt'), 'utf8')).toBe('first')
  await button(page, 'Replace').click()
  await expect(rowWith(page, 'note.txt')).toContainText('6 B')

  const zip = await openPromise((await download(page, 'album')).path)
  expect((await Array.fromAsync(zip.eachEntry())).map(({ fileName }) => fileName).sort()).toEqual([name, 'empty/'])
  await rowWith(page, 'album').click()
  await page.reload()
  expect(readFileSync((await download(page, name)).path).equals(content)).toBe(true)

  await button(page, 'Parent folder').click()
  await button(page, 'Delete album').click()
  await expect(page.getByRole('dialog')).toContainText('/sdcard/album')
  await expectAccessibleDialog(page)
  await button(page, 'Delete').click()
  await expect(page.getByRole('rowheader')).toHaveText(['note.txt'])
  expect(existsSync(device.path('/sdcard/album'))).toBe(false)
  await expect.poll(() => staged(deck)).toEqual([])

  await page.getByLabel('Folder', { exact: true }).fill('/nowhere')
  await page.keyboard.press('Enter')
  await expect(page.getByText('is not on the device')).toBeVisible()
})

test('a long download shows its progress, and cancelling it leaves nothing @rig', async ({
  page,
  rig: { device, deck, open },
}) => {
  writeFileSync(device.path('/sdcard/huge'), '')
  truncateSync(device.path('/sdcard/huge'), 20 * 2 ** 30)
  await open()
  await tab(page, 'Files')
  await button(page, 'Download huge').click()
  const strip = page.getByRole('region', { name: 'Work in progress' })
  await expect(strip).toContainText(/Receiving · [\d.]+ [MG]B of 20 GB/)
  await strip.getByRole('button', { name: 'Cancel' }).click()
  await expect(strip).toBeEmpty()
  await expect.poll(() => staged(deck)).toEqual([])
})

test('folders open by keyboard and upload by the button, and a file is refused in place of one', async ({
  page,
  bench,
}) => {
  const { home } = bench.deck
  mkdirSync(join(home, 'album'))
  writeFileSync(join(home, 'album/a.txt'), 'a')
  writeFileSync(join(home, 'DCIM'), 'a file')
  await page.goto(at(bench.server.url, 'tab=files'))
  await expect(rowWith(page, 'DCIM')).toBeVisible()
  await drop(page, [join(home, 'DCIM')])
  await expect(page.getByText('DCIM is a folder on the device')).toBeVisible()
  await expect(page.getByRole('dialog')).toHaveCount(0)
  await expectAccessible(page)

  await page.locator('input[webkitdirectory]').setInputFiles(join(home, 'album'))
  await rowWith(page, 'album').focus()
  await page.keyboard.press('Enter')
  await expect(rowWith(page, 'a.txt')).toBeFocused()
})
