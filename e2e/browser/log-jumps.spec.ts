import { crashEntry, entry } from '../support/entries.ts'
import { at, button, expect, messages, rowWith, tab, test } from './fixtures.ts'

const numbered = (from, to) => Array.from({ length: to - from }, (_, n) => entry(`line ${from + n}.`))
const line = (page, number) => page.getByText(`line ${number}.`, { exact: true })
const selected = (page) => page.getByRole('row', { selected: true })

/** The timeline shows the last two minutes, and these are shares of its width. */
async function selectTime(page, from, to) {
  const { x, y, width, height } = await page.getByRole('application', { name: /^Time axis/ }).boundingBox()
  await page.mouse.move(x + from * width, y + 0.3 * height)
  await page.mouse.down()
  await page.mouse.move(x + to * width, y + 0.3 * height)
  await page.mouse.up()
}

async function scrollTo(page, row) {
  await page.getByRole('grid').hover()
  await expect(async () => {
    await page.mouse.wheel(0, 400)
    await expect(row).toBeInViewport({ timeout: 200 })
  }).toPass({ intervals: [0] })
}

test('a stretch of the timeline moves a Logcat that is opened later', async ({ page, bench }) => {
  bench.log(entry('long ago', { time: Date.now() - 50_000 }), ...numbered(0, 500))
  await page.goto(at(bench.server.url, 'tab=activity'))
  await selectTime(page, 0.05, 0.7)
  await tab(page, 'Logcat')
  await expect(rowWith(page, 'long ago')).toBeInViewport()
})

test('a stretch says so when the log lacks it, or the filter hides it', async ({ page, bench }) => {
  bench.log(entry('long ago', { time: Date.now() - 40_000 }), entry('recent'))
  await page.goto(at(bench.server.url, 'query=recent'))
  await expect(messages(page)).toHaveText(['recent'])
  await selectTime(page, 0.02, 0.1)
  await expect(page.getByText('The log has no lines from the time')).toBeVisible()
  await selectTime(page, 0.3, 0.75)
  await button(page, 'Show those lines').click()
  await expect(messages(page)).toHaveText(['long ago', 'recent'])
  await expect(page.getByText('These are the nearest')).toBeHidden()
})

test('"Show in Logcat" works every time, past a pause and an open Find', async ({ page, bench }) => {
  bench.log(entry('needle'), ...numbered(0, 300))
  await bench.open()
  await expect(line(page, 299)).toBeVisible()
  await button(page, 'Pause').click()
  await button(page, 'Find').click()
  await page.keyboard.type('needle')
  await expect(page.getByText('1 of 1')).toBeVisible()
  bench.log(crashEntry(77, 'Broken'), ...numbered(300, 600))
  await tab(page, 'Crashes')
  await page
    .locator('.split-list')
    .getByRole('button', { name: /Broken/ })
    .click()
  for (let round = 0; round < 2; round++) {
    await tab(page, 'Crashes')
    await button(page, 'Show in Logcat').click()
    await expect(page.getByText('1 of 1')).toBeVisible()
    await expect(selected(page)).toContainText('FATAL EXCEPTION')
    await expect(selected(page)).toBeInViewport()
    await button(page, 'Go to the end').click()
    await expect(line(page, 599)).toBeInViewport()
  }
})

test('once the reader has left a line, neither Match case nor a reload returns to it', async ({ page, bench }) => {
  bench.log(...numbered(0, 100), entry('rare'), ...numbered(100, 600))
  await page.goto(at(bench.server.url, 'query=rare'))
  await messages(page).click()
  await button(page, 'Show this line in context').click()
  await expect(line(page, 100)).toBeInViewport()
  await page.reload()
  await expect(selected(page)).toBeInViewport()

  await scrollTo(page, line(page, 200))
  await button(page, 'Match case').click()
  // The count comes with a page of the new view.
  bench.log(entry('one more'))
  await expect(page.getByText('602 lines')).toBeVisible()
  await expect(line(page, 200)).toBeInViewport()
  await page.reload()
  await expect(line(page, 599)).toBeInViewport()
})

test('Find starts at what is on screen', async ({ page, bench }) => {
  bench.log(...numbered(0, 5), entry('needle near'), ...numbered(5, 90), entry('needle far'), ...numbered(90, 600))
  await bench.open()
  await expect(line(page, 599)).toBeVisible()
  await page.getByRole('grid').press('Home')
  await expect(line(page, 0)).toBeInViewport()
  await button(page, 'Find').click()
  await page.keyboard.type('needle')
  await expect(selected(page)).toContainText('needle near')
})
