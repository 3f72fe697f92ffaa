import { button, expect, openShell, screen, test } from './fixtures.ts'

test('several terminals each keep their own screen, and say when their shell ends', async ({ page, bench }) => {
  await bench.open()
  await openShell(page)
  await page.keyboard.type('echo first\n')
  await expect(screen(page)).toContainText(/first.*first/)
  await button(page, 'New terminal').click()
  await expect(screen(page)).not.toContainText('first')
  await expect(screen(page)).toContainText('$')
  await page.keyboard.type('exit 3\n')
  await expect(page.getByText('The shell exited with code 3.')).toBeVisible()
  await button(page, 'Close terminal 2').click()
  await expect(screen(page)).toContainText('first')
  await button(page, 'Close terminal 1').click()
  await expect(page.getByText('No terminal is open')).toBeVisible()
})

test('a reload finds the same shell, and search reaches its scrollback @rig', async ({ page, rig }) => {
  await rig.open()
  await openShell(page)
  await page.keyboard.type('kept=yes; seq -f row%g. 500\n')
  await expect(screen(page)).toContainText('row500.')
  await page.reload()
  await expect(screen(page)).toContainText('row500.')
  await page.keyboard.type('echo "<$kept>"\n')
  await expect(screen(page)).toContainText('<yes>')
  await page.keyboard.press('ControlOrMeta+f')
  await page.keyboard.type('row7.')
  await expect(page.getByText('1 of 1')).toBeVisible()
  await expect(screen(page)).toContainText('row7.')
})

test("the device learns the window's size, and takes pasted and composed CJK @rig", async ({ page, rig }) => {
  await rig.open()
  await openShell(page)
  const rowsOnDevice = async (label) => {
    await page.keyboard.type(`clear; true; echo "${label}=$LINES."\n`)
    await expect(screen(page)).toContainText(`${label}=${await screen(page).locator('> div').count()}.`, {
      timeout: 1000,
    })
  }
  await expect(() => rowsOnDevice('tall')).toPass()
  const tall = await screen(page).locator('> div').count()
  await page.setViewportSize({ width: 900, height: 500 })
  await expect.poll(() => screen(page).locator('> div').count()).toBeLessThan(tall)
  await expect(() => rowsOnDevice('short')).toPass()

  await page.evaluate(() => navigator.clipboard.writeText('echo -n 中'))
  await page.keyboard.press('ControlOrMeta+v')
  await expect(screen(page)).toContainText('echo -n 中')
  await page.keyboard.insertText('文')
  await page.keyboard.type(' | xxd -p; echo 日本語$?\n')
  await expect(screen(page)).toContainText(/e4b8ade69687.*日本語0/)
})

test('yes can be interrupted, also after running unwatched @rig', async ({ page, rig }) => {
  await rig.open()
  await openShell(page)
  await page.keyboard.type('yes\n')
  await expect(screen(page)).toContainText('y'.repeat(30))
  await page.reload()
  await expect(screen(page)).toContainText('y'.repeat(30))
  await page.keyboard.press('Control+c')
  await expect(screen(page)).toContainText('$')
  await page.keyboard.type('echo "status $?"\n')
  await expect(screen(page)).toContainText('status 130')
})
