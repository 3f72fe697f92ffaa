import { expect, test } from 'vitest'
import { startWithPhone } from '../../../../test/core.ts'

const LIT_PANEL = { width: 540, height: 1200 }

test.each([29, 30, 33, 34, 37])("on API %i a foldable's screenshot is of the lit panel", async (sdk) => {
  const { call } = await startWithPhone({}, {}, { sdk, quirks: ['foldable'] })
  expect(await call('adb_screenshot')).toMatchObject(LIT_PANEL)
})

test.each([24, 30, 37])('on API %i a phone with one panel is asked for its panels once at most', async (sdk) => {
  const { call, device } = await startWithPhone({}, {}, { sdk })
  const commands = []
  device.intercept = (command) => void commands.push(command)
  await call('adb_screenshot')
  expect(await call('adb_screenshot')).toMatchObject(LIT_PANEL)
  expect(commands.filter((command) => command === 'dumpsys display')).toHaveLength(sdk === 24 ? 0 : 1)
})
