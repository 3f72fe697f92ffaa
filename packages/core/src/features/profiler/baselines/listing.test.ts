import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { startWithPhone, temporaryFolder } from '../../../../test/core.ts'

test("the demo device's baselines and real devices' are listed apart", async () => {
  const baselineDir = temporaryFolder()
  const baselines = [
    { id: 'demo', device: 'demo', snapshot: { device: { simulated: true } } },
    { id: 'real', device: 'phone', snapshot: { device: { simulated: false } } },
    { id: 'dsh-adb', device: 'default', snapshot: {} },
  ].map((baseline) => ({ ...baseline, label: '', createdAt: '', package: 'com.example.notes' }))
  writeFileSync(join(baselineDir, 'baselines.json'), JSON.stringify({ version: 1, baselines }))
  const listed = async ({ call }, serial) =>
    (await call('adb_perf_baseline', { command: 'list', serial })).baselines.map(({ id }) => id)
  const real = await startWithPhone({ baselineDir })
  const demo = await startWithPhone({ baselineDir, demo: true })
  expect(await listed(real)).toEqual(['real', 'dsh-adb'])
  expect(await listed(demo)).toEqual(['demo'])
  expect(await listed(demo, 'phone')).toEqual(['real', 'dsh-adb'])
})
