import { gzipSync } from 'node:zlib'
import { entry } from '../support/entries.ts'
import { button, expect, messages, rowWith, tab, test } from './fixtures.ts'

test.use({ locale: 'zh-CN' })

test('the first page fetches at most 250 KB of gzipped script, and the first error is in Chinese', async ({
  page,
  bench,
}) => {
  const scripts: Promise<Buffer>[] = []
  page.on('response', (response) => response.request().resourceType() === 'script' && scripts.push(response.body()))
  bench.log(entry('first'))
  await bench.open()
  await expect(messages(page)).toHaveText(['first'])
  await expect(page.getByRole('application', { name: /^时间线/ })).toBeVisible()
  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0)
  // React alone is more than this, so a smaller sum has missed something.
  expect(bytes).toBeGreaterThan(60_000)
  expect(bytes).toBeLessThanOrEqual(250_000)

  await tab(page, '文件')
  await page.getByLabel('文件夹', { exact: true }).fill('/nowhere')
  await page.keyboard.press('Enter')
  await expect(page.getByText('/nowhere 不在设备上。')).toBeVisible()
})

test("an agent's request, the ledger and a patrol read in Chinese, and the agent's own words stay", async ({
  page,
  bench,
}) => {
  const command = 'rm /sdcard/a. Nothing ran.'
  await bench.open()
  await tab(page, '操作记录')
  const call = bench.deck.call('adb_shell', { command }, '--as-agent')
  const request = page.getByRole('article')
  await expect(request.getByRole('heading')).toHaveText(`运行：${command}`)
  await expect(request.getByRole('definition')).toHaveText([
    `智能体（${bench.deck.home}）`,
    /Test Phone/,
    command,
    '未知。shell 命令可以更改或删除 shell 用户有权操作的任何内容。',
  ])
  await button(page, '拒绝').click()
  expect(await call).toMatchObject({ error: { message: 'The person denied this call. Nothing ran.' } })
  await expect(rowWith(page, `运行：${command}`)).toContainText('用户拒绝了此调用。未执行任何操作。')
  await bench.server.api.activity.ledger.mutate({ command: 'record', note: 'Launch tests', serial: 'phone' })
  await expect(rowWith(page, '用户（面板）')).toContainText('Launch tests')

  bench.phone.device.properties['sys.boot_completed'] = '0'
  await tab(page, '健康')
  await button(page, '立即巡检').click()
  await expect(page.getByRole('list', { name: '问题' })).toContainText('Android 尚未完成开机。')
  await expect(page.getByText('已跳过。性能：未指定应用。')).toBeVisible()
})
