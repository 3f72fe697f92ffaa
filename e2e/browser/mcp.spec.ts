import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js'

import { McpAgent } from '../support/mcp.ts'
import { button, expect, test } from './fixtures.ts'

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

test('an agent that has joined a DroidDeck stays there when the panel of its own is opened', async ({
  page,
  bench,
}) => {
  await bench.server.stop()
  await using agent = await new McpAgent().connect(bench.deck)
  await expect.poll(() => agent.stderr).toContain('http')
  await bench.deck.serve()
  const cursor = /cursor (\S+)/.exec(await agent.call('adb_logcat'))[1]
  await page.goto(/http\S+/.exec(agent.stderr)[0])
  await expect(page.getByRole('button', { name: /Test Phone/ })).toBeVisible()
  expect(await agent.call('adb_logcat', { cursor })).not.toContain('CURSOR_EXPIRED')
})
