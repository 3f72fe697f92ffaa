import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { openPromise } from 'yauzl'
import { at, button, drop, expect, expectAccessible, rowWith, test } from './fixtures.ts'

async function download(page, name) {
  const [saved] = await Promise.all([page.waitForEvent('download'), button(page, `Download ${name}`).click()])
  return saved
}

test('every file of a download arrives, and each changed name is reported', async ({ page, bench }) => {
  const { storage } = bench.phone.device
  storage.makeFolder('/sdcard/runs')
  for (const name of ['runs/run:1.txt', 'runs/run_1.txt', 'hosts', '.nomedia'])
    storage.write(`/sdcard/${name}`, Buffer.from(name))
  await page.goto(at(bench.server.url, 'tab=files'))
  expect((await download(page, 'hosts')).suggestedFilename()).toBe('hosts')

  const zip = await openPromise(await (await download(page, 'runs')).path())
  const contents = {}
  for await (const entry of zip.eachEntry())
    contents[entry.fileName] = await text(await zip.openReadStreamPromise(entry))
  expect(contents).toEqual({ 'run_1.txt': 'runs/run_1.txt', 'run_1 (2).txt': 'runs/run:1.txt' })
  expect((await download(page, '.nomedia')).suggestedFilename()).toBe('_nomedia')
  await expect(page.getByRole('alert')).toContainText([
    '/sdcard/.nomedia was renamed to _nomedia.',
    '/sdcard/runs/run:1.txt was renamed to run_1 (2).txt.',
  ])
  await expectAccessible(page, '.outcomes')
})

test("a folder's upload says what a browser cannot send", async ({ page, bench }) => {
  const [chosen, dropped] = ['chosen', 'dropped'].map((name) => join(bench.deck.home, name))
  for (const folder of [chosen, dropped]) {
    mkdirSync(join(folder, 'empty'), { recursive: true })
    writeFileSync(join(folder, 'a.txt'), 'a')
  }
  symlinkSync('a.txt', join(dropped, 'link'))
  await page.goto(at(bench.server.url, 'tab=files'))
  await expect(rowWith(page, 'DCIM')).toBeVisible()
  await page.locator('input[webkitdirectory]').setInputFiles(chosen)
  await expect(page.getByText(/Uploaded 1 file.*empty folders or links, they were not sent/)).toBeVisible()
  await drop(page, [dropped])
  await expect(page.getByText(/Uploaded 1 file.*has links, they were not sent/)).toBeVisible()
  expect(bench.phone.device.storage.names('/sdcard/dropped').sort()).toEqual(['a.txt', 'empty'])
})

test('"Replace" overwrites only the files that it named', async ({ page, bench }) => {
  const { storage } = bench.phone.device
  const files = ['a.txt', 'b.txt'].map((name) => join(bench.deck.home, name))
  for (const file of files) writeFileSync(file, 'new')
  storage.write('/sdcard/a.txt', Buffer.from('old'))
  await page.goto(at(bench.server.url, 'tab=files'))
  await page.locator('main input[type=file][multiple]').setInputFiles(files)
  const named = page.getByRole('dialog').getByRole('code')
  await expect(named).toHaveText(['a.txt'])
  storage.write('/sdcard/b.txt', Buffer.from('old'))
  await button(page, 'Replace').click()
  await expect(named).toHaveText(['a.txt', 'b.txt'])
  expect(String(storage.read('/sdcard/b.txt'))).toBe('old')
  await button(page, 'Replace').click()
  await expect.poll(() => String(storage.read('/sdcard/b.txt'))).toBe('new')
})

test('the list of files does not scroll sideways', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, 'tab=files'))
  await expect(rowWith(page, 'DCIM')).toBeVisible()
  expect(await page.locator('.data-table').evaluate((list) => list.scrollWidth - list.clientWidth)).toBe(0)
})
