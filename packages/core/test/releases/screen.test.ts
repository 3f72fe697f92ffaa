import { expect } from 'vitest'
import { ending } from '../core.ts'
import { NOTES } from '../crashes.ts'
import { flow } from './bench.ts'

const tapOn = ({ elements }, name) => ({
  action: 'tap',
  ref: elements.find(({ id, label }) => id === name || label === name).ref,
})

flow('an agent looks, taps its way to a crash, and is told of that one', async ({ agent, device, spawn, later }) => {
  spawn()
  device.screen.tap(100, 150)
  device.screen.tap(50, 450)
  await expect.poll(async () => (await agent('adb_crash_history')).total).toBe(1)
  await later()

  spawn()
  const editor = await agent('adb_input', tapOn(await agent('adb_ui'), 'Groceries'))
  expect(editor).toMatchObject({ screen: { window: `${NOTES}/${NOTES}.EditorActivity` }, crashes: [], problems: [] })
  expect(await agent('adb_input', tapOn(editor.screen, 'share'))).toMatchObject({
    crashes: [{ package: NOTES, summary: expect.stringContaining('IllegalArgumentException') }],
    problems: [],
  })
})

flow('beside a UI test, a tap lands and no crash is stored', async ({ agent, device, spawn, later }) => {
  await later()
  spawn()
  device.screen.isAutomated = true
  expect((await ending(agent('adb_ui'))).message).toContain('Appium')
  expect(await agent('adb_input', { action: 'tap', x: 100, y: 150 })).toMatchObject({ crashes: [] })
  expect(device.screen.page.window).toContain('EditorActivity')
  expect((await agent('adb_crash_report')).crashes).toEqual([])
})
