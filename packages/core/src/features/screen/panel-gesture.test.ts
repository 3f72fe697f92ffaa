import { expect, test } from 'vitest'
import { startWithPhone } from '../../../test/core.ts'
import { appRouter } from '../../index.ts'

async function withPanel(settings = {}) {
  const core = await startWithPhone(settings)
  await core.call('adb_devices')
  const device = core.services.devices.bySerial('phone').id
  const send = (gesture, signal = undefined) =>
    appRouter
      .createCaller(core.context, { signal })
      .screen.send({ device, gesture, picture: { width: 270, height: 600 } })
  return { ...core, send }
}

const TAP = { action: 'tap', at: { x: 0.5, y: 0.25 } }

test('each gesture has a row in pixels, and a text has one for all its keys', async () => {
  const { send, operations } = await withPanel()
  for (const text of 'pw') await send({ action: 'text', text })
  await send({ action: 'key', key: 'DEL' })
  await send(TAP)
  expect(operations()).toMatchObject([
    { tool: 'adb_input', effect: 'interact', summary: 'Type text', approval: 'not-needed', outcome: 'ok' },
    { tool: 'adb_input', summary: 'Tap 270,300', action: 'tap', params: { at: { x: 270, y: 300 } }, outcome: 'ok' },
  ])
})

test('disabledTools turns gestures off with adb_input', async () => {
  const { send } = await withPanel({ disabledTools: ['adb_input'] })
  await expect(send(TAP)).rejects.toThrow('adb_input is turned off')
})

test('a gesture that is cancelled on its way has an unknown outcome', async () => {
  const { send, device, operations } = await withPanel()
  const cancel = new AbortController()
  device.intercept = (command) => void (command.startsWith('input') && cancel.abort())
  await expect(send(TAP, cancel.signal)).rejects.toThrow()
  expect(operations()).toMatchObject([{ outcome: 'unknown', code: 'CANCELLED' }])
})
