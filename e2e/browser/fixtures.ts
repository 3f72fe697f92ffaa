import { SimulatedDevice, Simulator } from '@droiddeck/simulator'
import { test as base, expect, type Page } from '@playwright/test'
import { DroidDeck } from '../support/droiddeck.ts'
import { RIG_ADB_PORT, RigDevice } from '../support/rig-device.ts'

export { expect }

export const quietPhone = (serial: string, state = 'device') => ({
  serial,
  state,
  device: new SimulatedDevice({
    scripted: false,
    properties: { 'ro.serialno': serial, 'ro.product.model': 'Test Phone', 'persist.sys.timezone': 'UTC' },
  }),
})

export const test = base.extend({
  /** Any error in the page fails the test. */
  page: async ({ page }, use) => {
    const errors: Error[] = []
    page.on('pageerror', (error) => errors.push(error))
    await use(page)
    expect(errors).toEqual([])
  },

  /** DroidDeck with one quiet phone on a simulated adb server. */
  bench: async ({ page }, use) => {
    const phone = quietPhone('phone')
    const adb = await Simulator.start([phone])
    await using deck = await DroidDeck.create({ adbPort: adb.address.port })
    const server = await deck.serve()
    const log = (...entries) => {
      for (const fields of entries) phone.device.log(fields)
    }
    await use({ adb, deck, server, phone, log, open: () => page.goto(server.url) })
    await adb.close()
  },

  /** DroidDeck with one real adbd. */
  rig: async ({ page }, use) => {
    await using device = await RigDevice.start()
    await using deck = await DroidDeck.create({ adbPort: RIG_ADB_PORT })
    const open = async () => page.goto((await deck.serve()).url)
    await use({ device, open })
  },
})

export const filterBox = (page: Page) => page.getByRole('combobox', { name: 'Filter logs' })
export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true })
export const messages = (page: Page) => page.locator('.log-row .message')
export const rowWith = (page: Page, text: string | RegExp) => page.getByRole('row').filter({ hasText: text })
export const screen = (page: Page) => page.locator('.xterm-rows')
export const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText())

export async function openShell(page: Page) {
  await page.getByRole('tab', { name: 'Shell' }).click()
  await expect(screen(page)).toContainText('$')
}
