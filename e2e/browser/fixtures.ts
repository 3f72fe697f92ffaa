import { AxeBuilder } from '@axe-core/playwright'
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
    await use({ device, deck, open })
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

/** A server's URL, with a place in the panel. */
export const at = (url: string, search: string) => url.replace('#', `?${search}#`)

export const tab = (page: Page, name: string) => page.getByRole('tab', { name }).click()

export async function runCommand(page: Page, words: string) {
  await page.keyboard.press('ControlOrMeta+k')
  await expect(page.getByRole('dialog').getByRole('combobox')).toBeFocused()
  await page.keyboard.type(`${words}\n`)
}

/** Drags real files or folders from this machine onto the middle of the page. */
export async function drop(page: Page, files: string[]) {
  const session = await page.context().newCDPSession(page)
  const data = { items: [], files, dragOperationsMask: 1 }
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
    await session.send('Input.dispatchDragEvent', { type, x: 700, y: 600, data })
  }
}

async function seriousFaults(axe: AxeBuilder) {
  // React Aria's announcement of a busy button stays for some seconds after the button has gone.
  const { violations } = await axe.exclude('[data-live-announcer]').setLegacyMode().analyze()
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical')
  return serious.map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`)
}

/** In both themes, which differ in their colours alone. */
export async function expectAccessible(page: Page, part = 'html') {
  const inTheme = async (colorScheme: 'light' | 'dark') => {
    await page.emulateMedia({ colorScheme })
    await expect(page.locator('html')).toHaveCSS('color-scheme', colorScheme)
    // Sending axe to the page takes longer than a small scan, so it is sent once.
    const hasAxe = await page.evaluate(() => 'axe' in window)
    return new AxeBuilder({ page, axeSource: hasAxe ? ';' : undefined }).include(part)
  }
  expect(await seriousFaults((await inTheme('dark')).withRules('color-contrast'))).toEqual([])
  expect(await seriousFaults(await inTheme('light'))).toEqual([])
}

/** It leaves out the page behind, which takes most of a scan's time. */
export async function expectAccessibleDialog(page: Page) {
  await expect(page.getByRole('dialog')).toBeVisible()
  await expectAccessible(page, '.modal')
}
