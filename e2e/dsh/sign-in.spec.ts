import { once } from 'node:events'
import { button } from '../browser/fixtures.ts'
import { openTab, rpc } from './conversation.ts'
import { expect, test } from './fixtures.ts'

test("nothing reaches a device before the sign-in, which takes one link from DSH's terminal and lasts", async ({
  page,
  lab,
}) => {
  const dsh = lab.dsh({ profile: 'web' })
  const url = await dsh.serve()
  const touch = { command: 'touch /sdcard/by-stranger' }
  expect((await rpc(url, '/droiddeck/adb_shell', touch)).status).toBe(401)
  expect((await rpc(url, '/droiddeck/trpc/devices.list', {})).status).toBe(401)
  await once(new WebSocket(`${url.replace('http', 'ws')}/droiddeck/trpc`), 'error')
  expect(lab.device.storage.find('/sdcard/by-stranger')).toBeUndefined()

  const panel = await openTab(page, dsh, url)
  await expect(panel.getByRole('heading', { name: 'Sign in to use your devices' })).toBeVisible()
  const link = dsh.signInLink
  const own = await page.context().newPage()
  await own.goto(link)
  await expect(button(panel, /Test Phone/)).toBeVisible()
  expect(await page.context().cookies()).toEqual([])

  // Under another host name the browser has other storage, as another browser would.
  await own.goto(`${url.replace('127.0.0.1', 'localhost')}/droiddeck/`)
  await own.getByLabel('Sign-in link').fill(link)
  await button(own, 'Sign in').click()
  await expect(own.getByRole('alert')).toContainText('A link works once')
  await own.getByLabel('Sign-in link').fill(dsh.signInLink)
  await button(own, 'Sign in').click()
  await expect(button(own, /Test Phone/)).toBeVisible()

  await dsh.stop()
  await dsh.serve(Number(new URL(url).port))
  await own.reload()
  await expect(button(own, /Test Phone/)).toBeVisible()
})
