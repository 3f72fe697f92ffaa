import { button } from '../browser/fixtures.ts'

export const rpc = (url, path, payload, headers = {}) =>
  fetch(`${url}${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', ...headers },
    body: JSON.stringify({ type: 'client-request', rpcId: '1', method: path.split('/').at(-1), payload }),
  })

/** Opens a conversation, whose first message makes the tabs appear. The model has yet to answer it. */
export async function openTab(page, dsh, url) {
  await rpc(url, '/api/workspace.create', { path: dsh.workspace })
  await page.goto(url)
  await button(page, 'Continue').click()
  await page.locator('textarea').fill('Work on the phone.')
  await page.keyboard.press('Enter')
  await page.getByRole('tab', { name: 'Devices' }).click()
  return page.frameLocator('iframe[title=DroidDeck]')
}

/** Starts DSH, signs in, and opens the tab. */
export async function converse(page, dsh) {
  const url = await dsh.serve()
  await page.goto(dsh.signInLink)
  const token = await (await page.waitForFunction(() => localStorage.getItem('droiddeck.token'))).jsonValue()
  return { url, token, panel: await openTab(page, dsh, url) }
}
