import { writeFileSync } from 'node:fs'
import { text } from 'node:stream/consumers'
import { entry, fromActivityManager } from '../support/entries.ts'
import { button, clipboard, expect, filterBox, messages, test } from './fixtures.ts'

const selected = (page) => page.getByRole('row', { selected: true })
const messagesIn = (threadtime) => threadtime.match(/(?<=Test +: ).*/g)

async function copyAll(page) {
  await page.getByRole('grid').press('ControlOrMeta+a')
  await button(page, 'Copy').click()
  await expect(page.getByText('Copied')).toBeVisible()
  return messagesIn(await clipboard(page))
}

test('Select all and Clear stop at the pause', async ({ page, bench }) => {
  bench.log(entry('seen'))
  await bench.open()
  await expect(messages(page)).toHaveText(['seen'])
  await button(page, 'Pause').click()
  bench.log(entry('unseen'))
  await expect(button(page, '1 new line')).toBeVisible()
  expect(await copyAll(page)).toEqual(['seen'])
  await button(page, 'Clear the view').click()
  await expect(messages(page)).toHaveText(['unseen'])
})

test('lines that only the screen still has are found, copied and exported', async ({ page, bench }) => {
  writeFileSync(bench.deck.configFile, JSON.stringify({ logBufferMb: 4, logHistory: false }))
  const held = ['needle one', 'other', 'needle two']
  bench.log(...held.map((message) => entry(message)))
  await page.goto((await bench.deck.serve()).url)
  await expect(messages(page)).toHaveText(held)
  await button(page, 'Pause').click()
  bench.log(...Array(1500).fill(entry('needle'.padEnd(4000, 'x'))))
  await expect(page.getByRole('alert')).toContainText('only on this screen')
  expect(await copyAll(page)).toEqual(held)

  await button(page, 'Find').click()
  await page.keyboard.type('needle')
  await expect(page.getByText('2 of 2')).toBeVisible()
  await page.keyboard.press('Shift+Enter')
  await expect(page.getByText('1 of 2')).toBeVisible()
  await expect(selected(page)).toContainText('needle one')

  await button(page, 'Export').click()
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('menuitem', { name: /Threadtime/ }).click(),
  ])
  expect(messagesIn(await text(await download.createReadStream()))).toEqual(held)
})

test('Find steps through process rows by the words that they show', async ({ page, bench }) => {
  bench.log(
    entry('process started by hand'),
    fromActivityManager('Start proc 100:com.example.notes/u0a142 for activity {com.example.notes/.Main}'),
  )
  await bench.open()
  await expect(messages(page)).toHaveCount(2)
  await button(page, 'Find').click()
  await page.keyboard.type('process started')
  await expect(page.getByText('2 of 2')).toBeVisible()
  await expect(selected(page).locator('mark')).toHaveText('Process started')
  await page.keyboard.press('Enter')
  await expect(page.getByText('1 of 2')).toBeVisible()
  await expect(selected(page)).toContainText('by hand')
})

test('a query that matches only after the pause is not said to match nothing', async ({ page, bench }) => {
  bench.log(entry('early'))
  await bench.open()
  await expect(messages(page)).toHaveText(['early'])
  await button(page, 'Pause').click()
  bench.log(entry('late'))
  await filterBox(page).fill('late')
  await expect(page.getByText('Nothing to show from before the pause')).toBeVisible()
})
