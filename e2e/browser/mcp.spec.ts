import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'
import { entry } from '../support/entries.ts'
import { McpAgent } from '../support/mcp.ts'
import { button, clipboard, expect, rowWith, test } from './fixtures.ts'

for (const isJoining of [true, false]) {
  test(`an MCP agent asks in the open panel of ${isJoining ? 'the DroidDeck it joined' : 'its own core'}`, async ({
    page,
    bench,
  }) => {
    if (!isJoining) await bench.server.stop()
    await using agent = await new McpAgent({ elicitation: { form: {} } }).connect(bench.deck)
    agent.client.setRequestHandler(ElicitRequestSchema, () => ({ action: 'decline' }))
    await agent.call('adb_devices')
    await page.goto(isJoining ? bench.server.url : /http\S+/.exec(agent.stderr)[0])
    await expect(page.getByRole('button', { name: /Test Phone/ })).toBeVisible()

    const call = agent.call('adb_shell', { command: 'touch /sdcard/mark' })
    await expect(page.getByRole('article', { name: 'Approval request' })).toContainText('agent (Test Client, over MCP)')
    await button(page, 'Allow once').click()
    expect(await call).not.toContain('Error')
    expect(bench.phone.device.storage.find('/sdcard/mark')).toBeDefined()
    await expect(page.getByRole('complementary', { name: 'latest operations' })).toContainText('touch /sdcard/mark')

    const stranded = agent.call('adb_shell', { command: 'touch /sdcard/second' })
    await expect(page.getByRole('article', { name: 'Approval request' })).toBeVisible()
    await page.close()
    expect(await stranded).toMatch(/^Error: APPROVAL_DENIED: The person denied/)
  })
}

test('outside DSH, selected lines are copied as Markdown for any agent', async ({ page, bench }) => {
  bench.log(entry('worth a question'))
  await bench.open()
  await rowWith(page, 'worth a question').locator('.message').click()
  await button(page, 'Copy as Markdown').click()
  await expect
    .poll(() => clipboard(page))
    .toMatch(/^Log lines from the device `phone`.*\n\n```text\n.*worth a question\n```\n$/)
})
