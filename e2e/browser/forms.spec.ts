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
