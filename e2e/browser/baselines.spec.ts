import { at, button, expect, rowWith, test } from './fixtures.ts'

const NOTES = 'com.example.notes'

test("a baseline's comparison goes when the baseline is deleted", async ({ page, bench }) => {
  const { api, url } = bench.server
  await bench.phone.device.packages.ready()
  await api.launches.app.mutate({ operation: 'launch', package: NOTES })
  await api.profiler.baseline.mutate({ command: 'save', package: NOTES })
  await page.goto(at(url, `tab=profiler&view=baselines&app=${NOTES}`))
  await button(page, 'Compare').click()
  await expect(rowWith(page, /^PSS/)).toBeVisible()
  await button(page, 'Delete').click()
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click()
  await expect(button(page, 'Compare')).toHaveCount(0)
  await expect(rowWith(page, /^PSS/)).toHaveCount(0)
})
