import { entry } from '../support/entries.ts'
import { at, button, expect, expectAccessible, expectAccessibleDialog, tab, test } from './fixtures.ts'

const NOTES = 'com.example.notes'
/** What the frame itself needs. */
const SPARED = /^(devices\.watch|saved\.all)$/
const BROKEN = { message: 'The disk is on fire.', code: -32603, data: { code: 'INTERNAL' } }

/** Fails the page's calls, over HTTP and over the socket, for as long as `isBroken` is set. */
async function breakCalls(page) {
  const backend = { isBroken: true }
  await page.route('**/trpc/*', (route) => (backend.isBroken ? route.abort() : route.continue()))
  await page.routeWebSocket(/trpc/, (socket) => {
    const server = socket.connectToServer()
    socket.onMessage((message) => {
      for (const call of [JSON.parse(message)].flat()) {
        const fails = backend.isBroken && call.params && !SPARED.test(call.params.path)
        if (fails) socket.send(JSON.stringify({ id: call.id, error: BROKEN }))
        else server.send(JSON.stringify(call))
      }
    })
  })
  return backend
}

test('every tab says that its calls have failed and why, and recovers', async ({ page, bench }) => {
  const backend = await breakCalls(page)
  const panel = page.locator('.tab-panel:visible')
  bench.log(entry('a line'))
  await page.goto(at(bench.server.url, `app=${NOTES}`))
  await expect(page.getByRole('region', { name: 'Timeline' })).toContainText('on fire. It keeps trying.')
  for (const [name, subject, content, next = 'Try again'] of [
    ['Logcat', 'The log', 'No line matches', 'It keeps trying.'],
    ['Crashes', 'The crash history', 'No crash of'],
    ['Profiler', 'The samples', 'In view'],
    ['Shell', 'The terminals', 'Terminal 1'],
    ['Screen', 'The screen', '540×1200', 'It keeps trying.'],
    ['Apps', 'The apps', 'com.example.weather'],
    ['Files', 'This folder', 'Documents'],
    ['Frida', 'The sessions', 'No sessions'],
    ['Health', 'The reports', 'Not checked'],
    ['Activity', 'The ledger', 'Nothing has been done yet'],
  ]) {
    await test.step(name, async () => {
      backend.isBroken = true
      await tab(page, name)
      const failure = panel.getByRole('status').filter({ hasText: `${subject} could not be` })
      await expect(failure).toContainText(new RegExp(`(on fire|No answer came from DroidDeck)\\..*${next}`))
      if (name === 'Apps') await expectAccessible(page)
      backend.isBroken = false
      // Health also polls, and may take its button away first, so the page looks for it and presses it in one step.
      await failure.getByRole('button').evaluateAll(([retry]) => retry?.click())
      await expect(panel).toContainText(content)
    })
  }
  await expect(page.getByRole('application', { name: /^Time axis/ })).toBeVisible()
})

test('a stopped app, a missing folder, and a link to what is gone each offer a way on', async ({ page, bench }) => {
  const stop = () => bench.server.api.launches.app.mutate({ operation: 'stop', package: NOTES })
  await page.goto(at(bench.server.url, `tab=profiler&app=${NOTES}&path=/nowhere&file=closed`))
  await button(page, 'Launch').click()
  await expect(page.getByText(/^com\.example\.notes \(\d+\)/)).toBeVisible()

  await stop()
  await button(page, 'Baselines').click()
  await button(page, 'Save a baseline').click()
  await page.getByLabel('Name').fill('typed first')
  await button(page, 'Save').click()
  await expect(page.getByRole('alert')).toContainText('is not running. Launch it, and save again.')
  await expectAccessibleDialog(page)
  await button(page, 'Launch').click()
  await expect(page.getByRole('alert')).toHaveCount(0)
  await button(page, 'Save').click()
  await expect(page.getByRole('list', { name: 'Baselines' })).toContainText('typed first')

  await stop()
  await button(page, 'Compare').click()
  await button(page, 'Launch').click()
  await expect(page.getByText('then press Compare')).toBeVisible()
  await button(page, 'Delete').click()
  await expectAccessibleDialog(page)
  await button(page, 'Cancel').click()

  await tab(page, 'Files')
  await button(page, 'Go to /sdcard').click()
  await expect(page.getByRole('rowheader', { name: 'Documents' })).toBeVisible()
  await tab(page, 'Crashes')
  await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('main').getByText('Open a saved file').filter({ visible: true }).press('Enter'),
  ])
  await button(page, 'Back to the device').click()
  await page.goto(at(bench.server.url, 'tab=crashes&issue=0123abcd'))
  await button(page, 'Back to the issues').click()
  await expect(page.getByRole('tabpanel').getByRole('heading')).toHaveText(['No crash has been seen'])
  await page.goto(at(bench.server.url, 'tab=profiler&app=com.example.absent'))
  await button(page, 'Launch').click()
  await expect(page.getByText('com.example.absent is not installed. Install it on the Apps tab')).toBeVisible()
})
