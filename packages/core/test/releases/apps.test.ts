import { makeApk } from '@droiddeck/simulator'
import { expect } from 'vitest'
import { NOTES } from '../crashes.ts'
import { flow } from './bench.ts'

flow("an update is installed at the device's time, and rolled back", async ({ agent, device, file, later }) => {
  await later()
  const apk = file('notes.apk', await makeApk({ package: NOTES, versionCode: 413, versionName: '2.5.0' }))
  expect(await agent('adb_install', { apk })).toMatchObject({ versionCode: 413, replaced: { versionCode: 412 } })
  const { lastUpdateTime } = await agent('adb_app', { operation: 'info', package: NOTES })
  expect(Math.abs(device.clock.now() - Date.parse(`${lastUpdateTime}Z`))).toBeLessThan(30_000)
  expect(await agent('adb_operation_ledger', { command: 'rollback', package: NOTES })).toMatchObject({
    versionCode: 412,
  })
})
