import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import {
  button,
  drop,
  expect,
  expectAccessible,
  expectAccessibleDialog,
  rowWith,
  runCommand,
  tab,
  test,
} from './fixtures.ts'

const NOTES = 'com.example.notes'

test('an app is found, launched, given a permission, stopped, cleared and uninstalled', async ({ page, bench }) => {
  const app = () => bench.phone.device.packages.installed.get(NOTES)
  await bench.open()
  await tab(page, 'Apps')
  await expect(page.getByRole('rowheader')).toHaveText([NOTES, 'com.example.weather'])
  await page.getByLabel('Search apps').fill('ES')
  await rowWith(page, NOTES).click()
  await button(page, 'Launch').click()
  await expect(page.getByText('Started in 412 ms.')).toBeVisible()
  await expect(page.getByText(/com\.example\.notes \(\d+\)/)).toBeVisible()
  await page.getByLabel('CAMERA').check()
  await expect.poll(() => [...app().granted]).toEqual(['android.permission.CAMERA'])
  await expectAccessible(page)

  await page.getByLabel('Show', { exact: true }).selectOption('Processes')
  await expect(page.getByRole('rowheader')).toHaveText([NOTES])
  await page.getByLabel('Show', { exact: true }).selectOption('Apps')
  await button(page, 'Stop').click()
  await expect(page.getByRole('definition').nth(1)).toHaveText('No')
  bench.phone.device.startProcess({ pid: 4321, uid: app().uid, name: NOTES })
  await expect(page.getByRole('definition').nth(1)).toHaveText(`${NOTES} (4321)`)

  await button(page, 'Clear data…').click()
  await expect(page.getByRole('dialog')).toContainText('databases and files on Test Phone are erased')
  await expectAccessibleDialog(page)
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toHaveCount(0)
  expect(app().hasData).toBe(true)
  await button(page, 'Clear data…').click()
  await button(page, 'Clear data').click()
  await expect.poll(() => app().hasData).toBe(false)
  await button(page, 'Uninstall…').click()
  await expectAccessibleDialog(page)
  await button(page, 'Uninstall').click()
  await expect(page.getByText('not installed for the current user')).toBeVisible()
  expect(app()).toBeUndefined()
})

test('a dropped release build installs, and its rollback is refused until losing its data is allowed', async ({
  page,
  bench,
}) => {
  const app = () => bench.phone.device.packages.installed.get(NOTES)
  const file = (name, content) => {
    writeFileSync(join(bench.deck.home, name), content)
    return join(bench.deck.home, name)
  }
  await bench.open()
  await tab(page, 'Apps')
  await expect(rowWith(page, NOTES)).toBeVisible()
  await drop(page, [file('notes.txt', 'text')])
  await expect(page.getByRole('alert')).toContainText(/^notes\.txt is not an APK/)

  const release = { package: NOTES, versionCode: 500, debuggable: false }
  await drop(page, [
    file('base.apk', await makeApk(release)),
    file('en.apk', await makeApk({ ...release, split: 'config.en' })),
  ])
  await expect(page.getByText(`Installed ${NOTES} 500.0 (500).`)).toBeVisible()
  await rowWith(page, '2.4.0 (412)').getByRole('button', { name: 'Mark as good' }).click()
  await expect(page.getByText('newest earlier build marked good')).toBeVisible()

  await tab(page, 'Files')
  await runCommand(page, 'roll')
  await button(page, 'Roll back').click()
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/debuggable.*untouched/)
  expect(app()).toMatchObject({ versionCode: 500, hasData: true, splits: ['base', 'config.en'] })
  await expectAccessibleDialog(page)
  await page.getByLabel('uninstall the app first').check()
  await button(page, 'Roll back').click()
  await expect(rowWith(page, '2.4.0 (412)')).toContainText('Restored')
  expect(app()).toMatchObject({ versionCode: 412, hasData: false })
})
