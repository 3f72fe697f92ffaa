import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { button, expect, runCommand, test } from './fixtures.ts'

test('Connect and Pair name a refused field by its label, in plain words', async ({ page, bench }) => {
  const expectRefusal = async (values: Record<string, string>, message: string | RegExp) => {
    for (const [label, value] of Object.entries(values)) await page.getByLabel(label).fill(value)
    await page.keyboard.press('Enter')
    await expect(page.getByRole('dialog').getByRole('alert')).toHaveText(message)
  }
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  await runCommand(page, 'connect wifi')
  await expectRefusal({ Address: ' ' }, 'Address: fill this in.')
  await expectRefusal({ Address: 'x'.repeat(301) }, 'Address: use at most 300 characters.')
  await expectRefusal({ Address: 'a b' }, /^Address: "a b" is not an address/)
  await button(page, 'Cancel').click()

  await runCommand(page, 'pair wifi')
  await expectRefusal({ Address: '127.0.0.1', 'Pairing code': '123456' }, /^Address: add the port/)
  await expectRefusal(
    { Address: `127.0.0.1:${bench.adb.address.port}`, 'Pairing code': '12' },
    'Pairing code: expected the six digits that the device shows.',
  )
})

test("an empty field is refused in the panel's language, whatever the browser's", async ({ page, bench }) => {
  await bench.open()
  await expect(button(page, /Test Phone/)).toBeVisible()
  await runCommand(page, '简体中文')
  await expect(page.getByRole('tab', { name: '文件' })).toBeVisible()
  await runCommand(page, 'connect wifi')
  await page.getByRole('dialog').locator('[type=submit]').click()
  await expect(page.locator('.field-error')).toHaveText('地址：请填写此项。')
})

test('a long error uses the width of a narrow window', async ({ page, bench }) => {
  await page.setViewportSize({ width: 360, height: 740 })
  await bench.open()
  const path = join(bench.deck.home, 'junk.bin')
  writeFileSync(path, Buffer.of(0, 1, 2))
  await page.locator('[type=file]').first().setInputFiles(path)
  expect((await page.locator('.toast').boundingBox()).width).toBeGreaterThan(300)
})
