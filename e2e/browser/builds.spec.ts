import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { makeApk } from '@droiddeck/simulator'
import { at, button, drop, expect, rowWith, tab, test } from './fixtures.ts'

const APP = 'com.example.app'

async function apk({ deck }, versionCode) {
  const path = join(deck.home, `app-${versionCode}.apk`)
  writeFileSync(path, await makeApk({ package: APP, versionCode }))
  return path
}

async function openApps(page, bench) {
  await page.goto(at(bench.server.url, 'tab=apps'))
  await expect(rowWith(page, 'com.example.notes')).toBeVisible()
}

const installed = (page, version) => page.getByText(`Installed ${APP} ${version}.0 (${version}).`)

async function install(page, bench, version) {
  await drop(page, [await apk(bench, version)])
  await expect(installed(page, version)).toBeVisible()
}

test('a rollback ends at the build that its dialog named, though another caller rolled back first', async ({
  page,
  bench,
}) => {
  await openApps(page, bench)
  for (const version of [1, 2, 3]) await install(page, bench, version)
  await expect(page.getByText('To 2.0 (2)')).toBeVisible()
  await button(page, 'Roll back…').click()
  await expect(page.getByRole('dialog')).toContainText('This installs 2.0 (2)')
  await bench.deck.run('call', 'adb_operation_ledger', 'command=rollback', `package=${APP}`)
  await button(page, 'Roll back').click()
  await expect(page.getByText(/was at 2\.0 \(2\).* already/)).toBeVisible()
  expect(bench.phone.device.packages.installed.get(APP).versionCode).toBe(2)
  await expect(installed(page, 3)).toBeHidden()
})

test('"Roll back…" in Activity opens its dialog when Apps was left on Processes', async ({ page, bench }) => {
  await openApps(page, bench)
  for (const version of [1, 2]) await install(page, bench, version)
  await page.getByLabel('Show', { exact: true }).selectOption('Processes')
  await tab(page, 'Activity')
  await button(page, 'Roll back…').click()
  await expect(page.getByRole('dialog')).toContainText('This installs 1.0 (1)')
})

test('a failed install stays in view after the next, and a success goes with its app', async ({ page, bench }) => {
  await openApps(page, bench)
  writeFileSync(join(bench.deck.home, 'broken.apk'), 'text')
  await drop(page, [join(bench.deck.home, 'broken.apk')])
  await install(page, bench, 2)
  await expect(page.getByRole('alert')).toContainText('broken.apk is not an APK')
  await button(page, 'Uninstall…').click()
  await button(page, 'Uninstall').click()
  await expect(page.getByText('not installed for the current user')).toBeVisible()
  await expect(installed(page, 2)).toBeHidden()
  await install(page, bench, 2)
  await expect(rowWith(page, '2.0 (2)')).toContainText('On the device')
  await expect(installed(page, 2)).toBeVisible()
})

test('an older build is offered again as a downgrade', async ({ page, bench }) => {
  await openApps(page, bench)
  await install(page, bench, 2)
  await drop(page, [await apk(bench, 1)])
  await button(page, 'Try as a downgrade').click()
  await expect(installed(page, 1)).toBeVisible()
})
