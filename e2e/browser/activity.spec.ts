import { FridaWorld, NODE_STAND_IN } from '../frida/stand-in/world.ts'
import { DroidDeck } from '../support/droiddeck.ts'
import { at, button, expect, expectAccessible, rowWith, tab, test } from './fixtures.ts'

const NOTES = 'com.example.notes'

test('a long command takes a few lines of Activity, and opens in full', async ({ page, bench }) => {
  await bench.deck.call('adb_shell', { command: 'touch /sdcard/earlier' })
  await bench.deck.call('adb_shell', { command: `touch ${'/sdcard/long\n'.repeat(250)}/sdcard/last` })
  await page.goto(at(bench.server.url, 'tab=activity'))
  await expect(rowWith(page, '/sdcard/earlier')).toBeInViewport()
  await expect(rowWith(page, '/sdcard/long')).not.toContainText('/sdcard/last')
  await expectAccessible(page)
  await button(page, 'Whole text').click()
  await expect(rowWith(page, '/sdcard/long')).toContainText('/sdcard/last')
  await button(page, 'Whole text').click()
  await expect(rowWith(page, '/sdcard/earlier')).toBeInViewport()
})

test("an agent's job is listed in Activity, where a person stops it", async ({ page, bench }) => {
  bench.phone.device.startProcess({ pid: 700, uid: 10142, name: NOTES })
  await page.goto(at(bench.server.url, 'tab=activity'))
  const { id } = await bench.deck.call('adb_perf_record', { operation: 'start', package: NOTES }, '--as-agent')
  const jobs = page.getByRole('region', { name: 'Running jobs' })
  await expect(jobs).toContainText(`Record ${NOTES} until it is stopped`)
  await expectAccessible(page)
  await jobs.getByRole('button', { name: 'Stop' }).click()
  await expect(jobs).toBeHidden()
  const { problems } = await bench.deck.call('adb_perf_record', { operation: 'stop', id }, '--as-agent')
  expect(problems).toEqual(['A person stopped it.'])
})

test("Frida's operations are in Activity while the demo device is chosen", async ({ page }) => {
  await using world = await FridaWorld.start()
  await using deck = await DroidDeck.create({
    settings: { frida: { modulePath: NODE_STAND_IN, capabilityProfile: 'templates', targetAllowlist: [NOTES] } },
  })
  Object.assign(deck.env, world.env)
  world.phone.launch(NOTES)
  await page.goto(at((await deck.serve()).url, 'tab=frida'))
  await rowWith(page, NOTES).getByRole('button', { name: 'Attach' }).click()
  await expect(page.getByRole('combobox', { name: 'Script' })).toBeVisible()
  await tab(page, 'Activity')
  await expect(rowWith(page, `Attach Frida to ${NOTES}`)).toContainText('Done')
})

test("a pull asks for itself under a tap's grant, and offers no grant", async ({ page, bench }) => {
  await bench.open()
  await expect(page.getByRole('button', { name: /Test Phone/ })).toBeVisible()
  const tap = bench.deck.call('adb_input', { action: 'tap', x: 1, y: 1 }, '--as-agent')
  await button(page, 'Allow for 15 minutes').click()
  await tap
  const pull = bench.deck.call('adb_file', { operation: 'pull', devicePath: '/sdcard/Documents' }, '--as-agent')
  await expect(button(page, 'Allow once')).toBeEnabled()
  await expect(page.getByRole('article', { name: 'Approval request' })).not.toContainText('15 minutes')
  await button(page, 'Deny').click()
  expect(JSON.stringify(await pull)).toContain('APPROVAL_DENIED')
})
