import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { entry, fromActivityManager } from '../support/entries.ts'
import { at, button, expect, filterBox, messages, test } from './fixtures.ts'

test('a query that matches only in another app says so, and offers all apps', async ({ page, bench }) => {
  bench.log(
    fromActivityManager('Start proc 100:com.example.notes/u0a142 for activity {com.example.notes/.Main}'),
    entry('own', { pid: 100, uid: 10142 }),
    entry('elsewhere'),
  )
  await page.goto(at(bench.server.url, 'app=com.example.notes&query=elsewhere'))
  await expect(page.getByText('No line matches')).toBeVisible()
  await button(page, 'Search all apps').click()
  await expect(messages(page)).toHaveText(['elsewhere'])
  await expect(page.getByText('No line matches')).toBeHidden()
})

test('a key may have capitals, or a full-width colon', async ({ page, bench }) => {
  bench.log(entry('loud', { level: 'W' }), entry('net', { tag: 'Net' }))
  await bench.open()
  await filterBox(page).fill('Level:warn')
  await expect(messages(page)).toHaveText(['loud'])
  await filterBox(page).fill('tag：Net')
  await expect(messages(page)).toHaveText(['net'])
})

test('a damaged queries.json is reported, left as it is, and read again once mended', async ({ page, bench }) => {
  const file = join(bench.deck.dataDir, 'queries.json')
  const damaged = '{"version":1,"saved":["tag:kept"'
  mkdirSync(bench.deck.dataDir, { recursive: true })
  writeFileSync(file, damaged)
  await bench.open()
  await filterBox(page).fill('tag:new')
  await filterBox(page).press('Enter')
  await button(page, 'Saved and recent queries cannot be read').click()
  await expect(page.getByRole('menu')).toContainText('queries.json cannot be read, and is left as it is')
  await page.keyboard.press('Escape')
  await button(page, 'Save this query').click()
  await expect(page.locator('.toast')).toContainText('queries.json cannot be read')
  expect(readFileSync(file, 'utf8')).toBe(damaged)

  writeFileSync(file, `${damaged}],"recent":[]}`)
  await button(page, 'Saved and recent queries cannot be read').click()
  await expect(page.getByRole('menuitem')).toHaveText(['tag:kept'])
})
