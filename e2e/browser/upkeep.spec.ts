import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { javaCrash, thrown } from '../../packages/core/test/crashes.ts'
import {
  at,
  button,
  drop,
  expect,
  expectAccessible,
  expectAccessibleDialog,
  messages,
  rowWith,
  test,
} from './fixtures.ts'

const listed = (page) => page.getByRole('list', { name: 'Issues' }).getByRole('button')
const options = (page) => page.getByRole('listbox', { name: 'Issues' }).getByRole('option')
const crashIn = (method, pid) => javaCrash(pid, { text: thrown(method) })

test('issues are selected and deleted by keyboard, and one that comes during the question stays', async ({
  page,
  bench,
}) => {
  await page.goto(at(bench.server.url, 'tab=crashes'))
  bench.log(crashIn('a', 71), crashIn('a', 72), crashIn('b', 73))
  await expect(listed(page)).toHaveCount(2)
  await button(page, 'Select issues to delete').press('Enter')
  await expect(options(page).first()).toBeFocused()
  await page.keyboard.press('ControlOrMeta+a')
  await expectAccessible(page, '.split-list')
  await page.keyboard.press('Delete')
  await expect(page.getByRole('dialog')).toContainText(/Delete 2 issues\?3 crashes/)
  await expect(button(page, 'Cancel')).toBeFocused()
  bench.log(crashIn('late', 74))
  await expect(page.locator('.issues .where')).toHaveCount(3)
  await page.keyboard.press('Tab')
  await page.keyboard.press('Enter')
  await expect(listed(page)).toHaveText([/Editor\.late/])
})

test('a double click asks once, and an issue that a search hides is not deleted', async ({ page, bench }) => {
  await page.goto(at(bench.server.url, 'tab=crashes'))
  bench.log(crashIn('kept', 71), crashIn('doomed', 72))
  await button(page, 'Select issues to delete').click()
  await expect(options(page)).toHaveCount(2)
  await page.getByLabel('Select all').dblclick()
  await expect(page.getByText('2 selected')).toBeVisible()
  await page.getByLabel('Search issues').fill('doomed')
  await expect(options(page)).toHaveCount(1)
  await button(page, 'Delete…').dblclick()
  await expect(page.getByRole('dialog')).toContainText('Delete 1 issue?')
  await button(page, 'Delete').dblclick()
  await expect(page.getByText('No issue matches')).toBeVisible()
  await page.getByLabel('Search issues').fill('')
  await expect(listed(page)).toHaveText([/Editor\.kept/])
})

test("the disk use lists each device's log and the crashes, against their limits", async ({ page, bench }) => {
  await page.goto(at(bench.server.url, 'tab=crashes'))
  bench.log(javaCrash(77))
  await expect(listed(page)).toHaveCount(1)
  await button(page, 'Disk use').click()
  await expect(rowWith(page, 'Kept for 7 days')).toContainText(/4(\.0)? GB$/)
  await expect(rowWith(page, 'Test Phone · phone')).toContainText(/\d K?B$/)
  await expect(rowWith(page, '1 crash')).toContainText(/KBNone$/)
  await expectAccessibleDialog(page)
})

test("a dropped recording opens as one log, and several devices' are refused by name", async ({ page, bench }) => {
  const night = join(bench.deck.home, 'night')
  for (const device of ['a', 'b']) {
    mkdirSync(join(night, device), { recursive: true })
    for (const number of [1, 2]) {
      const line = `2026-03-01 10:00:0${number}.000 +0000    42    42 I Test    : ${device} ${number}\n`
      writeFileSync(join(night, device, `20260301T100000Z-0000${number}.log.gz`), gzipSync(line))
    }
  }
  await bench.open()
  await expect(page.getByRole('combobox', { name: 'Filter logs' })).toBeVisible()
  await drop(page, [night])
  await expect(page.getByText('Drop one of the folders: night/a, night/b.')).toBeVisible()
  await drop(page, [join(night, 'b')])
  await expect(messages(page)).toHaveText(['b 1', 'b 2'])
})
